// Gives memory back. Survivors of a mass despawn lie scattered over every array and slab, so the engine moves them
// to a new state, as a hand-off would, and drops the old one whole.
#include "engine/engine_state.hpp"
#include "engine/world_copy.hpp"

namespace purview {

// The copy costs what the survivors do, so it waits for a tick on which that is little, or no more than the despawns.
bool Engine::State::is_worth_copying(std::size_t removals) const {
    constexpr std::size_t least_room = 1024, cheap_copy = 4096;
    const std::size_t room = std::size_t{world.identity_ids().slot_bound()} + world.player_ids().slot_bound();
    const std::size_t survivors = world.identity_ids().size() + world.player_ids().size();
    return room >= least_room && 4 * survivors < room && survivors <= std::max(cheap_copy, 4 * removals);
}

void Engine::State::copy_from(const State& old) {
    config = old.config;
    apply(config);
    if (old.recorder) rulebook.log_answers_to(old.recorder->answers());
    players.report_options = old.players.report_options;
    players.ticks = old.players.ticks;
    players.counts = old.players.counts;
    ticker.resume(old.ticker);
    detail::copy_world(old.world, world);
    players.cameras.resume(old.players.cameras);
    old.world.player_ids().for_each([&](detail::PlayerSlot former) {
        editor.resume_view(world.player_ids().find(old.world.player_ids()[former]), old.players, former);
    });
    players.waking.turn(players.report_options.waking, players.views, index.pages);
}

void Engine::State::compact(std::unique_ptr<State>& state, std::size_t removals) {
    state->predecessor.reset();
    if (!state->is_worth_copying(removals)) return;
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
