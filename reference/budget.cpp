// Which objects a budget lets in.
#include <algorithm>
#include <utility>

#include "reference/decision.hpp"
#include "reference/rules.hpp"

namespace purview::reference {
namespace {

bool was_seen(const Player& player, const Object& object) {
    return std::ranges::any_of(object.identities, [&](const Identity* one) { return player.view.contains(one->id); });
}

/// The objects that would appear, and are not free.
std::set<const Object*> competitors(const Player& player, const std::vector<Verdict>& seen) {
    std::set<const Object*> objects;
    for (const Verdict& verdict : seen) objects.insert(verdict.identity().object);
    for (const Verdict& verdict : seen) {
        const Identity& identity = verdict.identity();
        if (identity.owner == player.id || verdict.reason == Reason::whitelist || was_seen(player, *identity.object)) {
            for (const Object* exempt : identity.object->ancestry()) objects.erase(exempt);
        }
    }
    return objects;
}

}  // namespace

std::set<const Object*> over_budget(const Viewer& viewer, const std::vector<Verdict>& seen) {
    if (!viewer.player.budget) return {};
    std::set<const Object*> waiting = competitors(viewer.player, seen);

    std::map<std::pair<float, IdentityId>, const Object*> queue;
    for (const Object* object : waiting) queue[{squared_nearest(viewer, *object), object->id()}] = object;

    for (std::uint32_t left = *viewer.player.budget; left > 0 && !queue.empty(); --left) {
        const auto next = std::ranges::find_if(queue, [&](auto& one) { return !waiting.contains(one.second->parent); });
        waiting.erase(next->second);
        queue.erase(next);
    }
    return waiting;
}

}  // namespace purview::reference
