#include "zones/roll_call.hpp"

#include <algorithm>

namespace purview::zones {

RollCall::RollCall(Peers& peers, NodeId self, Frame blank, std::vector<FarFrame> sent, Clock::time_point give_up_at)
    : peers_{peers},
      self_{self},
      blank_{std::move(blank)},
      sent_{std::move(sent)},
      give_up_at_{give_up_at},
      members_{united(peers.live(), {self})},
      rank_{rank_of(self)} {
    for (const NodeId node : members_)
        roster_ = ((roster_ ^ (roster_ >> 32U)) + node.value + 1) * 0x9E37'79B9'7F4A'7C15U;
}

std::size_t RollCall::rank_of(NodeId node) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(members_, node) - members_.begin());
}

std::span<const NodeId> RollCall::children() const {
    const std::span<const NodeId> later = std::span{members_}.subspan(std::min((rank_ * fan_out) + 1, members_.size()));
    return later.first(std::min(fan_out, later.size()));
}

const Roll* RollCall::roll_from(NodeId node) const {
    const auto found = peers_.rolls().find(node);
    const bool fits =
        found != peers_.rolls().end() && found->second.tick == blank_.tick && found->second.roster == roster_;
    return fits ? &found->second : nullptr;
}

void RollCall::complete(std::span<const FarFrame> frames) {
    is_complete_ = true;
    std::vector<Roll> rolls(children().size(), {.tick = blank_.tick, .roster = roster_});
    const std::size_t first_child = (rank_ * fan_out) + 1;
    for (const FarFrame& frame : frames) {
        if (frame.to == self_) senders_.push_back(frame.from);
        std::size_t rank = rank_of(frame.to);
        while (rank >= first_child + fan_out) rank = (rank - 1) / fan_out;
        if (rank >= first_child && rank - first_child < rolls.size()) rolls[rank - first_child].frames.push_back(frame);
    }
    std::ranges::sort(senders_);
    for (std::size_t nth = 0; nth < rolls.size(); ++nth) peers_.send(children()[nth], std::move(rolls[nth]));
}

bool RollCall::should_ask() const {
    const auto has_asked = [&](NodeId node) { return peers_.asked(node) >= blank_.tick || peers_.is_owed_frame(node); };
    const auto disagrees = [&](const auto& one) {
        return one.second.tick == blank_.tick && one.second.roster != roster_;
    };
    return std::ranges::any_of(peers_.live(), has_asked) ||
           (!is_complete_ &&
            (Clock::now() >= give_up_at_ || peers_.has_lease_news() || std::ranges::any_of(peers_.rolls(), disagrees)));
}

void RollCall::advance() {
    if (!has_reported_ && std::ranges::all_of(children(), [&](NodeId child) { return roll_from(child) != nullptr; })) {
        has_reported_ = true;
        for (const NodeId child : children())
            sent_.insert(sent_.end(), roll_from(child)->frames.begin(), roll_from(child)->frames.end());
        if (rank_ == 0) complete(sent_);
        if (rank_ != 0)
            peers_.send(members_[(rank_ - 1) / fan_out], Roll{.tick = blank_.tick, .roster = roster_, .frames = sent_});
    }
    if (has_reported_ && !is_complete_) {
        if (const Roll* const answer = roll_from(members_[(rank_ - 1) / fan_out])) complete(answer->frames);
    }
    if (has_asked_ || !should_ask()) return;
    has_asked_ = blank_.asks = true;
    for (const NodeId node : peers_.live()) peers_.send(node, blank_, true);
}

// One that has asked has sent to all, and one that has gone on will answer. Any other may still count on the roll.
bool RollCall::is_over() const {
    return is_complete_ || std::ranges::all_of(members_, [&](NodeId node) {
               return node == self_ || peers_.asked(node) >= blank_.tick || peers_.heard(node) > blank_.tick ||
                      !peers_.holds_lease(node);
           });
}

}  // namespace purview::zones
