#include "prometheus.hpp"

#include <locale>
#include <sstream>
#include <string_view>

namespace {

class Exposition {
public:
    Exposition() {
        out_.imbue(std::locale::classic());
        out_.precision(9);
    }

    /// Starts a metric. By convention a counter's name ends in `_total`.
    Exposition& metric(std::string_view name, std::string_view help) {
        name_ = "purview_" + std::string{name};
        out_ << "# HELP " << name_ << ' ' << help << '\n';
        out_ << "# TYPE " << name_ << (name.ends_with("_total") ? " counter\n" : " gauge\n");
        return *this;
    }

    Exposition& sample(auto value, const std::string& labels = {}) {
        out_ << name_ << (labels.empty() ? "" : '{' + labels + '}') << ' ' << value << '\n';
        return *this;
    }

    [[nodiscard]] std::string text() const { return out_.str(); }

private:
    std::ostringstream out_;
    std::string name_;
};

/// A name holds no line break, so these two are all that need escaping.
std::string label(std::string_view key, std::string_view value) {
    std::string text = std::string{key} + "=\"";
    for (const char letter : value) text.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    return text + '"';
}

/// Players go by rank, since a label for each would make a new time series for each.
void add_costs(Exposition& page, const purview::Engine& engine, const purview::Stats& stats) {
    const auto rank = [](std::size_t nth) { return label("rank", std::to_string(nth + 1)); };
    const auto& players = stats.costliest_players;
    page.metric("player_cost", "Candidates and events of the costliest players.");
    for (std::size_t nth = 0; nth < players.size(); ++nth)
        page.sample(players[nth].cost.candidates + players[nth].cost.events, rank(nth));
    page.metric("player_id", "Who those players are.");
    for (std::size_t nth = 0; nth < players.size(); ++nth) page.sample(players[nth].player.value, rank(nth));
    page.metric("rule_set_cost", "Candidates and events of the costliest rule sets.");
    for (const auto& [rule_set, cost] : stats.costliest_rule_sets) {
        const purview::RuleSetId id = rule_set.value_or(purview::RuleSetId{});
        page.sample(cost.candidates + cost.events,
                    label("id", std::to_string(id.value)) + ',' + label("name", engine.name_of(id).value_or("")));
    }
}

}  // namespace

std::string prometheus_text(const purview::Engine& engine) {
    const purview::Stats stats = engine.stats({.costliest = 3});
    Exposition page;
    page.metric("ticks_total", "Ticks so far.").sample(stats.ticks);
    page.metric("phase_seconds", "The last tick, by phase.")
        .sample(stats.milliseconds.positions / 1000, label("phase", "positions"))
        .sample(stats.milliseconds.relocate / 1000, label("phase", "relocate"))
        .sample(stats.milliseconds.resolve / 1000, label("phase", "resolve"))
        .sample(stats.milliseconds.publish / 1000, label("phase", "publish"));
    page.metric("events", "The last tick's events.")
        .sample(stats.entered, label("kind", "entered"))
        .sample(stats.exited, label("kind", "exited"));
    page.metric("evaluations_total", "Evaluations so far.").sample(stats.evaluations.calls);
    page.metric("evaluation_seconds_total", "The time that they took.").sample(stats.evaluations.milliseconds / 1000);
    page.metric("backlog_objects", "Objects that wait for a budget.").sample(stats.backlog);
    page.metric("longest_backlog_objects", "The most that wait for one player.").sample(stats.longest_backlog);
    page.metric("identities", "Identities in the engine.").sample(stats.identities);
    page.metric("players", "Players in the engine.").sample(stats.players);
    page.metric("memory_bytes", "Memory held.").sample(stats.memory_bytes);
    page.metric("threads", "Threads that a tick may use.").sample(stats.threads);
    add_costs(page, engine, stats);
    return page.text();
}
