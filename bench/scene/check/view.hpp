// What one player was last told, and how a report changes it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "bench/scene/check/eyes.hpp"
#include "bench/scene/check/verdict.hpp"
#include "purview/report.hpp"

namespace purview::bench::check {

class View {
public:
    struct Sight {
        unsigned tier = 0;
        std::uint32_t failed = 0;
    };

    explicit View(PlayerId player) : player_{player} {}

    [[nodiscard]] PlayerId player() const { return player_; }
    [[nodiscard]] const std::unordered_map<IdentityId, Sight>& sights() const { return sights_; }

    /// Empties it without a word, but for what the client brings along.
    void restart(const Ledger& ledger, std::span<const IdentityId> seen = {});
    void note(const Departure& departure);

    /// A report is `open`, then `decide` for each identity that it covers, and then `close`.
    void open(const Ledger& ledger, bool is_tick);
    /// Returns whether it is seen, budget aside.
    bool decide(const Subject& subject, bool sees_parent);
    /// The delta is valid until the next report. It may be empty.
    PlayerDelta close(bool with_objects);

private:
    [[nodiscard]] std::optional<unsigned> last_tier(const Subject& subject) const;
    void judge(Verdict& verdict) const;
    [[nodiscard]] unsigned tier_of(const Verdict& verdict) const;
    void write_entry(const Verdict& verdict);
    void write_objects();

    PlayerId player_;
    std::unordered_map<IdentityId, Sight> sights_;
    /// Those that it saw, and has not been told of.
    std::vector<Departure> departures_;

    // For the report in hand.
    std::optional<Eyes> eyes_;
    bool is_tick_ = false;
    /// For what was or would be seen.
    std::vector<Verdict> verdicts_;
    std::vector<IdentityId> exited_, entered_, appeared_, vanished_;
    std::vector<TierChange> tiers_;
};

}  // namespace purview::bench::check
