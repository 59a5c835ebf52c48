// The whitelists, blacklists and timed reveals of a simulated world.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/scene/game/cast.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

class GuestLists {
public:
    /// The cast must outlive it.
    GuestLists(const Cast& cast, Random random);

    /// What that identity of the actor is spawned with.
    [[nodiscard]] std::vector<PlayerId> list_of(ActorIndex index, std::uint32_t identity, List list) const;
    /// Appends one tick's edits and reveals.
    void edit(Step& step);

private:
    /// Players by number. It outlasts a despawn, and a player's leaving.
    struct Entries {
        ActorIndex actor = 0;
        std::uint32_t identity = 0;
        std::vector<std::uint32_t> whitelist, blacklist;
    };

    /// A blacklist also takes those who have yet to join.
    [[nodiscard]] bool can_list(std::uint32_t player, List list) const {
        return list == List::black || cast_->has_joined(player);
    }
    std::uint32_t draw_player(std::size_t nth, std::size_t length);
    std::vector<std::uint32_t> draw_list(std::uint32_t length);
    void swap_one(Entries& entries, Step& step);
    void reveal(std::size_t population, Step& step);

    const Cast* cast_;
    Random random_;
    /// For each population, in ascending identity.
    std::vector<std::vector<Entries>> listed_;
};

}  // namespace purview::bench
