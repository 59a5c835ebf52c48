// Which objects a budget lets in.
#include <algorithm>
#include <tuple>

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
    const Player& player = viewer.player;
    const auto [bytes, entry_bytes, exit_bytes] = player.bandwidth;
    if (!player.budget && !bytes && !entry_bytes) return {};
    std::set<const Object*> waiting = competitors(player, seen);

    std::map<const Object*, std::uint64_t> sizes;
    std::uint64_t spent = 0;
    bool has_entered = false;
    for (const Verdict& verdict : seen) {
        const Identity& identity = verdict.identity();
        if (player.view.contains(identity.id)) continue;
        (waiting.contains(identity.object) ? sizes[identity.object] : spent) += identity.traffic.spawn_bytes;
        has_entered = has_entered || !waiting.contains(identity.object);
    }

    std::map<std::tuple<std::uint32_t, float, IdentityId>, const Object*> queue;
    for (const Object* object : waiting)
        queue[{object->first().traffic.rank, squared_nearest(viewer, *object), object->id()}] = object;

    for (std::uint32_t left = player.budget.value_or(~0U); left > 0 && !queue.empty(); --left) {
        const auto next = std::ranges::find_if(queue, [&](auto& one) { return !waiting.contains(one.second->parent); });
        spent += sizes.at(next->second);
        if (has_entered && ((bytes && spent > *bytes) || (entry_bytes && spent > *entry_bytes))) break;
        has_entered = true;
        waiting.erase(next->second);
        queue.erase(next);
    }
    return waiting;
}

}  // namespace purview::reference
