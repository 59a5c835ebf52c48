// Works out the new lanes of the identities that have none. It only reads the world, so each thread may have one.
#pragma once

#include <span>

#include "core/world.hpp"
#include "rules/rulebook.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// The identities without a lane are those whose routes are `touched`.
class LanePlanner {
public:
    LanePlanner(Pool& pool, const World& world, const Rulebook& rulebook)
        : pool_{pool}, world_{world}, rulebook_{rulebook}, members_{&pool} {}

    /// Copies those that lead a lane to `leaders`, and returns how many they are.
    std::size_t find_leaders(std::span<const Slot> unplaced, Slot* leaders) const;
    /// Comes just before `plan`, on the same thread, which then finds free blocks in its cache and takes no lock.
    void free(std::span<Bundle* const> old);
    /// One lane for each leader, with all but its partition.
    void plan(std::span<const Slot> leaders, Arrival* lanes);

private:
    /// Of leaders whose records are loaded together.
    static constexpr std::size_t block = 16;

    void prefetch_gear(std::span<const Slot> leaders) const;
    [[nodiscard]] bool is_unplaced(Slot slot) const { return world_.routes()[slot].has(Route::touched); }
    [[nodiscard]] bool joins(Slot slot, Slot wearer) const;
    void add_member(Slot slot, std::uint16_t depth, std::uint16_t order, Arrival& lane);
    /// Lists the members of the lane, and fills in what they give it.
    void gather(Arrival& lane);

    Pool& pool_;
    const World& world_;
    const Rulebook& rulebook_;
    Vector<Member> members_;
};

}  // namespace purview::detail
