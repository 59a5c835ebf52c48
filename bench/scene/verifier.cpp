#include "bench/scene/verifier.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "bench/scene/sampling.hpp"

namespace purview::bench {
namespace {

std::set<PlayerId> draw_sample(const Scene& scene, const Simulation& simulation) {
    constexpr std::uint64_t distances_a_tick = 16'000'000, smallest_sample = 2, largest_sample = 32;
    std::uint64_t own = 0, lenders = 1;
    for (const Population& population : scene.populations) own += population.anchor ? population.per_player : 0;
    for (const Groups& groups : scene.groups) {
        if (groups.share_vision) lenders += portion(scene.players / scene.spaces, groups.share) / groups.count;
    }
    // A pair in range is tested against each triangle.
    const std::uint64_t effort = scene.level ? 1 + (scene.level->triangles() / 10) : 1;
    const std::uint64_t affordable = distances_a_tick / effort / std::max<std::uint64_t>(identity_count(scene), 1) /
                                     std::max<std::uint64_t>(own * lenders, 1);
    const std::uint64_t size =
        std::min<std::uint64_t>(std::clamp<std::uint64_t>(affordable, smallest_sample, largest_sample), scene.players);

    Random random{scene.seed};
    std::set<PlayerId> sample;
    for (std::size_t nth = 0; nth < size; ++nth)
        sample.insert(simulation.player(from_part(random, scene.players, nth, size)));
    return sample;
}

PlayerDelta delta_of(const Report& report, PlayerId player) {
    const auto found = std::ranges::find(report, player, &PlayerDelta::player);
    return found == report.end() ? PlayerDelta{} : *found;
}

PlayerDelta delta_of(const reference::Events& events, PlayerId player) {
    const auto found = std::ranges::find(events.deltas, player, &reference::Delta::player);
    return found == events.deltas.end() ? PlayerDelta{} : found->as_reported();
}

std::vector<IdentityId> answer(const reference::Reference& world, const Command& query) {
    if (const auto* sphere = std::get_if<command::WithinSphere>(&query)) return sphere->call(world);
    if (const auto* box = std::get_if<command::WithinBox>(&query)) return box->call(world);
    if (const auto* nearest = std::get_if<command::Nearest>(&query)) return nearest->call(world);
    return std::get<command::Reach>(query).call(world);
}

void check_order(const Report& report, const std::string& when) {
    const auto early = std::ranges::adjacent_find(report, std::greater_equal{}, &PlayerDelta::player);
    if (early == report.end()) return;
    throw WrongDeltas{"wrong order " + when + ": player " + std::to_string(std::next(early)->player.value) +
                      " comes after player " + std::to_string(early->player.value)};
}

struct Fault {
    std::string text;
    /// Those that stand where the lists part.
    std::vector<IdentityId> suspects{};
};

IdentityId id_of(IdentityId id) { return id; }
IdentityId id_of(TierChange change) { return change.id; }
IdentityId id_of(const ParentChange& change) { return change.object; }
IdentityId id_of(const Update& update) { return update.id; }
std::string spelled(IdentityId id) { return std::to_string(id.value); }
std::string spelled(TierChange change) { return spelled(change.id) + " at tier " + std::to_string(change.tier); }
std::string spelled(const Update& update) { return spelled(update.id) + " since " + std::to_string(update.since); }
std::string spelled(const ParentChange& change) {
    return spelled(change.object) + " under " + (change.parent ? spelled(*change.parent) : "none");
}

template <class Entry>
std::optional<Fault> difference(const std::string& list, std::span<const Entry> expected,
                                std::span<const Entry> actual) {
    const auto index = static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
    if (index == expected.size() && index == actual.size()) return std::nullopt;
    Fault fault{list + "[" + std::to_string(index) + "]"};
    for (const auto& [verb, entries] : {std::pair{" is ", actual}, std::pair{" and should be ", expected}}) {
        fault.text += verb + (index < entries.size() ? spelled(entries[index]) : "nothing");
        if (index < entries.size() && std::ranges::count(fault.suspects, id_of(entries[index])) == 0)
            fault.suspects.push_back(id_of(entries[index]));
    }
    return fault;
}

std::optional<Fault> difference(const PlayerDelta& expected, const PlayerDelta& actual) {
    if (auto fault = difference("exited", expected.exited, actual.exited)) return fault;
    if (auto fault = difference("entered", expected.entered, actual.entered)) return fault;
    if (auto fault = difference("tiers", expected.tiers, actual.tiers)) return fault;
    if (auto fault = difference("appeared", expected.appeared, actual.appeared)) return fault;
    if (auto fault = difference("vanished", expected.vanished, actual.vanished)) return fault;
    if (auto fault = difference("reparented", expected.reparented, actual.reparented)) return fault;
    if (auto fault = difference("updates", expected.updates, actual.updates)) return fault;
    if (expected.despawned_count == actual.despawned_count) return std::nullopt;
    return Fault{"despawned is " + std::to_string(actual.despawned_count) + " and should be " +
                 std::to_string(expected.despawned_count)};
}

std::string explained(Fault fault, PlayerId player, const Engine& engine) {
    for (const IdentityId id : fault.suspects) {
        const Result<Explanation> explanation = engine.explain(player, id);
        if (explanation.ok()) fault.text += " [" + explanation.value().sentence + "]";
    }
    return fault.text;
}

}  // namespace

Verifier::Verifier(const Scene& scene, const Simulation& simulation)
    : sample_{draw_sample(scene, simulation)}, reference_{sample_}, samples_all_{sample_.size() == scene.players} {}

void Verifier::apply(const Step& step) {
    for (const Command& change : step.changes) reference_.apply(change);
    reference_.set_positions(step.moved, step.positions).check();
}

reference::Events Verifier::expect(const Command* evaluation) {
    if (evaluation == nullptr) return reference_.tick();
    if (const auto* trees = std::get_if<command::Evaluate>(evaluation)) return trees->call(reference_);
    const PlayerId player = std::get<command::EvaluatePlayer>(*evaluation).player;
    return sample_.contains(player) ? reference_.evaluate_player(player) : reference::Events{};
}

void Verifier::check(const Report& report, const Command* evaluation, const Engine& engine) {
    const bool is_tick = evaluation == nullptr;
    const std::string when = (is_tick ? "on tick " : "in an evaluation before tick ") + std::to_string(ticks_ + 1);
    ticks_ += is_tick ? 1 : 0;
    const reference::Events expected = expect(evaluation);
    for (const PlayerId player : sample_) {
        if (const auto fault = difference(delta_of(expected, player), delta_of(report, player))) {
            throw WrongDeltas{"wrong delta " + when + " for player " + std::to_string(player.value) + ": " +
                              explained(*fault, player, engine)};
        }
    }
    check_order(report, when);
    check_waking(expected, report, when);
}

void Verifier::check_queries(const Step& step, std::span<const std::vector<IdentityId>> found) const {
    constexpr std::size_t objects_a_tick = 1'000'000;
    const std::size_t stride = step.queries.size() * reference_.object_count() / objects_a_tick + 1;
    for (std::size_t nth = 0; nth < step.queries.size(); ++nth) {
        const Query& query = step.queries[nth];
        if (nth % stride != 0 && step.queries[nth - 1].kind == query.kind) continue;
        const std::string name{query_names.at(static_cast<std::size_t>(query.kind))};
        if (const auto fault = difference<IdentityId>(name, answer(reference_, query.as_command()), found[nth])) {
            throw WrongDeltas{"wrong query from object " + spelled(query.object) + " before tick " +
                              std::to_string(ticks_) + ": " + fault->text};
        }
    }
}

/// Players outside the sample wake identities too. So of a sample, all that can be asked is that what it sees is awake.
void Verifier::check_waking(const reference::Events& expected, const Report& actual, const std::string& when) {
    const auto fail = [&](const std::string& cause) { throw WrongDeltas{"wrong waking " + when + ": " + cause}; };
    if (samples_all_) {
        if (const auto fault = difference<IdentityId>("woke", expected.woke, actual.woke())) fail(fault->text);
        if (const auto fault = difference<IdentityId>("slept", expected.slept, actual.slept())) fail(fault->text);
        return;
    }
    if (!reference_.report_options().waking) return;
    awake_.insert(actual.woke().begin(), actual.woke().end());
    for (const IdentityId id : actual.slept()) awake_.erase(id);
    for (const PlayerId player : sample_) {
        if (!reference_.contains(player)) continue;
        for (const IdentityId id : reference_.visible(player)) {
            if (!awake_.contains(id)) fail(spelled(id) + " is asleep, and a player sees it");
        }
    }
}

}  // namespace purview::bench
