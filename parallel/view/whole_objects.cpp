// Which objects appeared and vanished, from the events of their identities.
#include <algorithm>
#include <tuple>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

struct Event {
    Slot head = none;
    enum Kind : std::uint8_t { despawned, exited, entered } kind = despawned;
    std::uint32_t despawn_rank = 0;
    friend auto operator<=>(const Event&, const Event&) = default;
};

std::size_t count_seen(Workbench& bench, Slot head) {
    std::size_t count = 0;
    if (!bench.machine.world.identity(head).alive()) return count;
    bench.machine.world.hierarchy().for_each_component(head, [&](Slot slot) { count += bench.sees(slot) ? 1 : 0; });
    return count;
}

}  // namespace

void find_whole_objects(Workbench& bench) {
    const World& world = bench.machine.world;
    Events& events = *bench.events;
    Vector<Event> sorted{events.entered.get_allocator()};
    for (const Slot slot : events.despawned)
        sorted.push_back({world.object_of(slot), Event::despawned, world.identity(slot).despawn_rank});
    for (const Slot slot : events.exited) sorted.push_back({world.object_of(slot), Event::exited});
    for (const Slot slot : events.entered) sorted.push_back({world.object_of(slot), Event::entered});
    std::ranges::sort(sorted);

    // Keeps the last event of each object that vanished.
    auto vanished = sorted.begin();
    for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
        last = std::find_if(first, sorted.end(), [&](const Event& event) { return event.head != first->head; });
        const std::size_t seen = count_seen(bench, first->head);
        if (first->kind == Event::entered && seen == static_cast<std::size_t>(last - first))
            events.appeared.push_back(first->head);
        if (seen == 0) *vanished++ = *(last - 1);
    }
    sorted.erase(vanished, sorted.end());

    std::ranges::sort(events.appeared, {}, [&](Slot head) { return world.sort_key(head); });
    std::ranges::sort(sorted, [&](const Event& a, const Event& b) {
        if (a.kind == Event::exited && b.kind == Event::exited) return world.sort_key(a.head) > world.sort_key(b.head);
        return std::tie(a.kind, a.despawn_rank) < std::tie(b.kind, b.despawn_rank);
    });
    for (const Event& event : sorted) events.vanished.push_back(event.head);
}

}  // namespace purview::detail
