#include "reference/decision.hpp"

#include <algorithm>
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

/// What the identity's lists, owner and rules say.
Reason on_its_own(const Viewer& viewer, const Subject& subject) {
    const PlayerId player = viewer.player.id;
    if (subject.whitelisted.contains(player)) return Reason::whitelist;
    if (subject.blacklisted.contains(player)) return Reason::blacklist;
    if (subject.rule_set == nullptr) return Reason::no_rule_set;
    if (subject.identity->owner == player) return Reason::owner;
    return passes(viewer, subject) ? Reason::rule_passed : Reason::rules_failed;
}

Reason decide(const Viewer& viewer, const Subject& subject, const std::set<const Object*>& shown, Occasion occasion) {
    const Object* parent = subject.identity->object->parent;
    if (viewer.player.paused) return Reason::paused;
    if (parent != nullptr && !shown.contains(parent)) return Reason::parent_hidden;
    if (const Reason reason = on_its_own(viewer, subject); reason != Reason::rules_failed) return reason;
    const auto qualifies = [&](const Subject& other) { return reveals(on_its_own(viewer, other)); };
    if (std::ranges::any_of(subject.needed_by, qualifies)) return Reason::linked;
    return lingers(viewer, subject, occasion) ? Reason::lingering : Reason::rules_failed;
}

void apply_caps(const Viewer& viewer, std::vector<Verdict>& verdicts, Occasion occasion) {
    const std::set<const Object*> left_out = over_cap(viewer, verdicts, occasion);
    if (left_out.empty()) return;
    // What waits for the budget has won its place, and an explanation says so.
    const auto waits = [&](IdentityId id) {
        return occasion == Occasion::explanation && viewer.player.held_back.contains(id);
    };
    for (Verdict& verdict : verdicts) {
        const Identity& identity = verdict.identity();
        const Object* root = identity.object->ancestry().back();
        if (!left_out.contains(root)) continue;
        if (identity.object != root) {
            if (!waits(root->id())) verdict.reason = Reason::parent_hidden;
        } else if (reveals(verdict.reason) && !waits(identity.id)) {
            verdict.reason = Reason::over_cap;
        }
    }
}

}  // namespace

unsigned tier_of(const Viewer& viewer, const Subject& subject) {
    const Identity& identity = *subject.identity;
    if (subject.rule_set == nullptr || identity.owner == viewer.player.id) return 0;
    const RuleSet& rule_set = *subject.rule_set;
    const Sighting* last = subject.precedent(viewer.player);
    const float scale = rule_set.scale_tiers ? subject.range_scale : 1;
    unsigned index = 0;
    for (const Tier& level : rule_set.tiers) {
        const float range = last != nullptr && last->tier <= index ? level.distance + level.dead_zone : level.distance;
        if (std::sqrt(squared_nearest(viewer, *identity.object, rule_set.own_tiers)) <= range * scale) break;
        ++index;
    }
    return index;
}

std::vector<Verdict> decide(const Viewer& viewer, const std::vector<Subject>& subjects, Occasion occasion) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(subjects.size());
    std::set<const Object*> shown;
    for (const Subject& subject : subjects) {
        verdicts.push_back({&subject, decide(viewer, subject, shown, occasion)});
        if (reveals(verdicts.back().reason)) shown.insert(subject.identity->object);
    }
    apply_caps(viewer, verdicts, occasion);
    return verdicts;
}

bool reveals(Reason reason) {
    using enum Reason;
    return reason == whitelist || reason == no_rule_set || reason == owner || reason == rule_passed ||
           reason == linked || reason == lingering;
}

Sighting sighting(const Viewer& viewer, const Verdict& verdict, Occasion occasion) {
    Sighting now{.tier = tier_of(viewer, *verdict.subject)};
    if (verdict.reason == Reason::lingering) {
        now.failed = failures_if_failing(*viewer.player.last_told(verdict.identity()), occasion);
    }
    return now;
}

}  // namespace purview::reference
