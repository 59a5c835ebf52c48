// Turns a scene into steps. It knows nothing of who sees what, so every contender gets the same work.
#pragma once

#include <cstdint>
#include <memory>

#include "bench/scene/contender.hpp"
#include "bench/scene/scene.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

/// The steps depend on the scene and its seed alone. Their custom rules read the simulation, which must
/// outlive the contender's last tick.
///
///     Simulation simulation{load_scene("open-world")};
///     simulation.set_up(contender);
///     digest.add(contender.tick());  // everything enters
///     for (...) {
///         const Step& step = simulation.next_tick();  // not timed
///         play_step(contender, step, [&](const Report& report, const Command*) { digest.add(report); });
///     }
class Simulation {
public:
    explicit Simulation(Scene scene);
    Simulation(const Simulation&) = delete;
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation&) = delete;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// The id of the player with that number, from 0 to one less than the scene's players.
    [[nodiscard]] PlayerId player(std::uint32_t number) const;

    /// The next part of the set-up, or null after the last. It comes in parts so that a large world is never
    /// held as a list of calls. A step is valid until the next is asked for.
    const Step* next_set_up();
    /// Applies all that is left of the set-up.
    void set_up(Contender& contender);

    /// What happens before the next tick. The set-up must be over. Whatever despawns or leaves comes back in
    /// the same step under the same id, so the world changes size only as late players arrive.
    const Step& next_tick();

private:
    class Game;
    std::unique_ptr<Game> game_;
};

}  // namespace purview::bench
