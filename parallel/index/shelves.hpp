// Which shelves there are, and which one each identity belongs on.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/arena.hpp"
#include "core/world.hpp"
#include "parallel/audience/audience.hpp"
#include "parallel/index/census.hpp"
#include "parallel/rules/rulebook.hpp"
#include "spatial/pages.hpp"
#include "spatial/shelf.hpp"

namespace purview::detail {

/// Each key has one current shelf. When its cells no longer suit, it gets another, and the old one retires:
/// it is searched as before while its identities move over.
class Shelves {
public:
    /// New identities wait here for the next tick. Its pages are in no cell.
    static constexpr ShelfId nursery = 0;
    /// For what no player needs to search for: identities that only a tie or a group can reveal, and children
    /// that always pass, which are reached from their seen parents.
    static constexpr ShelfId closed = 1;

    Shelves(Pool& pool, const World& world, const Rulebook& rulebook, Pages& pages, Audience& audience);

    const Shelf& operator[](ShelfId id) const { return *entries_[id].shelf; }
    Shelf& operator[](ShelfId id) { return *entries_[id].shelf; }
    [[nodiscard]] bool is_current(ShelfId id) const { return entries_[id].current; }
    /// False from a change of rules that its cells do not suit until the next tick has emptied it.
    [[nodiscard]] bool serves_its_rules(ShelfId id) const { return entries_[id].serves; }

    /// These three have the retired shelves too, and neither the nursery nor the closed one.
    [[nodiscard]] std::span<const ShelfId> all() const { return all_; }
    [[nodiscard]] std::span<const ShelfId> in_space(SpaceId space) const {
        return space == SpaceId{} ? in_space_0_ : in_other_space(space);
    }
    [[nodiscard]] std::span<const ShelfId> of_rule_set(RuleSetSlot rule_set) const {
        return rule_set < rule_sets_.size() ? rule_sets_[rule_set].shelves : std::span<const ShelfId>{};
    }
    [[nodiscard]] bool was_ever_used(RuleSetSlot rule_set) const {
        return rule_set < rule_sets_.size() && rule_sets_[rule_set].used;
    }
    /// Holds the shelf's cells. A view's covers may outlive their shelf, and then there are none.
    [[nodiscard]] CellRange extent_of(ShelfId id) const {
        return entries_[id].shelf ? entries_[id].shelf->grid().extent() : CellRange{};
    }
    /// That of the shelf with the most cells.
    [[nodiscard]] const Lattice& main_lattice() const;

    /// None for an identity that belongs on the closed shelf.
    [[nodiscard]] std::optional<ShelfKey> key_for(Slot identity) const;
    /// Valid after `plan`.
    [[nodiscard]] ShelfId shelf_for(Slot identity) const;

    void put_in_nursery(Slot identity, Vec3 position);
    /// The identity may be about to move to another shelf.
    void expect(Slot identity);
    void note_rules_changed(RuleSetSlot rule_set);
    /// 0 is automatic.
    void set_cell_size(float cell_size);

    /// Makes the shelves that this tick needs, and marks the lanes that leave retired ones.
    void plan(Arena& scratch);
    /// Comes between the relocation and the searches.
    void prepare_searches(Broadphase broadphase);
    /// Frees the retired shelves that are empty.
    void end_tick();

private:
    struct Entry {
        /// Null if the id is free.
        std::unique_ptr<Shelf> shelf;
        bool current = false, serves = true;
        /// Of a retired shelf. Otherwise it empties over many ticks, so that none of them is slow.
        bool empties_at_once = false;
    };
    /// The cells that the shelves of one rule set, scale class and extent class have in all spaces.
    struct Layout {
        ScaleClass scale;
        ExtentClass extent;
        std::optional<Lattice> lattice;
    };
    struct RuleSetShelves {
        std::vector<Layout> layouts;
        std::vector<ShelfId> shelves;
        bool used = false;
        /// It is in `to_review_`.
        bool queued = false;
    };
    struct KeyHash {
        std::size_t operator()(const ShelfKey& key) const { return scramble(scramble(key.space.value) + key.kind()); }
    };

    [[nodiscard]] std::span<const ShelfId> in_other_space(SpaceId space) const;
    Layout& layout_for(const ShelfKey& key);
    void want(const ShelfKey& key);
    void queue_review(RuleSetSlot rule_set);
    void queue_routine_reviews();
    void review(RuleSetSlot rule_set, const Census& census);
    [[nodiscard]] bool can_stay(const Shelf& shelf) const;
    void add(const ShelfKey& key);
    void retire(ShelfId id, bool at_once);
    void drain_retired();

    Pool& pool_;
    const World& world_;
    const Rulebook& rulebook_;
    Pages& pages_;
    Audience& audience_;

    Vector<Entry> entries_;
    Vector<ShelfId> free_, all_, retired_, in_space_0_;
    std::pmr::unordered_map<std::uint64_t, Vector<ShelfId>> in_other_spaces_;
    Vector<RuleSetShelves> rule_sets_;
    std::pmr::unordered_map<ShelfKey, ShelfId, KeyHash> current_;
    /// The keys that must have a current shelf after `plan`.
    std::pmr::unordered_set<ShelfKey, KeyHash> wanted_;
    Vector<RuleSetSlot> to_review_;
    PageId nursery_page_ = none;

    float cell_size_ = 0;
    bool cell_size_changed_ = false;
    /// As of the last review of all shelves.
    std::size_t identities_then_ = 0, players_then_ = 0;
    unsigned ticks_since_ = 0;
};

}  // namespace purview::detail
