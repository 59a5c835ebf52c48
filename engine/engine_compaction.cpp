// Gives memory back. Survivors of a mass despawn lie scattered over every array and slab, so the engine moves them
// to a new state, as a hand-off would, and drops the old one whole.
#include "parallel/engine_state.hpp"
#include "parallel/machine/world_copy.hpp"

namespace purview {

bool Engine::State::is_mostly_vacant() const {
    constexpr std::size_t least_worth_it = 1024;
    const detail::World& world = machine.world;
    const std::size_t room = std::size_t{world.identity_ids().slot_bound()} + world.player_ids().slot_bound();
    return room >= least_worth_it && 4 * (world.identity_ids().size() + world.player_ids().size()) < room;
}

void Engine::State::copy_from(const State& old) {
    machine.config = old.machine.config;
    apply(machine.config);
    if (old.recorder) machine.rulebook.log_answers_to(old.recorder->answers());
    machine.report_options = old.machine.report_options;
    machine.ticks = old.machine.ticks;
    ticker.resume(old.ticker);

    detail::copy_world(old.machine.world, old.machine.pages, machine.world);
    machine.cameras.resume(old.machine.cameras);
    old.machine.world.player_ids().for_each([&](detail::PlayerSlot former) {
        const detail::PlayerSlot player = machine.world.player_ids().find(old.machine.world.player_ids()[former]);
        reporter.visible.join(player);
        evaluator.resume_view(player, old.machine, former);
    });
    reporter.waking.turn(machine.report_options.waking);
}

void Engine::State::compact(std::unique_ptr<State>& state) {
    state->predecessor.reset();
    if (!state->is_mostly_vacant()) return;
    std::unique_ptr<State> fresh;
    try {
        fresh = std::make_unique<State>();
    } catch (const std::bad_alloc&) {
        return;
    }
    const auto copy = [&] {
        fresh->copy_from(*state);
        return Status{};
    };
    // The old state has only been read, so if memory ran out it serves on.
    if (!fresh->guard<Status>(copy).ok()) return;
    fresh->evaluator.swap_output(state->evaluator);
    fresh->recorder = std::move(state->recorder);
    fresh->predecessor = std::move(state);
    state = std::move(fresh);
}

}  // namespace purview
