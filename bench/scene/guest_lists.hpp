// The whitelists and blacklists of a simulated world.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/scene/cast.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

class GuestLists {
public:
    /// What an identity is spawned with. It outlasts a despawn, and a player's leaving.
    struct Entries {
        std::uint32_t identity = 0;
        std::vector<PlayerId> whitelist, blacklist;
    };

    /// The cast must outlive it.
    GuestLists(const Cast& cast, Random random);

    /// Null if that identity of the actor has no lists.
    [[nodiscard]] const Entries* find(const Actor& actor, std::uint32_t identity) const;
    /// Appends one tick's edits.
    void edit(Step& step);

private:
    PlayerId draw_player(std::size_t nth, std::size_t length);
    std::vector<PlayerId> draw_list(std::uint32_t length);
    void swap_one(Entries& entries, Step& step);

    const Cast* cast_;
    Random random_;
    /// For each population, in ascending identity.
    std::vector<std::vector<Entries>> listed_;
};

}  // namespace purview::bench
