// The custom rule that scenes can ask for: walls block sight.
#pragma once

#include "bench/scene/game/cast.hpp"
#include "bench/scene/game/motion.hpp"
#include "purview/rules.hpp"

namespace purview::bench {

/// Makes each distance rule of the set need `also` as well. So `also` is asked only about pairs in range.
[[nodiscard]] RuleSet with_each_distance(RuleSet rule_set, const CustomRule& also);

/// Whether the line between two points on the ground misses the walls. Those that its ends are in do not count.
[[nodiscard]] bool is_clear(const Walls& walls, Vec3 from, Vec3 to);

/// Passes if the line from one of the player's own anchors is clear. As a game's rule would, it reads the game's
/// positions and not the engine's, so the cast and the motion must outlive it.
[[nodiscard]] CustomRule line_of_sight(const Walls& walls, const Cast& cast, const Motion& motion);

}  // namespace purview::bench
