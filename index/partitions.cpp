#include "index/partitions.hpp"

#include <algorithm>
#include <utility>

#include "index/cell_size.hpp"

namespace purview::detail {
namespace {

constexpr std::uint64_t ticks_between_reviews = 1024;
/// So that a partition that keeps emptying and filling, as one of bullets does, is not made anew each time.
constexpr std::uint64_t ticks_kept_empty = 8;
/// An automatic cell size stays until another is better by this factor.
constexpr float cell_size_tolerance = 1.5F;
/// A range that is redefined upwards will be again, and each widening makes every player look around.
constexpr float redefinition_headroom = 1.125F;

template <class Number>
bool differ_by(Number factor, Number a, Number b) {
    return std::max(a, b) > factor * std::min(a, b);
}

/// Calls `visit` with `wanted` indices below `bound`, evenly spread but in step with no pattern of spawning.
template <class Number, class Visit>
void sample(Number bound, std::size_t wanted, Visit visit) {
    const std::size_t count = bound;
    wanted = std::min(wanted, count);
    for (std::size_t part = 0; part < wanted; ++part) {
        const std::size_t begin = count * part / wanted;
        visit(static_cast<Number>(begin + ((scramble(part) >> 32) % ((count * (part + 1) / wanted) - begin))));
    }
}

}  // namespace

/// A sample of the world, made at most once a tick. It lives in the tick's arena.
struct Partitions::Census {
    static constexpr std::size_t identities = sampled_identities, players = 32;
    struct Sample {
        std::span<Site> sites;
        std::size_t room = 0;
    };

    Census(const Partitions& partitions, Arena& scratch) : lanes{&scratch}, anchors{&scratch} {
        const World& world = partitions.world_;
        const auto site_of = [&](Slot slot) { return Site{world.position(slot), world.traits(slot).space}; };
        weight = std::max(1.0, static_cast<double>(world.identity_ids().slot_bound()) / identities);
        const auto for_each_sampled = [&](auto visit) {
            std::optional<Request> last;
            Sample* of_layout = nullptr;
            sample(world.identity_ids().slot_bound(), identities, [&](Slot slot) {
                if (!world.identity(slot).alive() || world.moving_wearer(slot) != none) return;
                const Request request =
                    partitions.request_of(slot, world.sort_key(slot).depth > 0 ? set_of(Trait::child) : 0);
                if (std::exchange(last, request) != request) of_layout = &lanes[partitions.key_for(request)];
                visit(*of_layout, slot);
            });
        };
        // Counted first, because the arena keeps all that a growing list leaves behind.
        for_each_sampled([](Sample& of_layout, Slot /*slot*/) { ++of_layout.room; });
        for (auto& [key, of_layout] : lanes) of_layout.sites = {scratch.array<Site>(of_layout.room).data(), 0};
        for_each_sampled([&](Sample& of_layout, Slot slot) {
            of_layout.sites = {of_layout.sites.data(), of_layout.sites.size() + 1};
            of_layout.sites.back() = site_of(slot);
        });
        sample(world.player_ids().slot_bound(), players, [&](PlayerSlot player) {
            const std::span<const Slot> related = world.relations().sources(player);
            const auto found = std::ranges::find_if(
                related, [&](Slot slot) { return world.identity(slot).owner == player && world.gives_sight(slot); });
            if (found != related.end()) anchors.push_back(site_of(*found));
        });
    }

    std::pmr::map<LayoutKey, Sample> lanes;
    Vector<Site> anchors;
    double weight = 1;
};

Partitions::Partitions(Pool& pool, const World& world, const Rulebook& rulebook, Pages& pages)
    : pool_{pool},
      world_{world},
      rulebook_{rulebook},
      pages_{pages},
      layouts_{&pool},
      partitions_{&pool},
      free_{&pool},
      retired_{&pool},
      active_{&pool},
      spaces_{pool},
      by_space_{pool},
      everywhere_{pool},
      volatile_{pool},
      emptied_{&pool} {
    spaces_.insert({});
}

Lattice Partitions::main_lattice() const {
    const Partition* largest = nullptr;
    for_each([&](const Partition& partition) {
        if (largest == nullptr || partition.grid().size() > largest->grid().size()) largest = &partition;
    });
    return largest == nullptr ? Lattice{} : largest->lattice();
}

Partitions::Request Partitions::request_of(Slot leader, TraitSet lane) const {
    const bool has_links = (lane & set_of(Trait::link)) != 0;
    // A child can qualify for its links while its parent is hidden, so it must be found as a root is.
    const bool is_child = (lane & set_of(Trait::child)) != 0 && !has_links;
    const Traits& traits = world_.traits(leader);
    const RuleSetSlot rule_set = world_.identity(leader).rule_set;
    const bool has_mates = traits.joiner != none && rulebook_[rule_set].rule_class.reads_shared_groups;
    const bool is_ranked = rulebook_[rule_set].cap && (lane & set_of(Trait::child, Trait::component, Trait::link)) == 0;
    return {rule_set, is_child, has_mates, is_ranked, traits.range_scale, traits.extent, traits.space};
}

LayoutKey Partitions::key_for(const Request& request) const {
    const Program& program = rulebook_[request.rule_set];
    LayoutKey key{program.rule_class, LengthClass::of(program.nominal_range * request.scale),
                  LengthClass::of(request.extent), request.has_mates, request.is_ranked};
    // What is found by name needs nothing of the index.
    Search& search = key.rules.search;
    if (request.is_child) search.breadth = Breadth::nothing;
    search.by_shared_group = search.by_named_group = key.rules.reads_shared_groups = false;
    return key;
}

void Partitions::widen(Layout& layout, RuleSetSlot rule_set, float scale, float headroom) {
    const Footprint& footprint = rulebook_[rule_set].footprint();
    if (footprint.enter * scale <= layout.enter && footprint.stay * scale <= layout.stay) return;
    layout.enter = std::max(layout.enter, footprint.enter * scale * headroom);
    layout.stay = std::max(layout.stay, footprint.stay * scale * headroom);
    ranges_grew_ = ranges_grew_ || layout.partitions > 0;
    ++version_;
}

void Partitions::note_range_changed(RuleSetSlot rule_set) {
    for (auto& [key, layout] : layouts_) {
        const auto found = layout.scales.find(rule_set);
        if (found == layout.scales.end()) continue;
        // The set may have had another class, or range, when it was used here.
        if (key_for({.rule_set = rule_set, .scale = found->second}).range == key.range)
            widen(layout, rule_set, found->second, redefinition_headroom);
    }
}

void Partitions::configure(float cell_size, Broadphase broadphase) {
    cell_size_changed_ = cell_size_changed_ || cell_size != cell_size_;
    cell_size_ = cell_size;
    if (std::exchange(broadphase_, broadphase) == broadphase) return;
    for (PartitionId id{}; id < partitions_.size(); ++id) {
        if (partitions_[id]) note_changed(id);
    }
}

Lattice Partitions::best_lattice(const Layout& layout, Arena& scratch) {
    if (!layout.search().needs_cells() && !layout.wants_cells) return {};
    if (census_ == nullptr) census_ = std::pmr::polymorphic_allocator<>{&scratch}.new_object<Census>(*this, scratch);
    return choose_lattice(layout, cell_size_, {census_->lanes[layout.key].sites, census_->weight, census_->anchors});
}

PartitionId Partitions::partition_for(Slot leader, TraitSet traits, Arena& scratch) {
    const Request request = request_of(leader, traits);
    for (const Answer& answer : answers_) {
        if (answer.partition != none && answer.request == request) return answer.partition;
    }
    const LayoutKey key = key_for(request);
    Layout& layout = layouts_.try_emplace(key, pool_, key).first->second;
    if (key.is_ranked && layout.scales.size() == 1 && !layout.scales.contains(request.rule_set)) {
        // Covers that the first set's cap has cut short do not hold for this one.
        ranges_grew_ = true;
        ++version_;
    }
    // A set's greatest scale here must stay in this layout's class of range, for `note_range_changed`.
    float& scale = layout.scales[request.rule_set];
    if (request.scale > scale || key_for({.rule_set = request.rule_set, .scale = scale}).range != key.range)
        scale = request.scale;
    widen(layout, request.rule_set, request.scale, 1);
    if (!layout.lattice) layout.lattice = best_lattice(layout, scratch);
    const PartitionId id = current(layout, request.space);
    answers_[next_answer_++ % answers_.size()] = {request, id};
    return id;
}

PartitionId Partitions::current(Layout& layout, SpaceId space) {
    for (const PartitionId id : in_space(space)) {
        if (&(*this)[id].layout() == &layout && (*this)[id].successor == none) return id;
    }
    if (free_.empty()) {
        partitions_.emplace_back();
        free_.push_back(static_cast<PartitionId>(partitions_.size() - 1));
    }
    const PartitionId id = free_.back();
    free_.pop_back();
    partitions_[id] = std::make_unique<Partition>(pool_, layout, space);
    foreign_bytes_ += (*this)[id].foreign_bytes();
    ++layout.partitions;
    ++version_;

    constexpr float wide = 16;
    if (layout.enter * world_.greatest_player_scale() > wide * layout.lattice->cell_size())
        (*this)[id].expect_wide_searches();
    const SpaceSlot known = spaces_.find(space);
    by_space_.add(known == none ? spaces_.insert(space) : known, id);
    if (layout.search().breadth == Breadth::all_spaces) everywhere_.add(0, id);
    if (layout.key.rules.is_volatile) volatile_.add(0, id);
    count(layout, 1);
    note_changed(id);
    return id;
}

bool Partitions::is_review_due() {
    const std::size_t identities = world_.identity_ids().size();
    const std::size_t players = world_.player_ids().size();
    const auto lacks_cells = [](const auto& entry) {
        return entry.second.wants_cells && entry.second.lattice->cell_size() == 0;
    };
    if (ticks_ < reviewed_at_ + ticks_between_reviews && !cell_size_changed_ &&
        !differ_by<std::size_t>(2, identities, identities_then_) &&
        !differ_by<std::size_t>(2, players, players_then_) && std::ranges::none_of(layouts_, lacks_cells)) {
        return false;
    }
    identities_then_ = identities;
    players_then_ = players;
    reviewed_at_ = ticks_;
    return true;
}

void Partitions::review(Arena& scratch) {
    if (is_review_due()) {
        const float tolerance = cell_size_ != 0 || cell_size_changed_ ? 1 : cell_size_tolerance;
        for (auto& [key, layout] : layouts_) {
            const Lattice best = best_lattice(layout, scratch);
            if (differ_by(tolerance, best.cell_size(), layout.lattice->cell_size())) layout.lattice = best;
        }
        for (PartitionId id{}; id < partitions_.size(); ++id) {
            Partition* const partition = partitions_[id].get();
            if (partition == nullptr || partition->successor != none) continue;
            if (partition->lattice().cell_size() == partition->layout().lattice->cell_size()) continue;
            partition->successor = id;
            retired_.push_back(id);
        }
    }
    drain_retired();
    cell_size_changed_ = false;
}

void Partitions::drain_retired() {
    // A size that the caller gives holds from the next tick on.
    std::size_t quota = cell_size_changed_ ? pages_.count() : std::max<std::size_t>(pages_.count() / 256, 16);
    for (const PartitionId id : retired_) {
        Partition& partition = (*this)[id];
        partition.successor = current(layouts_.at(partition.layout().key), partition.space());
        for (const GridCell& cell : partition.grid().cells()) {
            if (quota == 0) break;
            for (const PageId page : cell.pages) pages_.mark_leaving(page, pages_[page].occupied);
            quota -= std::min(quota, cell.pages.size());
        }
        note_changed(id);
    }
}

void Partitions::note_changed(PartitionId id) {
    if (!std::exchange((*this)[id].is_active, true)) active_.push_back(id);
}

void Partitions::prepare_searches() {
    for (const PartitionId id : active_) {
        Partition& partition = (*this)[id];
        foreign_bytes_ -= partition.foreign_bytes();
        partition.prepare(broadphase_);
        foreign_bytes_ += partition.foreign_bytes();
        partition.is_active = false;
        if (partition.grid().size() == 0) emptied_.emplace_back(id, ticks_);
    }
    clear_and_trim(active_);
}

void Partitions::record(PartitionId id, const SearchTally& tally) {
    (*this)[id].record(tally);
    if ((*this)[id].grid().size() > 0) note_changed(id);
}

void Partitions::count(const Layout& layout, std::ptrdiff_t change) {
    if (!layout.key.rules.spatial) flat_ += change;
    if (layout.key.rules.spatial && !layout.key.rules.summarised) unsummarised_ += change;
    if (layout.search().has_areas() || layout.search().breadth == Breadth::own_spaces) other_searches_ += change;
}

void Partitions::remove(PartitionId id) {
    Layout& layout = layouts_.at((*this)[id].layout().key);
    const SpaceSlot space = by_space_.list_of(id);
    by_space_.remove(id);
    if (space != 0 && by_space_[space].empty()) {
        spaces_.erase(space);
        spaces_.release(space);
    }
    everywhere_.remove(id);
    volatile_.remove(id);
    count(layout, -1);
    if ((*this)[id].successor != none) std::erase(retired_, id);
    foreign_bytes_ -= (*this)[id].foreign_bytes();
    partitions_[id].reset();
    ++version_;
    free_.push_back(id);
    if (--layout.partitions == 0) layouts_.erase(LayoutKey{layout.key});
}

void Partitions::end_tick() {
    const auto is_empty = [&](PartitionId id) {
        return partitions_[id] && (*this)[id].grid().size() == 0 && !(*this)[id].is_active;
    };
    for (std::size_t index = retired_.size(); index-- > 0;) {
        if (is_empty(retired_[index])) remove(retired_[index]);
    }
    const auto first_kept =
        std::ranges::find_if(emptied_, [&](const auto& entry) { return entry.second + ticks_kept_empty > ticks_; });
    for (const auto& [id, tick] : std::span{emptied_.begin(), first_kept}) {
        if (is_empty(id)) remove(id);
    }
    emptied_.erase(emptied_.begin(), first_kept);
    answers_ = {};
    census_ = nullptr;
    ranges_grew_ = false;
    ++ticks_;
}

}  // namespace purview::detail
