// Spawns the actors of a simulated world, and keeps track of which a despawn took along.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bench/scene/game/cast.hpp"
#include "bench/scene/game/guest_lists.hpp"
#include "bench/scene/game/motion.hpp"
#include "bench/scene/game/teams.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

class Spawner {
public:
    /// All must outlive it. It appends its changes to the step.
    Spawner(Cast& cast, Motion& motion, const GuestLists& lists, const Teams& teams, Step& step)
        : cast_{&cast}, motion_{&motion}, lists_{&lists}, teams_{&teams}, step_{&step} {}

    /// In a new place. Returns false, having done nothing, if it exists already or cannot yet.
    bool spawn(ActorIndex index);
    /// The same for all below it too. Those that survived its despawn become its children again.
    bool spawn_tree(ActorIndex top);
    /// Notes that it is gone, with all below it that does not survive. If it went because a player left, other
    /// players' anchors survive too.
    void forget_tree(ActorIndex top, std::optional<std::uint32_t> leaver = {});
    /// Gives the child the parent that the cast has for it.
    void attach(ActorIndex child);

private:
    void spawn_object(ActorIndex index);
    void spawn_components(ActorIndex index, std::optional<PlayerId> owner);
    template <class Options>
    [[nodiscard]] Options with_lists(Options options, ActorIndex index, std::uint32_t identity) const;

    Cast* cast_;
    Motion* motion_;
    const GuestLists* lists_;
    const Teams* teams_;
    Step* step_;
    /// Scratch for `spawn_tree`.
    std::vector<ActorIndex> tree_;
};

}  // namespace purview::bench
