#include "reference/decision.hpp"

#include <cmath>

#include "reference/rules.hpp"

namespace purview::reference {
namespace {

std::uint64_t failures_if_failing(const Sighting& last, Occasion occasion) {
    return last.failed + (occasion == Occasion::tick ? 1 : 0);
}

bool lingers(const Viewer& viewer, const Subject& subject, Occasion occasion) {
    const std::uint32_t linger = subject.rule_set->linger;
    if (linger == 0) return false;
    const Sighting* last = viewer.player.last_told(*subject.identity);
    if (last == nullptr || failures_if_failing(*last, occasion) > linger) return false;
    return viewer.anchors.empty() || shares_space(viewer, *subject.identity->object);
}

Reason decide(const Viewer& viewer, const Subject& subject, const std::set<const Object*>& shown, Occasion occasion) {
    const Identity& identity = *subject.identity;
    const PlayerId player = viewer.player.id;
    if (viewer.player.paused) return Reason::paused;
    if (identity.object->parent != nullptr && !shown.contains(identity.object->parent)) return Reason::parent_hidden;
    if (subject.whitelisted.contains(player)) return Reason::whitelist;
    if (subject.blacklisted.contains(player)) return Reason::blacklist;
    if (subject.rule_set == nullptr) return Reason::no_rule_set;
    if (identity.owner == player) return Reason::owner;
    if (passes(viewer, subject)) return Reason::rule_passed;
    return lingers(viewer, subject, occasion) ? Reason::lingering : Reason::rules_failed;
}

unsigned tier(const Viewer& viewer, const Subject& subject) {
    const Identity& identity = *subject.identity;
    if (subject.rule_set == nullptr || identity.owner == viewer.player.id) return 0;
    const Sighting* last = subject.precedent(viewer.player);
    unsigned index = 0;
    for (const Tier& level : subject.rule_set->tiers) {
        const float range = last != nullptr && last->tier <= index ? level.distance + level.dead_zone : level.distance;
        if (std::sqrt(squared_nearest(viewer, *identity.object)) <= range) break;
        ++index;
    }
    return index;
}

}  // namespace

std::vector<Verdict> decide(const Viewer& viewer, const std::vector<Subject>& subjects, Occasion occasion) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(subjects.size());
    std::set<const Object*> shown;
    for (const Subject& subject : subjects) {
        verdicts.push_back({&subject, decide(viewer, subject, shown, occasion)});
        if (reveals(verdicts.back().reason)) shown.insert(subject.identity->object);
    }
    return verdicts;
}

bool reveals(Reason reason) {
    using enum Reason;
    return reason == whitelist || reason == no_rule_set || reason == owner || reason == rule_passed ||
           reason == lingering;
}

Sighting sighting(const Viewer& viewer, const Verdict& verdict, Occasion occasion) {
    Sighting now{.tier = tier(viewer, *verdict.subject)};
    if (verdict.reason == Reason::lingering) {
        now.failed = failures_if_failing(*viewer.player.last_told(verdict.identity()), occasion);
    }
    return now;
}

}  // namespace purview::reference
