// The calls about what to send.
#include <array>

#include "engine/engine_state.hpp"

namespace purview {

std::string_view to_string(UpdateWait wait) noexcept {
    static constexpr std::array<std::string_view, 4> names{"none", "next_tick", "interval", "bandwidth"};
    const auto index = static_cast<std::size_t>(wait);
    return index < names.size() ? names[index] : "unknown";
}

Status Engine::set_traffic(IdentityId id, const Traffic& traffic) {
    const auto entry = [&] { return command::SetTraffic{id, traffic}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_traffic(id, traffic); });
}

Status Engine::set_bandwidth(PlayerId player, const Bandwidth& bandwidth) {
    const auto entry = [&] { return command::SetBandwidth{player, bandwidth}; };
    return state_->change<Status>(entry, [&] {
        Status status = state_->world.set_bandwidth(player, bandwidth);
        if (status.ok() && bandwidth != Bandwidth{}) state_->players.outboxes.turn_on();
        return status;
    });
}

Result<bool> Engine::set_focus(PlayerId player, IdentityId id, std::uint32_t focus) {
    const auto entry = [&] { return command::SetFocus{player, id, focus}; };
    return state_->change<Result<bool>>(entry, [&]() -> Result<bool> {
        const detail::PlayerSlot viewer = state_->world.player_ids().find(player);
        if (viewer == detail::none) return detail::unknown(player);
        const detail::Slot slot = state_->world.identity_ids().find(id);
        if (slot == detail::none) return detail::unknown(id);
        if (Status status = detail::check_focus(id, focus); !status.ok()) return status;
        state_->players.outboxes.turn_on();
        return state_->players.outboxes.set_focus(viewer, slot, focus);
    });
}

BatchStatus Engine::mark_changed(std::span<const IdentityId> ids) {
    const auto entry = [&] { return command::MarkChanged{{ids.begin(), ids.end()}}; };
    return state_->change<BatchStatus>(entry, [&]() -> BatchStatus {
        detail::Outboxes& outboxes = state_->players.outboxes;
        outboxes.turn_on();
        std::vector<BadEntry> bad;
        for (std::size_t index = 0; index < ids.size(); ++index) {
            if (const detail::Slot slot = state_->world.identity_ids().find(ids[index]); slot != detail::none) {
                outboxes.mark(slot);
            } else {
                bad.push_back({index, StatusCode::unknown_identity});
            }
        }
        if (bad.empty()) return {};
        const Status cause = detail::unknown(ids[bad.front().index]);
        return detail::skipped(std::move(bad), ids.size(), "marks", cause);
    });
}

Status Engine::resend(PlayerId player, std::span<const Update> updates) {
    const auto entry = [&] { return command::Resend{player, {updates.begin(), updates.end()}}; };
    return state_->change<Status>(entry, [&] {
        const detail::PlayerSlot viewer = state_->world.player_ids().find(player);
        if (viewer == detail::none) return detail::unknown(player);
        detail::Players& players = state_->players;
        players.outboxes.turn_on();
        for (const Update& lost : updates) {
            if (const detail::Slot slot = state_->world.identity_ids().find(lost.id); slot != detail::none)
                players.outboxes.put_back(viewer, slot, lost.since, players.ticks + 1);
        }
        return Status{};
    });
}

}  // namespace purview
