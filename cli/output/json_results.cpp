#include "cli/output/json_results.hpp"

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/output/console.hpp"
#include "formats/input_error.hpp"
#include "purview/engine.hpp"

namespace purview::cli {

using formats::Session, bench::EventCounts, bench::PlayerCost, bench::Profile, bench::RuleSetCost, bench::TickCost;

namespace {

using Json = nlohmann::ordered_json;

Json header(std::string_view format, const Stats& stats) {
    return {{"format", format},
            {"version", 1},
            {"purview", version()},
            {"build", build_description()},
            {"cpu_target", stats.cpu_target},
            {"threads", stats.threads},
            {"identities", stats.identities},
            {"players", stats.players}};
}

/// The double with the fewest digits that still name this float, so that 0.1 is not written as 0.10000000149.
double shortest(float number) {
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return std::stod(std::string{digits.data(), end});
}

Json pair_of(Vec2 point) { return Json::array({shortest(point.x), shortest(point.y)}); }

Json triple_of(Vec3 point) { return Json::array({shortest(point.x), shortest(point.y), shortest(point.z)}); }

Json settings(const Config& config) {
    return {{"broadphase", to_string(config.broadphase)},
            {"cell_size", shortest(config.cell_size)},
            {"threads", config.threads}};
}

Json index_fields(const IndexStats& index) {
    return {{"broadphase", to_string(index.broadphase)},
            {"cell_size", shortest(index.cell_size)},
            {"range", shortest(index.range)},
            {"cells", index.cells}};
}

Json ticks(const bench::TickTotals& totals) {
    const bench::TimeSummary time = bench::summarize(totals.milliseconds);
    const PhaseTimes& phases = totals.phases;
    return {{"ticks", totals.milliseconds.size()},
            {"milliseconds", {{"mean", time.mean}, {"median", time.median}, {"p99", time.p99}, {"worst", time.worst}}},
            {"phase_milliseconds",
             {{"other_calls", totals.mean(totals.other_calls())},
              {"positions", totals.mean(phases.positions)},
              {"relocate", totals.mean(phases.relocate)},
              {"resolve", totals.mean(phases.resolve)},
              {"publish", totals.mean(phases.publish)}}},
            {"serial_milliseconds", totals.mean(totals.serial_milliseconds)},
            {"entered", totals.entered},
            {"exited", totals.exited},
            {"candidates", totals.candidates},
            {"relocated", totals.relocated},
            {"players_woken", totals.players_woken},
            {"sight_tests", totals.sight_tests}};
}

Json row(const bench::Candidate& candidate, const bench::Tuning& tuning) {
    const bench::Estimate time = bench::estimate(candidate);
    Json indexes = Json::array();
    for (const IndexStats& index : candidate.indexes) indexes.push_back(index_fields(index));
    return {{"config", settings(candidate.config)},
            {"milliseconds", {{"median", time.median}, {"low", time.low}, {"high", time.high}}},
            {"runs", candidate.runs},
            {"verdict", to_string(bench::judge(candidate, tuning.candidates))},
            {"indexes", indexes}};
}

Json anchor_fields(const NearestAnchor& anchor) {
    Json json = {{"player", anchor.player.value}};
    if (anchor.identity) json["id"] = anchor.identity->value;
    if (anchor.viewpoint) json["viewpoint"] = anchor.viewpoint->value;
    json["distance"] = shortest(anchor.distance);
    return json;
}

Json ray_fields(const BlockedRay& ray) {
    return {{"from", triple_of(ray.from)}, {"to", triple_of(ray.to)}, {"occluder", ray.occluder.value}};
}

constexpr int on_one_line = -1;

/// A file's name need not be valid UTF-8.
void write(std::ostream& out, const Json& json, int indent = 2) {
    std::istringstream lines{json.dump(indent, ' ', false, Json::error_handler_t::replace)};
    for (std::string line; std::getline(lines, line);) out << formats::printable_json(line) << '\n';
}

Json run_fields(const Json& source, const Config& config, const bench::Outcome& outcome) {
    const bench::Measurement& measurement = outcome.measurement;
    Json indexes = Json::array();
    for (const IndexStats& index : measurement.fullest.indexes) {
        Json entry = {{"rule_set", index.rule_set ? Json(outcome.rule_set_names.at(*index.rule_set)) : Json()}};
        entry.update(index_fields(index));
        indexes.push_back(entry);
    }
    Json json = header("purview-run", measurement.fullest);
    json.update(source);
    json.update({{"config", settings(config)},
                 {"set_up_milliseconds", measurement.set_up_milliseconds},
                 {"first_tick", ticks(measurement.first)},
                 {"steady", ticks(measurement.steady)},
                 {"memory_bytes", measurement.fullest.memory_bytes},
                 {"indexes", indexes},
                 {"verified_players", outcome.verified_players},
                 {"digest", measurement.digest.text()}});
    return json;
}

Json with_events(Json json, const EventCounts& events) {
    json.update({{"entered", events.entered}, {"exited", events.exited}, {"tiers", events.tiers}});
    return json;
}

}  // namespace

void write_json(std::ostream& out, const bench::Scene& scene, const Config& config, const bench::Outcome& outcome) {
    write(out, run_fields({{"scene", scene.name}, {"seed", scene.seed}}, config, outcome));
}

void write_json(std::ostream& out, const std::string& trace, const Config& config, const bench::Outcome& outcome,
                const Profile& profile) {
    Json worst = Json::array(), players = Json::array(), rule_sets = Json::array();
    for (const TickCost& cost : profile.worst_ticks()) {
        worst.push_back({{"tick", cost.tick},
                         {"milliseconds", cost.milliseconds},
                         {"entered", cost.entered},
                         {"exited", cost.exited},
                         {"candidates", cost.candidates},
                         {"relocated", cost.relocated},
                         {"players_woken", cost.players_woken}});
    }
    for (const PlayerCost& cost : profile.players()) {
        players.push_back(with_events(
            {{"player", cost.player.value}, {"name", cost.name.empty() ? Json() : Json(cost.name)}}, cost.events));
    }
    for (const RuleSetCost& cost : profile.rule_sets())
        rule_sets.push_back(with_events({{"rule_set", cost.name ? Json(*cost.name) : Json()}}, cost.events));
    Json json = run_fields({{"trace", trace}}, config, outcome);
    json.update({{"refused_calls", profile.refused_calls},
                 {"worst_ticks", worst},
                 {"events", profile.events()},
                 {"players_by_events", players},
                 {"rule_sets_by_events", rule_sets}});
    write(out, json);
}

void write_json(std::ostream& out, const std::string& workload, const bench::Tuning& tuning) {
    Json rows = Json::array();
    for (const bench::Candidate& candidate : tuning.candidates) rows.push_back(row(candidate, tuning));
    const bench::Candidate& best = bench::fastest(tuning.candidates);
    Json json = header("purview-tune", tuning.stats);
    json.update({{"workload", workload},
                 {"ticks", tuning.ticks},
                 {"from", tuning.from},
                 {"to", tuning.to},
                 {"rounds", tuning.rounds},
                 {"digest", tuning.digest.text()},
                 {"settings", rows},
                 {"fastest", settings(best.config)},
                 {"auto_over_fastest", bench::slowdown(tuning.candidates.front(), tuning.candidates)},
                 {"recommended", settings(bench::recommend(tuning.candidates).config)}});
    write(out, json);
}

void write_json(std::ostream& out, const command::Explain& question, const Explanation& answer,
                const Session& session) {
    Json json = {{"explain", question.id.value},
                 {"sees", answer.sees},
                 {"reason", to_string(answer.reason)},
                 {"player", question.player.value},
                 {"was_seen", answer.was_seen}};
    if (answer.rule_set) json["rule_set"] = session.name_of(*answer.rule_set);
    if (answer.rule_set_from) json["rule_set_from"] = answer.rule_set_from->value;
    if (answer.nearest_anchor) json["nearest_anchor"] = anchor_fields(*answer.nearest_anchor);
    if (answer.range) json["range"] = shortest(*answer.range);
    if (const auto& update = answer.update) {
        json["update"] = {{"wait", to_string(update->wait)},      {"sent", update->sent},
                          {"pending_from", update->pending_from}, {"weight", update->weight},
                          {"interval", update->interval},         {"focus", update->focus}};
    }
    if (answer.blocked) json["blocked"] = ray_fields(*answer.blocked);
    json["sentence"] = answer.sentence;
    write(out, json, on_one_line);
}

void write_json(std::ostream& out, std::string_view query, std::span<const IdentityId> found) {
    Json json;
    Json& ids = json[std::string{query}] = Json::array();
    for (const IdentityId id : found) ids.push_back(id.value);
    write(out, json, on_one_line);
}

void write_json(std::ostream& out, const CameraFrame& frame, bool details) {
    Json json = {{"center", pair_of(frame.center)}, {"zoom", shortest(frame.zoom)}};
    if (details) {
        json["target_zoom"] = shortest(frame.target_zoom);
        json["half_size"] = pair_of(frame.half_size);
        json["space"] = frame.space.value;
        json["anchors"] = frame.anchors;
    }
    write(out, json, on_one_line);
}

}  // namespace purview::cli
