// Which partitions there are, and which one each lane belongs in.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "core/membership.hpp"
#include "core/world.hpp"
#include "index/partition.hpp"

namespace purview::detail {

/// Whether a child with these rules is found from its parent. Otherwise every player would have to look at it.
inline bool is_reached_from_parent(const Search& search) {
    return search.breadth != Breadth::nothing || search.by_named_group;
}

/// A space, while it has a partition.
enum SpaceSlot : std::uint32_t {};

/// Each layout has one current partition in each space. When its cells no longer suit, it gets another, and the old one
/// retires: it is searched as before while its lanes move over, a few on each tick.
class Partitions {
public:
    /// The most that the choice of cell sizes looks at.
    static constexpr std::size_t sampled_identities = 4096;

    Partitions(Pool& pool, const World& world, const Rulebook& rulebook, Pages& pages);

    const Partition& operator[](PartitionId id) const { return *partitions_[id]; }
    Partition& operator[](PartitionId id) { return *partitions_[id]; }
    [[nodiscard]] const Layout& layout_of(const Page& page) const { return (*this)[page.partition].layout(); }

    // These have the retired ones too.
    [[nodiscard]] std::span<const PartitionId> in_space(SpaceId space) const {
        return by_space_[space == SpaceId{} ? SpaceSlot{} : spaces_.find(space)];
    }
    /// Those that every player looks at, and those whose rules may answer differently on any tick.
    [[nodiscard]] std::span<const PartitionId> everywhere() const { return everywhere_[0]; }
    [[nodiscard]] std::span<const PartitionId> with_volatile_rules() const { return volatile_[0]; }
    template <class Visit>
    void for_each(Visit visit) const {
        for (const std::unique_ptr<Partition>& partition : partitions_) {
            if (partition) visit(*partition);
        }
    }

    /// Holds the partition's cells. A view's covers may outlive their partition, and then there are none.
    [[nodiscard]] CellRange extent_of(PartitionId id) const {
        return partitions_[id] ? partitions_[id]->grid().extent() : CellRange{};
    }
    /// That of the partition with the most cells.
    [[nodiscard]] Lattice main_lattice() const;
    /// What all partitions hold outside the pool.
    [[nodiscard]] std::size_t foreign_bytes() const { return foreign_bytes_; }
    /// Whether a team's members must measure some lanes for themselves.
    [[nodiscard]] bool has_unsummarised() const { return unsummarised_ > 0; }
    /// Whether any has rules that no move concerns.
    [[nodiscard]] bool has_flat() const { return flat_ > 0; }
    /// Whether any is searched by areas, or whole by the players in its space.
    [[nodiscard]] bool has_other_searches() const { return other_searches_ > 0; }

    /// Grows when a partition begins or ends, and when a layout's range has grown. Covers from before may be too small.
    [[nodiscard]] std::uint32_t version() const { return version_; }
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    [[nodiscard]] bool ranges_grew() const { return ranges_grew_; }

    /// The set was redefined, and kept its class.
    void note_range_changed(RuleSetSlot rule_set);
    /// 0 is automatic.
    void configure(float cell_size, Broadphase broadphase);

    // A tick calls the rest, in this order.

    /// Chooses cells anew if the world has changed much, and marks the lanes that leave retired partitions.
    void review(Arena& scratch);
    /// For a lane that `leader` is about to lead.
    PartitionId partition_for(Slot leader, TraitSet traits, Arena& scratch);
    /// Its grid has changed.
    void note_changed(PartitionId id);
    /// Comes between the relocation and the searches.
    void prepare_searches();
    void record(PartitionId id, const SearchTally& tally);
    /// Frees the partitions that have been empty for a while.
    void end_tick();

private:
    /// What decides a lane's partition.
    struct Request {
        RuleSetSlot rule_set = inherited;
        bool is_child = false, has_mates = false, is_ranked = false;
        float scale = 0, extent = 0;
        SpaceId space{};

        friend bool operator==(const Request&, const Request&) = default;
    };
    struct Answer {
        Request request;
        PartitionId partition = none;
    };
    struct Census;

    [[nodiscard]] Request request_of(Slot leader, TraitSet lane) const;
    [[nodiscard]] LayoutKey key_for(const Request& request) const;
    void widen(Layout& layout, RuleSetSlot rule_set, float scale, float headroom);
    [[nodiscard]] Lattice best_lattice(const Layout& layout, Arena& scratch);
    [[nodiscard]] bool is_review_due();
    PartitionId current(Layout& layout, SpaceId space);
    void drain_retired();
    void count(const Layout& layout, std::ptrdiff_t change);
    void remove(PartitionId id);

    Pool& pool_;
    const World& world_;
    const Rulebook& rulebook_;
    Pages& pages_;

    std::pmr::map<LayoutKey, Layout> layouts_;
    /// Null where an id is free.
    Vector<std::unique_ptr<Partition>> partitions_;
    Vector<PartitionId> free_, retired_, active_;
    /// Space 0 always has slot 0.
    IdTable<SpaceId, SpaceSlot> spaces_;
    Membership<SpaceSlot, PartitionId> by_space_;
    /// These have one list each.
    Membership<unsigned, PartitionId> everywhere_, volatile_;
    /// Partitions that fell empty, each with the tick on which it did.
    Vector<std::pair<PartitionId, std::uint64_t>> emptied_;
    std::ptrdiff_t unsummarised_ = 0, flat_ = 0, other_searches_ = 0;

    /// Spawns come in runs of a few kinds. These hold for one tick.
    std::array<Answer, 4> answers_;
    std::size_t next_answer_ = 0;
    Census* census_ = nullptr;

    std::size_t foreign_bytes_ = 0;
    std::uint32_t version_ = 0;
    bool ranges_grew_ = false;
    float cell_size_ = 0;
    bool cell_size_changed_ = false;
    Broadphase broadphase_ = Broadphase::automatic;
    std::uint64_t ticks_ = 0;
    /// As of the last review.
    std::size_t identities_then_ = 0, players_then_ = 0;
    std::uint64_t reviewed_at_ = 0;
};

}  // namespace purview::detail
