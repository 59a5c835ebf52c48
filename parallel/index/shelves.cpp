#include "parallel/index/shelves.hpp"

#include <algorithm>
#include <bit>

namespace purview::detail {
namespace {

constexpr unsigned ticks_between_reviews = 1024;
constexpr std::size_t surveyed_identities = 8192;
constexpr std::size_t surveyed_players = 64;
/// An automatic cell size stays until another is better by this factor.
constexpr float cell_size_tolerance = 1.5F;

bool differ_twofold(std::size_t a, std::size_t b) { return std::max(a, b) > 2 * std::min(a, b); }

/// Calls `visit` with `wanted` indices below `count`, evenly spread but in step with no pattern of spawning.
template <class Visit>
void sample(std::size_t count, std::size_t wanted, Visit visit) {
    wanted = std::min(wanted, count);
    for (std::size_t part = 0; part < wanted; ++part) {
        const std::size_t begin = count * part / wanted;
        visit(static_cast<std::uint32_t>(begin + ((scramble(part) >> 32) % ((count * (part + 1) / wanted) - begin))));
    }
}

}  // namespace

Shelves::Shelves(Pool& pool, const World& world, const Rulebook& rulebook, Pages& pages, Audience& audience)
    : pool_{pool},
      world_{world},
      rulebook_{rulebook},
      pages_{pages},
      audience_{audience},
      shelves_{&pool},
      free_{&pool},
      searched_{&pool},
      retired_{&pool},
      plans_(1, &pool),
      expected_{&pool},
      to_review_{&pool} {
    while (shelves_.size() <= closed)
        shelves_.push_back(std::make_unique<Shelf>(pool, inherited, Scope::nowhere, Lattice{}));
}

const Lattice& Shelves::main_lattice() const {
    const auto largest =
        std::ranges::max_element(searched_, {}, [&](ShelfId id) { return shelves_[id]->grid().size(); });
    return shelves_[largest == searched_.end() ? closed : *largest]->lattice();
}

bool Shelves::belongs_on_closed(Slot identity) const {
    const Scope scope = rulebook_.reach(world_.identity(identity).rule_set).scope;
    return scope == Scope::nowhere || (scope == Scope::everywhere && world_.hierarchy().depth(identity) > 0);
}

void Shelves::put_in_nursery(Slot identity, Vec3 position) {
    if (nursery_page_ == none || pages_[nursery_page_].free_lanes() == 0) {
        nursery_page_ = pages_.create(nursery, {}, page_lanes, false);
    }
    pages_.add_home(identity);
    pages_.admit(nursery_page_, identity, position, false);
}

Shelves::Plan& Shelves::plan_of(RuleSetSlot rule_set) {
    grow_to(plans_, std::size_t{rule_set} + 1);
    return plans_[rule_set];
}

void Shelves::expect(Slot identity) {
    const RuleSetSlot rule_set = world_.identity(identity).rule_set;
    Plan& plan = plan_of(rule_set);
    plan.used = true;
    if (plan.expected || belongs_on_closed(identity)) return;
    plan.expected = true;
    expected_.push_back(rule_set);
    if (plan.shelf == none) queue_review(rule_set);
}

void Shelves::queue_review(RuleSetSlot rule_set) {
    if (!std::exchange(plan_of(rule_set).queued, true)) to_review_.push_back(rule_set);
}

void Shelves::note_rules_changed(RuleSetSlot rule_set) { queue_review(rule_set); }

void Shelves::set_cell_size(float cell_size) {
    cell_size_changed_ = cell_size_changed_ || cell_size != cell_size_;
    cell_size_ = cell_size;
}

void Shelves::plan(Arena& scratch) {
    nursery_page_ = none;
    queue_routine_reviews();
    if (!to_review_.empty()) review_queued(scratch);
    for (const Retired& retired : retired_) drain(retired);
    for (const RuleSetSlot rule_set : expected_) plans_[rule_set].expected = false;
    expected_.clear();
    cell_size_changed_ = false;
}

void Shelves::queue_routine_reviews() {
    const std::size_t identities = world_.identity_ids().size();
    const std::size_t players = world_.player_ids().size();
    if (++ticks_since_ < ticks_between_reviews && !cell_size_changed_ &&
        !differ_twofold(identities, identities_then_) && !differ_twofold(players, players_then_)) {
        return;
    }
    identities_then_ = identities;
    players_then_ = players;
    ticks_since_ = 0;
    for (const ShelfId id : searched_) queue_review(shelves_[id]->rule_set());
}

void Shelves::review_queued(Arena& scratch) {
    Vector<Vec3> anchors{&scratch};
    const std::span<const PlayerSlot> players = audience_.by_place();
    sample(players.size(), surveyed_players, [&](std::size_t index) {
        audience_.refresh_anchors(players[index]);
        const std::span<const Anchor> own = audience_.view(players[index]).anchors.all();
        if (!own.empty()) anchors.push_back(own[scramble(index) % own.size()].position);
    });

    Vector<Vector<Vec3>> members(plans_.size(), &scratch);
    const std::size_t slots = world_.identity_ids().slot_bound();
    sample(slots, surveyed_identities, [&](Slot slot) {
        const Identity& identity = world_.identity(slot);
        if (identity.alive() && plans_[identity.rule_set].queued)
            members[identity.rule_set].push_back(pages_.position(slot));
    });

    const double weight = std::max(1.0, static_cast<double>(slots) / surveyed_identities);
    for (const RuleSetSlot rule_set : to_review_) {
        review(rule_set, {members[rule_set], weight, anchors});
        plans_[rule_set].queued = false;
    }
    to_review_.clear();
}

void Shelves::review(RuleSetSlot rule_set, const Survey& survey) {
    Plan& plan = plans_[rule_set];
    const Reach& reach = rulebook_.reach(rule_set);
    const Lattice lattice = choose_lattice(reach, cell_size_, survey);
    bool needed = plan.expected || std::ranges::any_of(retired_, [&](const Retired& retired) {
                      return shelves_[retired.shelf]->rule_set() == rule_set;
                  });
    if (plan.shelf != none) {
        const Shelf& shelf = *shelves_[plan.shelf];
        needed = needed || shelf.grid().size() > 0;
        const float smaller = std::min(lattice.cell_size(), shelf.lattice().cell_size());
        const float larger = std::max(lattice.cell_size(), shelf.lattice().cell_size());
        const bool exact = cell_size_ != 0 || cell_size_changed_;
        if (needed && can_stay(shelf) && larger <= smaller * (exact ? 1 : cell_size_tolerance)) return;
        retired_.push_back({std::exchange(plan.shelf, none), exact});
    }
    if (needed && reach.scope != Scope::nowhere) plan.shelf = add(rule_set, reach.scope, lattice);
}

bool Shelves::can_stay(const Shelf& shelf) const {
    const Reach& reach = rulebook_.reach(shelf.rule_set());
    return shelf.scope() == Scope::near ? can_serve(shelf.lattice(), reach) : shelf.scope() == reach.scope;
}

ShelfId Shelves::add(RuleSetSlot rule_set, Scope scope, const Lattice& lattice) {
    if (free_.empty()) {
        free_.push_back(bound());
        shelves_.emplace_back();
    }
    const ShelfId id = free_.back();
    free_.pop_back();
    shelves_[id] = std::make_unique<Shelf>(pool_, rule_set, scope, lattice);
    searched_.push_back(id);
    audience_.wake_all(Wake::new_pages);
    return id;
}

void Shelves::drain(const Retired& retired) {
    const Shelf& shelf = *shelves_[retired.shelf];
    const std::size_t identities = world_.identity_ids().size();
    const std::size_t quota =
        retired.at_once || !can_stay(shelf) ? identities : std::max<std::size_t>(identities / 128, 1024);
    std::size_t marked = 0;
    for (const GridCell& cell : shelf.grid().cells()) {
        for (const PageId page : cell.pages) {
            pages_.mark_leaving(page, pages_[page].occupied);
            marked += static_cast<std::size_t>(std::popcount(pages_[page].occupied));
        }
        if (marked > quota) return;
    }
}

void Shelves::prepare_searches(Broadphase broadphase) {
    for (const ShelfId id : searched_) {
        if (shelves_[id]->scope() == Scope::near) shelves_[id]->prepare(broadphase);
    }
}

void Shelves::end_tick() {
    std::erase_if(retired_, [&](const Retired& retired) {
        if (shelves_[retired.shelf]->grid().size() > 0) return false;
        std::erase(searched_, retired.shelf);
        shelves_[retired.shelf].reset();
        free_.push_back(retired.shelf);
        return true;
    });
}

}  // namespace purview::detail
