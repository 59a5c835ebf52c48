// Which objects a cap leaves out.
#include <algorithm>
#include <cmath>
#include <utility>

#include "reference/decision.hpp"
#include "reference/rules.hpp"

namespace purview::reference {
namespace {

/// The objects that count, by the rule set whose cap they count towards.
std::map<const RuleSet*, std::vector<const Object*>> counted(const std::vector<Verdict>& verdicts) {
    std::set<const Object*> exempt;
    std::map<const RuleSet*, std::vector<const Object*>> found;
    for (const Verdict& verdict : verdicts) {
        const Identity& identity = verdict.identity();
        const RuleSet* rule_set = verdict.subject->rule_set;
        if (!reveals(verdict.reason) || identity.object->parent != nullptr) continue;
        if (verdict.reason == Reason::owner || verdict.reason == Reason::whitelist) exempt.insert(identity.object);
        if (identity.is_first() && rule_set != nullptr && rule_set->cap) found[rule_set].push_back(identity.object);
    }
    for (auto& [rule_set, objects] : found) std::erase_if(objects, [&](auto* one) { return exempt.contains(one); });
    return found;
}

}  // namespace

std::set<const Object*> over_cap(const Viewer& viewer, const std::vector<Verdict>& verdicts, Occasion occasion) {
    const auto was_seen = [&](const Object* object) { return viewer.player.view.contains(object->id()); };
    std::set<const Object*> left_out;
    for (const auto& [rule_set, objects] : counted(verdicts)) {
        std::map<std::pair<float, IdentityId>, const Object*> ranking;
        for (const Object* object : objects) {
            const float distance = std::sqrt(squared_nearest(viewer, *object));
            ranking[{was_seen(object) ? distance - rule_set->cap->dead_zone : distance, object->id()}] = object;
        }
        std::size_t rank = 0;
        for (const auto& [key, object] : ranking) {
            if (occasion == Occasion::tick ? ++rank > rule_set->cap->count : !was_seen(object)) left_out.insert(object);
        }
    }
    return left_out;
}

}  // namespace purview::reference
