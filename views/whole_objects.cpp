// Which objects appeared, vanished or hang elsewhere, from the events of their identities.
#include <algorithm>
#include <compare>
#include <tuple>
#include <unordered_map>

#include "views/delta_writer.hpp"

namespace purview::detail {
namespace {

struct Flip {
    Slot head = none;
    enum Kind : std::uint8_t { despawned, exited, entered } kind = despawned;
    std::uint32_t despawn_rank = 0;

    friend auto operator<=>(const Flip&, const Flip&) = default;
};

std::size_t count_seen(const World& world, Slot head, const std::function<bool(Slot)>& sees) {
    std::size_t count = 0;
    if (world.identity(head).alive())
        world.hierarchy().for_each_component(head, [&](Slot slot) { count += sees(slot) ? 1 : 0; });
    return count;
}

}  // namespace

void find_new_parents(const World& world, ViewExtras& extras, Events& events, const std::function<bool(Slot)>& sees) {
    const auto has = [&](Slot head) { return head != none && count_seen(world, head, sees) > 0; };
    // Despawns come first in a delta, so one of a component can free its object before the children.
    std::pmr::unordered_map<Slot, std::uint32_t> last_exits{events.entered.get_allocator()};
    if (!extras.rehung.empty() && !events.despawned.empty()) {
        events.for_each_flip([&](Slot slot, bool /*entered*/) {
            std::uint32_t& last = last_exits[world.object_of(slot)];
            last = std::max(last, world.identity(slot).despawn_rank);
        });
    }
    const auto freed_at = [&](Slot head) {
        const auto found = last_exits.find(head);
        return found == last_exits.end() || has(head) ? none : found->second;
    };
    // Of two lives with one id, the despawned comes first.
    Vector<std::tuple<IdentityId, std::uint32_t, Slot>> changes{events.entered.get_allocator()};
    for (auto next = extras.rehung.begin(); next != extras.rehung.end();) {
        auto& [head, parents] = *next;
        const Slot parent = world.identity(head).alive() && has(parents.actual) ? parents.actual : none;
        const bool stays = parents.actual == parents.told && freed_at(parents.told) >= freed_at(head);
        if (!stays && std::exchange(parents.told, parent) != parent)
            changes.emplace_back(world.identity_ids()[head], world.identity(head).despawn_rank, parent);
        next = parents.told == parents.actual || !has(head) ? extras.rehung.erase(next) : std::next(next);
    }
    std::ranges::sort(changes);
    for (const auto& [id, rank, parent] : changes)
        events.reparented.push_back({id, parent == none ? std::nullopt : std::optional{world.identity_ids()[parent]}});
}

void find_whole_objects(const World& world, Events& events, const std::function<bool(Slot)>& sees) {
    Vector<Flip> sorted{events.entered.get_allocator()};
    events.for_each_flip([&](Slot slot, bool entered) {
        const Identity& identity = world.identity(slot);
        const Flip::Kind exit = identity.alive() ? Flip::exited : Flip::despawned;
        sorted.push_back({world.object_of(slot), entered ? Flip::entered : exit, identity.despawn_rank});
    });
    std::ranges::sort(sorted);

    // Keeps the last flip of each object that vanished.
    auto vanished = sorted.begin();
    for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
        last = std::find_if(first, sorted.end(), [&](const Flip& flip) { return flip.head != first->head; });
        const std::size_t seen = count_seen(world, first->head, sees);
        if (first->kind == Flip::entered && seen == static_cast<std::size_t>(last - first))
            events.appeared.push_back(first->head);
        if (seen == 0) *vanished++ = *(last - 1);
    }
    sorted.erase(vanished, sorted.end());

    std::ranges::sort(events.appeared, {}, [&](Slot head) { return world.sort_key(head); });
    std::ranges::sort(sorted, [&](const Flip& a, const Flip& b) {
        if (a.kind == Flip::exited && b.kind == Flip::exited) return world.sort_key(a.head) > world.sort_key(b.head);
        return std::tie(a.kind, a.despawn_rank) < std::tie(b.kind, b.despawn_rank);
    });
    for (const Flip& flip : sorted) events.vanished.push_back(flip.head);
}

}  // namespace purview::detail
