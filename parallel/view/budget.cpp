// The entry budget: takes back the entries that do not fit.
#include <algorithm>
#include <functional>
#include <tuple>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

class Budget {
public:
    explicit Budget(Workbench& bench)
        : bench_{bench},
          world_{bench.machine.world},
          hierarchy_{world_.hierarchy()},
          objects_{bench.events->entered.get_allocator()} {}

    void spend(std::uint32_t budget) {
        list_appearing();
        for (Object& object : objects_) {
            if (is_free(object.head)) admit_with_ancestors(object);
        }
        admit_nearest(budget);
        std::erase_if(bench_.events->entered, [&](Slot slot) {
            const Object* const object = find(hierarchy_.head(slot));
            if (object == nullptr || object->admitted) return false;
            hold_back(slot);
            return true;
        });
    }

private:
    struct Object {
        Slot head = none;
        bool admitted = false;
    };
    struct Bid {
        float squared_distance = 0;
        IdentityId id;
        Object* object = nullptr;
        bool operator>(const Bid& other) const {
            return std::tie(squared_distance, id) > std::tie(other.squared_distance, other.id);
        }
    };

    void list_appearing() {
        Events& events = *bench_.events;
        std::ranges::sort(events.entered);
        std::ranges::sort(events.exited);
        for (const Slot slot : events.entered) {
            const Slot head = hierarchy_.head(slot);
            bool was_seen = false;
            hierarchy_.for_each_component(head, [&](Slot fellow) {
                if (fellow == slot) return;
                was_seen = was_seen || (bench_.sees(fellow) ? !std::ranges::binary_search(events.entered, fellow)
                                                            : std::ranges::binary_search(events.exited, fellow));
            });
            if (!was_seen) objects_.push_back({head});
        }
        if (!std::ranges::is_sorted(objects_, {}, &Object::head)) std::ranges::sort(objects_, {}, &Object::head);
        const auto repeats = std::ranges::unique(objects_, {}, &Object::head);
        objects_.erase(repeats.begin(), repeats.end());
    }

    /// Null unless the object appears.
    Object* find(Slot head) {
        const auto found = std::ranges::lower_bound(objects_, head, {}, &Object::head);
        return found != objects_.end() && found->head == head ? &*found : nullptr;
    }

    // Holding back the new parent of something seen would make that exit.
    bool is_free(Slot head) {
        bool free = false;
        hierarchy_.for_each_component(head, [&](Slot slot) {
            const Tie tie = world_.ties().between(slot, bench_.player());
            free = free || ((tie.counts_as_whitelisted() || tie.is(Role::owner)) && bench_.sees(slot));
        });
        hierarchy_.for_each_child(
            head, [&](Slot child) { free = free || (bench_.sees_object(child) && find(child) == nullptr); });
        return free;
    }

    void admit_with_ancestors(Object& first) {
        for (Object* object = &first; object != nullptr && !object->admitted;
             object = find(hierarchy_.parent(object->head)))
            object->admitted = true;
    }

    Bid bid_of(Object& object) const {
        Bid bid{infinity, world_.identity_ids()[object.head], &object};
        const Vec3 position = bench_.machine.pages.position(object.head);
        bench_.viewer.for_each_vantage([&](const Vantage& vantage) {
            if (const AnchorSet* anchors = vantage.in(world_.traits(object.head).space)) {
                bid.squared_distance = std::min(bid.squared_distance, anchors->squared_distance_to(position));
            }
        });
        return bid;
    }

    void admit_nearest(std::uint32_t budget) {
        Vector<Bid> bids{objects_.get_allocator()};
        for (Object& object : objects_) {
            const Slot above = hierarchy_.parent(object.head);
            const Object* const parent = above == none ? nullptr : find(above);
            if (!object.admitted && (parent == nullptr || parent->admitted)) bids.push_back(bid_of(object));
        }
        std::make_heap(bids.begin(), bids.end(), std::greater{});
        for (; budget > 0 && !bids.empty(); --budget) {
            std::pop_heap(bids.begin(), bids.end(), std::greater{});
            Object& nearest = *bids.back().object;
            bids.pop_back();
            nearest.admitted = true;
            hierarchy_.for_each_child(nearest.head, [&](Slot child) {
                if (Object* const waiting = find(child)) {
                    bids.push_back(bid_of(*waiting));
                    std::push_heap(bids.begin(), bids.end(), std::greater{});
                }
            });
        }
    }

    // The next sweep finds again what is plain and still passes by position. The rest must be named.
    void hold_back(Slot slot) {
        const Place place = bench_.machine.pages.place(slot);
        const Page& page = bench_.machine.pages[page_of(place)];
        Holding& holding = *bench_.find(page_of(place));
        holding.seen &= ~bit_of(place);
        holding.fixed &= ~bit_of(place);
        bench_.extras().held_back.push_back(slot);
        if (holding.covered == 0) bench_.mark_untidy(bench_.view().part_for(page));
        const bool by_group = bench_.machine.rulebook[world_.identity(slot).rule_set].reach().by_group;
        if (holding.covered == 0 || by_group || (page.kin & bit_of(place)) != 0) bench_.view().pending.push_back(slot);
    }

    Workbench& bench_;
    const World& world_;
    const Hierarchy& hierarchy_;
    /// Those that appear, in ascending head.
    Vector<Object> objects_;
};

}  // namespace

void apply_budget(Workbench& bench, std::uint32_t budget) {
    if (bench.events->entered.size() > budget) Budget{bench}.spend(budget);
}

}  // namespace purview::detail
