// Which objects appeared, vanished or hang elsewhere, from the events of their identities.
#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "views/delta_writer.hpp"

namespace purview::detail {
namespace {

/// Of one identity, or of all that live in an object.
struct Flip {
    enum Kind : std::uint8_t { despawned, exited, entered };

    Slot head = none;
    Kind kind = despawned;
    bool is_whole = false;
    std::uint32_t despawn_rank = none;
    /// Its object's, unless it is `despawned`.
    SortKey key{};
};

// A lane knows its objects, so only the others need a look at the world.
void add_flips(const World& world, const Event& event, Flip::Kind kind, Vector<Flip>& flips) {
    if (event.is_whole && event.bundle != nullptr) {
        for (const Member& member : event.bundle->members()) {
            if (member.order == 0) flips.push_back({member.slot, kind, true, none, {member.depth, member.id}});
        }
        return;
    }
    event.for_each_slot([&](Slot slot) {
        const bool is_root = event.is_plain && event.bundle == nullptr;
        const Slot head = is_root ? slot : world.hierarchy().head(slot);
        const std::uint16_t depth = is_root ? 0 : world.hierarchy().depth(head);
        flips.push_back({head, kind, event.is_whole, none, {depth, world.identity_ids()[head]}});
    });
}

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
    Vector<Flip> flips{events.entered.get_allocator()};
    flips.reserve(events.despawned.size() + events.exited.size() + events.entered.size());
    for (const Slot slot : events.despawned)
        flips.push_back({.head = world.object_of(slot), .despawn_rank = world.identity(slot).despawn_rank});
    for (const Event& event : events.exited) add_flips(world, event, Flip::exited, flips);
    for (const Event& event : events.entered) add_flips(world, event, Flip::entered, flips);
    std::ranges::sort(flips, {}, [](const Flip& flip) { return std::tuple{flip.head, flip.kind, flip.despawn_rank}; });

    // Keeps the last flip of each object that appeared or vanished.
    auto kept = flips.begin();
    for (auto first = flips.begin(), end = first; first != flips.end(); first = end) {
        end = std::find_if(first, flips.end(), [&](const Flip& flip) { return flip.head != first->head; });
        const Flip last = *(end - 1);
        const std::size_t seen =
            last.is_whole ? std::size_t{last.kind == Flip::entered} : count_seen(world, last.head, sees);
        if (seen == 0 || (first->kind == Flip::entered && seen == static_cast<std::size_t>(end - first)))
            *kept++ = last;
    }
    flips.erase(kept, flips.end());

    std::ranges::sort(flips, [](const Flip& a, const Flip& b) {
        if (a.kind != b.kind || a.kind == Flip::despawned)
            return std::tie(a.kind, a.despawn_rank) < std::tie(b.kind, b.despawn_rank);
        return a.kind == Flip::entered ? a.key < b.key : a.key > b.key;
    });
    for (const Flip& flip : flips)
        (flip.kind == Flip::entered ? events.appeared : events.vanished).push_back(flip.head);
}

}  // namespace purview::detail
