// Where a trace's work goes. The engine times whole ticks only, so players and rule sets are ranked by their events.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/trace/session.hpp"

namespace purview::bench {

struct EventCounts {
    /// `tiers` has one for each tier that was reported, on entering too.
    std::uint64_t entered = 0, exited = 0, tiers = 0;

    [[nodiscard]] std::uint64_t total() const { return entered + exited + tiers; }
};

struct TickCost {
    /// From 1.
    std::uint64_t tick = 0;
    double milliseconds = 0;
    std::uint64_t entered = 0, exited = 0, players_woken = 0, relocated = 0, candidates = 0;
};

struct PlayerCost {
    PlayerId player;
    /// Empty unless the trace names the player.
    std::string name;
    EventCounts events;
};

/// The events of the identities that go by it, without their despawns, which no rule decides.
struct RuleSetCost {
    /// None for the identities that no rule set applies to.
    std::optional<std::string> name;
    EventCounts events;
};

class Profile {
public:
    /// The length of each list.
    static constexpr std::size_t most_listed = 5;

    void add(const formats::Naming& naming);
    /// Before any other call changes the session.
    void add(const Report& report, formats::Session& session);
    void add_tick(double milliseconds, const Stats& stats);

    // Each list has the costliest first.

    /// Of those after the first.
    [[nodiscard]] const std::vector<TickCost>& worst_ticks() const { return ticks_; }
    [[nodiscard]] std::vector<PlayerCost> players() const;
    [[nodiscard]] std::vector<RuleSetCost> rule_sets() const;
    /// Of all the players.
    [[nodiscard]] std::uint64_t events() const;

    std::uint64_t refused_calls = 0;

private:
    std::uint64_t tick_count_ = 0;
    std::vector<TickCost> ticks_;
    std::map<PlayerId, EventCounts> players_;
    std::unordered_map<std::uint64_t, std::string> player_names_;
    std::map<std::optional<RuleSetId>, RuleSetCost> rule_sets_;
};

}  // namespace purview::bench
