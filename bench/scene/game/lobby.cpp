#include "bench/scene/game/lobby.hpp"

#include <algorithm>

#include "bench/scene/sampling.hpp"

namespace purview::bench {

Lobby::Lobby(const Cast& cast, Random random)
    : cast_{&cast}, sessions_{&cast.scene().sessions}, random_{random}, scoped_(cast.scene().players) {
    Quota quota{scoped_.size(), sessions_->scoped};
    std::generate(scoped_.begin(), scoped_.end(), [&] { return quota.takes_next(random_); });
}

std::uint32_t Lobby::due() const {
    const std::uint32_t players = cast_->scene().players, ticks = sessions_->arrival_ticks;
    if (tick_ >= ticks) return players;
    const std::uint32_t late = portion(players, sessions_->late);
    return players - late + static_cast<std::uint32_t>(late * tick_ / ticks);
}

void Lobby::advance(Step& step) {
    ++tick_;
    for (const auto& [player, resumes] : loading_) {
        if (resumes == tick_) step.changes.emplace_back(command::SetPaused{cast_->player_id(player), false});
    }
    std::erase_if(loading_, [this](const auto& entry) { return entry.second == tick_; });
}

void Lobby::add(std::uint32_t player, Step& step) {
    const PlayerId id = cast_->player_id(player);
    step.changes.emplace_back(command::AddPlayer{id, tick_ == 0 ? AddPlayerOptions{} : draw_options(player)});
    if (sessions_->budget) step.changes.emplace_back(command::SetBudget{id, sessions_->budget});
    if (sessions_->bandwidth.bytes) step.changes.emplace_back(command::SetBandwidth{id, sessions_->bandwidth});
    if (scoped_[player]) step.changes.emplace_back(command::SetPlayerRangeScale{id, sessions_->range_scale});
}

void Lobby::load(std::uint32_t player, Step& step) {
    if (sessions_->loading_ticks == 0) return;
    loading_[player] = tick_ + sessions_->loading_ticks;
    step.changes.emplace_back(command::SetPaused{cast_->player_id(player), true});
}

AddPlayerOptions Lobby::draw_options(std::uint32_t player) {
    loading_.erase(player);
    AddPlayerOptions options;
    if (random_.fraction() < sessions_->handed_off) {
        // The upper half of the numbers are those of the other server.
        options.seen.resize(sessions_->seen);
        for (IdentityId& id : options.seen) id = cast_->identity_id(random_.below(2 * cast_->identities()));
    } else if (sessions_->loading_ticks != 0) {
        options.paused = true;
        loading_[player] = tick_ + sessions_->loading_ticks;
    }
    return options;
}

}  // namespace purview::bench
