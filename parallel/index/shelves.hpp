// Which shelves there are, and which one each identity belongs on.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/arena.hpp"
#include "core/world.hpp"
#include "parallel/index/layout.hpp"
#include "parallel/rules/rulebook.hpp"
#include "parallel/view/audience.hpp"
#include "spatial/pages.hpp"
#include "spatial/shelf.hpp"

namespace purview::detail {

/// A rule set has one current shelf. When its cells no longer suit, it gets another, and the old one retires:
/// it is searched as before while its identities move over.
class Shelves {
public:
    /// New identities wait here for the next tick. Its pages are in no cell.
    static constexpr ShelfId nursery = 0;
    /// For what no player needs to search for: identities that pass no rule, and children whose rules have no
    /// geometry, which are reached from their seen parents.
    static constexpr ShelfId closed = 1;

    Shelves(Pool& pool, const World& world, const Rulebook& rulebook, Pages& pages, Audience& audience);

    const Shelf& operator[](ShelfId id) const { return *shelves_[id]; }
    Shelf& operator[](ShelfId id) { return *shelves_[id]; }
    [[nodiscard]] ShelfId bound() const { return static_cast<ShelfId>(shelves_.size()); }
    /// Those that players search, retired ones too.
    [[nodiscard]] std::span<const ShelfId> searched() const { return searched_; }
    [[nodiscard]] bool is_current(ShelfId id) const { return plans_[shelves_[id]->rule_set()].shelf == id; }
    /// That of the shelf with the most cells.
    [[nodiscard]] const Lattice& main_lattice() const;

    [[nodiscard]] bool belongs_on_closed(Slot identity) const;
    /// Valid after `plan`.
    [[nodiscard]] ShelfId shelf_for(Slot identity) const {
        return belongs_on_closed(identity) ? closed : plans_[world_.identity(identity).rule_set].shelf;
    }

    void put_in_nursery(Slot identity, Vec3 position);
    /// The identity may be about to move to its rule set's shelf.
    void expect(Slot identity);
    [[nodiscard]] bool was_ever_used(RuleSetSlot rule_set) const {
        return rule_set < plans_.size() && plans_[rule_set].used;
    }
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
    struct Plan {
        ShelfId shelf = none;
        bool used = false;
        /// It is in `expected_`: some identity may need the shelf on this tick.
        bool expected = false;
        /// It is in `to_review_`.
        bool queued = false;
    };
    struct Retired {
        ShelfId shelf = none;
        /// Otherwise it empties over many ticks, so that none of them is slow.
        bool at_once = false;
    };

    Plan& plan_of(RuleSetSlot rule_set);
    void queue_review(RuleSetSlot rule_set);
    void queue_routine_reviews();
    void review_queued(Arena& scratch);
    void review(RuleSetSlot rule_set, const Survey& survey);
    ShelfId add(RuleSetSlot rule_set, Scope scope, const Lattice& lattice);
    [[nodiscard]] bool can_stay(const Shelf& shelf) const;
    void drain(const Retired& retired);

    Pool& pool_;
    const World& world_;
    const Rulebook& rulebook_;
    Pages& pages_;
    Audience& audience_;

    /// Null where an id is free.
    Vector<std::unique_ptr<Shelf>> shelves_;
    Vector<ShelfId> free_, searched_;
    Vector<Retired> retired_;
    Vector<Plan> plans_;
    Vector<RuleSetSlot> expected_, to_review_;
    PageId nursery_page_ = none;

    float cell_size_ = 0;
    bool cell_size_changed_ = false;
    /// As of the last review of all shelves.
    std::size_t identities_then_ = 0, players_then_ = 0;
    unsigned ticks_since_ = 0;
};

}  // namespace purview::detail
