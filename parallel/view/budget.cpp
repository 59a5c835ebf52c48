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
          objects_{bench.events->entered.get_allocator()},
          bids_{objects_.get_allocator()} {}

    void spend(std::uint32_t budget) {
        bid_for_loners();
        list_appearing();
        for (Object& object : objects_) {
            if (is_free(object.head)) admit_with_ancestors(object);
        }
        bid_for_objects();
        admit_nearest(budget);
        std::erase_if(bench_.events->entered, [&](Slot slot) {
            const Object* const object = find(hierarchy_.head(slot));
            if (object == nullptr || object->admitted) return false;
            hold_back(slot);
            return true;
        });
        for (const Bid& bid : bids_) {
            if (bid.object == nullptr) hold_back(bid.head);
        }
    }

private:
    struct Object {
        Slot head = none;
        bool admitted = false;
    };
    struct Bid {
        float squared_distance = 0;
        Slot head = none;
        IdentityId id;
        /// Null for a loner.
        Object* object = nullptr;
        bool operator>(const Bid& other) const {
            return std::tie(squared_distance, id) > std::tie(other.squared_distance, other.id);
        }
    };

    // Most objects are one identity without relatives. These leave `entered`, and need no entry in `objects_`.
    void bid_for_loners() {
        const Pages& pages = bench_.machine.pages;
        bids_.reserve(bench_.events->entered.size());
        std::erase_if(bench_.events->entered, [&](Slot slot) {
            const Place place = pages.place(slot);
            const Mask special = pages[page_of(place)].kin | bench_.find(page_of(place))->fixed;
            if ((special & bit_of(place)) != 0 || pages.home(slot).moves_with_others()) return false;
            if (world_.ties().between(slot, bench_.player()).is(Role::owner)) return false;
            bids_.push_back(bid_of(slot, nullptr));
            return true;
        });
    }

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

    Bid bid_of(Slot head, Object* object) const {
        Bid bid{infinity, head, world_.identity_ids()[head], object};
        const Vec3 position = bench_.machine.pages.position(head);
        bench_.viewer.for_each_anchor_set(world_.traits(head).space, [&](const AnchorSet& anchors) {
            bid.squared_distance = std::min(bid.squared_distance, anchors.squared_distance_to(position));
        });
        return bid;
    }

    void bid_for_objects() {
        for (Object& object : objects_) {
            const Object* const parent = find(hierarchy_.parent(object.head));
            if (!object.admitted && (parent == nullptr || parent->admitted))
                bids_.push_back(bid_of(object.head, &object));
        }
    }

    void admit_nearest(std::uint32_t budget) {
        std::make_heap(bids_.begin(), bids_.end(), std::greater{});
        for (; budget > 0 && !bids_.empty(); --budget) {
            std::pop_heap(bids_.begin(), bids_.end(), std::greater{});
            const Bid nearest = bids_.back();
            bids_.pop_back();
            if (nearest.object == nullptr) {
                bench_.events->entered.push_back(nearest.head);
                continue;
            }
            nearest.object->admitted = true;
            hierarchy_.for_each_child(nearest.head, [&](Slot child) {
                if (Object* const waiting = find(child)) {
                    bids_.push_back(bid_of(child, waiting));
                    std::push_heap(bids_.begin(), bids_.end(), std::greater{});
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
        if (holding.covered == 0) bench_.mark_untidy(holding);
        const bool by_group = bench_.machine.rulebook[world_.identity(slot).rule_set].footprint().by_group;
        if (holding.covered == 0 || by_group || (page.kin & bit_of(place)) != 0) bench_.view().pending.push_back(slot);
    }

    Workbench& bench_;
    const World& world_;
    const Hierarchy& hierarchy_;
    /// Those that appear, but for the loners, in ascending head.
    Vector<Object> objects_;
    Vector<Bid> bids_;
};

}  // namespace

void apply_budget(Workbench& bench, std::uint32_t budget) {
    if (bench.events->entered.size() > budget) Budget{bench}.spend(budget);
}

}  // namespace purview::detail
