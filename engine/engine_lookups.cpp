// The calls that ask who sees what.
#include "engine/engine_state.hpp"
#include "engine/explainer.hpp"

namespace purview {

using detail::none;
using detail::PlayerSlot;
using detail::Slot;

VisibleRange Engine::visible(PlayerId player) const { return visible_at(player, std::nullopt); }
VisibleRange Engine::visible(PlayerId player, unsigned tier) const { return visible_at(player, tier); }

VisibleRange Engine::visible_at(PlayerId player, std::optional<unsigned> tier) const {
    VisibleRange range;
    const StatusCode code = state_->guard_lookup([&] {
        const PlayerSlot slot = state_->world.player_ids().find(player);
        if (slot == none) return StatusCode::unknown_player;
        range.ids_ = state_->players.visible.read(slot, tier);
        return StatusCode::ok;
    });
    range.outcome_ = {code, player.value};
    return range;
}

ObserverRange Engine::observers(IdentityId id) const {
    ObserverRange range;
    const StatusCode code = state_->guard_lookup([&] {
        const Slot slot = state_->world.identity_ids().find(id);
        if (slot == none) return StatusCode::unknown_identity;
        range.ids_ = state_->players.observers.read(slot);
        return StatusCode::ok;
    });
    range.outcome_ = {code, id.value};
    return range;
}

bool Engine::sees(PlayerId player, IdentityId id) const { return tier(player, id).has_value(); }

std::optional<unsigned> Engine::tier(PlayerId player, IdentityId id) const {
    if (state_->has_failed() || state_->is_busy()) return std::nullopt;
    const PlayerSlot viewer = state_->world.player_ids().find(player);
    const Slot slot = state_->world.identity_ids().find(id);
    if (viewer == none || slot == none) return std::nullopt;
    const detail::PairState state = state_->editor.state_of(viewer, slot);
    return state.seen ? std::optional<unsigned>{state.tier} : std::nullopt;
}

Result<Explanation> Engine::explain(PlayerId player, IdentityId id) const {
    const auto entry = [&] { return command::Explain{player, id}; };
    return state_->ask<Result<Explanation>>(entry, [&]() -> Result<Explanation> {
        const PlayerSlot viewer = state_->world.player_ids().find(player);
        if (viewer == none) return detail::unknown(player);
        const Slot slot = state_->world.identity_ids().find(id);
        if (slot == none) return detail::unknown(id);
        // This also makes the next move count as a change.
        state_->index.moves.settle();
        state_->rulebook.sightlines().begin_moment();
        return detail::explain(state_->players,
                               *state_->explained.of(state_->runtime.pool, state_->players.inputs, viewer), slot);
    });
}

}  // namespace purview
