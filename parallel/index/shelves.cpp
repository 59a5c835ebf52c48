#include "parallel/index/shelves.hpp"

#include <algorithm>
#include <bit>

namespace purview::detail {
namespace {

constexpr unsigned ticks_between_reviews = 1024;
/// An automatic cell size stays until another is better by this factor.
constexpr float cell_size_tolerance = 1.5F;

template <class Number>
bool differ_by(Number factor, Number a, Number b) {
    return std::max(a, b) > factor * std::min(a, b);
}

}  // namespace

Shelves::Shelves(Pool& pool, const World& world, const Rulebook& rulebook, Pages& pages, Audience& audience)
    : pool_{pool},
      world_{world},
      rulebook_{rulebook},
      pages_{pages},
      audience_{audience},
      entries_{&pool},
      free_{&pool},
      all_{&pool},
      retired_{&pool},
      in_space_0_{&pool},
      in_other_spaces_{&pool},
      rule_sets_{&pool},
      current_{&pool},
      wanted_{&pool},
      to_review_{&pool} {
    while (entries_.size() <= closed) entries_.push_back({std::make_unique<Shelf>(pool, ShelfKey{}, false, Lattice{})});
}

std::span<const ShelfId> Shelves::in_other_space(SpaceId space) const {
    const auto found = in_other_spaces_.find(space.value);
    return found == in_other_spaces_.end() ? std::span<const ShelfId>{} : found->second;
}

const Lattice& Shelves::main_lattice() const {
    const auto largest = std::ranges::max_element(all_, {}, [&](ShelfId id) { return (*this)[id].grid().size(); });
    return (*this)[largest == all_.end() ? closed : *largest].lattice();
}

std::optional<ShelfKey> Shelves::key_for(Slot identity) const {
    const RuleSetSlot rule_set = world_.identity(identity).rule_set;
    const Program& program = rulebook_[rule_set];
    const Footprint& footprint = program.footprint();
    const bool reached_from_parent = footprint.certain && world_.hierarchy().depth(identity) > 0;
    if (!program.is_spatial() && (!footprint.wide || reached_from_parent)) return std::nullopt;
    const Traits& traits = world_.traits(identity);
    return ShelfKey{rule_set, footprint.near ? ScaleClass::of(traits.range_scale) : ScaleClass{},
                    footprint.is_geometric() ? ExtentClass::of(traits.extent) : ExtentClass{},
                    program.is_spatial() || footprint.by_space ? traits.space : SpaceId{}};
}

ShelfId Shelves::shelf_for(Slot identity) const {
    const std::optional<ShelfKey> key = key_for(identity);
    return key ? current_.at(*key) : closed;
}

void Shelves::put_in_nursery(Slot identity, Vec3 position) {
    if (nursery_page_ == none || pages_[nursery_page_].free_lanes() == 0)
        nursery_page_ = pages_.create(nursery, {}, page_lanes, false);
    pages_.add_home(identity);
    pages_.admit(nursery_page_, identity, position, false);
}

void Shelves::expect(Slot identity) {
    const RuleSetSlot rule_set = world_.identity(identity).rule_set;
    if (rule_set >= rule_sets_.size()) rule_sets_.resize(std::size_t{rule_set} + 1);
    rule_sets_[rule_set].used = true;
    if (const std::optional<ShelfKey> key = key_for(identity)) want(*key);
}

Shelves::Layout& Shelves::layout_for(const ShelfKey& key) {
    std::vector<Layout>& layouts = rule_sets_[key.rule_set].layouts;
    const auto found = std::ranges::find_if(
        layouts, [&](const Layout& layout) { return layout.scale == key.scale && layout.extent == key.extent; });
    return found != layouts.end() ? *found : layouts.emplace_back(Layout{key.scale, key.extent, std::nullopt});
}

void Shelves::want(const ShelfKey& key) {
    if (wanted_.insert(key).second && !layout_for(key).lattice) queue_review(key.rule_set);
}

void Shelves::queue_review(RuleSetSlot rule_set) {
    if (!std::exchange(rule_sets_[rule_set].queued, true)) to_review_.push_back(rule_set);
}

void Shelves::note_rules_changed(RuleSetSlot rule_set) {
    queue_review(rule_set);
    for (const ShelfId id : of_rule_set(rule_set)) entries_[id].serves = can_stay((*this)[id]);
}

void Shelves::set_cell_size(float cell_size) {
    cell_size_changed_ = cell_size_changed_ || cell_size != cell_size_;
    cell_size_ = cell_size;
}

void Shelves::plan(Arena& scratch) {
    nursery_page_ = none;
    queue_routine_reviews();
    if (!to_review_.empty()) {
        const Census census{scratch, world_, pages_, audience_, [this](Slot slot) { return key_for(slot); }};
        for (const RuleSetSlot rule_set : to_review_) review(rule_set, census);
        to_review_.clear();
    }
    drain_retired();
    for (const ShelfKey& key : wanted_) {
        if (!current_.contains(key)) add(key);
    }
    if (!wanted_.empty()) wanted_.clear();
    cell_size_changed_ = false;
}

void Shelves::queue_routine_reviews() {
    const std::size_t identities = world_.identity_ids().size();
    const std::size_t players = world_.player_ids().size();
    if (++ticks_since_ < ticks_between_reviews && !cell_size_changed_ &&
        !differ_by<std::size_t>(2, identities, identities_then_) &&
        !differ_by<std::size_t>(2, players, players_then_)) {
        return;
    }
    identities_then_ = identities;
    players_then_ = players;
    ticks_since_ = 0;
    for (std::size_t rule_set = 0; rule_set < rule_sets_.size(); ++rule_set) {
        if (!rule_sets_[rule_set].layouts.empty()) queue_review(static_cast<RuleSetSlot>(rule_set));
    }
}

// Chooses each layout anew, and retires the shelves that are empty or that no longer match theirs.
void Shelves::review(RuleSetSlot rule_set, const Census& census) {
    const bool exact = cell_size_ != 0 || cell_size_changed_;
    for (Layout& layout : rule_sets_[rule_set].layouts) {
        const Footprint footprint = rulebook_[rule_set].footprint().scaled(layout.scale.high());
        const Survey survey = census.survey({rule_set, layout.scale, layout.extent, {}});
        const Lattice best = choose_lattice(footprint, cell_size_, survey);
        if (!layout.lattice || !can_serve(*layout.lattice, footprint) ||
            differ_by(exact ? 1 : cell_size_tolerance, best.cell_size(), layout.lattice->cell_size())) {
            layout.lattice = best;
        }
    }
    for (const ShelfId id : of_rule_set(rule_set)) {
        const Shelf& shelf = (*this)[id];
        const bool matches =
            can_stay(shelf) && shelf.lattice().cell_size() == layout_for(shelf.key()).lattice->cell_size();
        if (is_current(id) && (!matches || shelf.grid().size() == 0)) retire(id, exact);
    }
    rule_sets_[rule_set].queued = false;
}

bool Shelves::can_stay(const Shelf& shelf) const {
    const Program& program = rulebook_[shelf.key().rule_set];
    return shelf.spatial() == program.is_spatial() &&
           can_serve(shelf.lattice(), program.footprint().scaled(shelf.key().scale.high()));
}

void Shelves::add(const ShelfKey& key) {
    if (free_.empty()) {
        free_.push_back(static_cast<ShelfId>(entries_.size()));
        entries_.emplace_back();
    }
    const ShelfId id = free_.back();
    free_.pop_back();
    entries_[id] = {
        .shelf = std::make_unique<Shelf>(pool_, key, rulebook_[key.rule_set].is_spatial(), *layout_for(key).lattice),
        .current = true};
    constexpr float wide = 16;
    const float range = rulebook_[key.rule_set].footprint().enter * key.scale.high() * world_.greatest_player_scale();
    if (range > wide * (*this)[id].lattice().cell_size()) (*this)[id].expect_wide_searches();
    current_.emplace(key, id);
    all_.push_back(id);
    rule_sets_[key.rule_set].shelves.push_back(id);
    (key.space == SpaceId{} ? in_space_0_ : in_other_spaces_[key.space.value]).push_back(id);
    audience_.wake_all(Wake::new_shelves);
}

void Shelves::retire(ShelfId id, bool at_once) {
    entries_[id].current = false;
    entries_[id].empties_at_once = at_once;
    current_.erase((*this)[id].key());
    retired_.push_back(id);
}

void Shelves::drain_retired() {
    std::size_t quota = std::max<std::size_t>(world_.identity_ids().size() / 128, 1024);
    for (const ShelfId id : retired_) {
        const Shelf& shelf = (*this)[id];
        if (shelf.grid().size() > 0) wanted_.insert(shelf.key());
        const bool at_once = entries_[id].empties_at_once || !entries_[id].serves;
        for (const GridCell& cell : shelf.grid().cells()) {
            if (quota == 0 && !at_once) break;
            for (const PageId page : cell.pages) {
                pages_.mark_leaving(page, pages_[page].occupied);
                quota -= std::min(quota, static_cast<std::size_t>(std::popcount(pages_[page].occupied)));
            }
        }
    }
}

void Shelves::prepare_searches(Broadphase broadphase) {
    for (const ShelfId id : all_) (*this)[id].prepare(broadphase);
}

void Shelves::end_tick() {
    const std::size_t free_before = free_.size();
    const auto is_gone = [&](ShelfId id) { return !is_current(id) && (*this)[id].grid().size() == 0; };
    std::ranges::copy_if(retired_, std::back_inserter(free_), is_gone);
    if (free_.size() == free_before) return;

    std::erase_if(retired_, is_gone);
    std::erase_if(all_, is_gone);
    std::erase_if(in_space_0_, is_gone);
    for (RuleSetShelves& rule_set : rule_sets_) std::erase_if(rule_set.shelves, is_gone);
    for (auto space = in_other_spaces_.begin(); space != in_other_spaces_.end();) {
        std::erase_if(space->second, is_gone);
        space = space->second.empty() ? in_other_spaces_.erase(space) : std::next(space);
    }
    for (const ShelfId id : std::span{free_}.subspan(free_before)) entries_[id] = {};
}

}  // namespace purview::detail
