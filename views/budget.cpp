// The entry budget. It visits pages by how near their boxes are, and stops when it is spent, so a long backlog costs
// little more than a short one. Ranks and sizes are known only of identities, so with those, all that waits bids.
#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include "core/listings.hpp"
#include "views/backlog.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

class Budget {
public:
    Budget(ViewUpdate& update, std::optional<std::uint32_t> bytes)
        : update_{update},
          world_{update.inputs.world},
          hierarchy_{world_.hierarchy()},
          index_{update.inputs.index},
          views_{update.view().pages},
          memory_{buffer_.data(), buffer_.size(), &update.pool},
          bids_{&memory_},
          blocked_{&memory_},
          nearness_{update.inputs, update.sight.viewer},
          backlog_{update, nearness_, memory_},
          bytes_{bytes},
          has_ranks_{world_.has_ranks()} {}

    void spend(std::uint32_t budget) {
        bids_.reserve(buffer_.size() / 8 / sizeof(Bid));
        for (PageWork& work : update_.works) {
            work.admitted = 0;
            update_.for_each_pair(work, work.by_identity, [](Slot /*slot*/, Pair& pair, unsigned /*lane*/) {
                pair.next.seen = pair.next.wanted && pair.state.seen;
            });
        }
        for (const PageWork& work : update_.works)
            for_each_lane(work.by_identity, [&](unsigned lane) { bid_for_objects(*work.page, lane); });
        admit_free();
        if (bytes_) count_free_bytes();
        if (bytes_ || has_ranks_) {
            for (std::uint32_t at = 0; at < views_.size(); ++at) {
                if (waiting_in(at) != 0) bid_for_lanes(at);
            }
        } else {
            budget -= admit_nearest(budget);
            if (has_rest_) push({floor_});
        }
        while (budget > 0 && !is_full_ && !bids_.empty()) budget -= take(pop(), budget);
        update_.is_unfinished = update_.is_unfinished || is_full_ || !bids_.empty() || !blocked_.empty();
    }

private:
    struct Bid {
        float squared_distance = 0;
        /// `none` for a page, or for all that have not bid yet. It comes before all that are as near.
        Slot slot = none;
        /// For a page or a whole lane, its index in the view and its lane. `none` for the object of `slot`.
        std::uint32_t at = none;
        unsigned lane = 0;
        /// Of its object's first identity.
        std::uint32_t rank = 0;
    };

    [[nodiscard]] auto later() const {
        return [this](const Bid& a, const Bid& b) {
            if (a.rank != b.rank) return a.rank > b.rank;
            if (a.squared_distance != b.squared_distance) return a.squared_distance > b.squared_distance;
            if (a.slot == none || b.slot == none) return a.slot != none;
            return world_.identity_ids()[hierarchy_.head(a.slot)] > world_.identity_ids()[hierarchy_.head(b.slot)];
        };
    }
    void push(const Bid& bid) {
        bids_.push_back(bid);
        if (has_ranks_) bids_.back().rank = world_.traffic(hierarchy_.head(bid.slot)).rank;
        std::ranges::push_heap(bids_, later());
    }
    Bid pop() {
        std::ranges::pop_heap(bids_, later());
        const Bid nearest = bids_.back();
        bids_.pop_back();
        return nearest;
    }

    Mask waiting_in(std::uint32_t at) {
        const PageWork* const work = update_.find_work(views_[at]);
        return (work != nullptr ? work->wanted & ~work->admitted : views_[at].wanted) & ~views_[at].seen;
    }
    PageWork& work_at(std::uint32_t at) {
        const bool is_new = views_[at].work == 0;
        PageWork& work = update_.work(at);
        if (is_new) work.admitted = 0;
        return work;
    }

    /// Admits at once what is nearest and needs no look at other lanes, and bids for what comes next. Returns how many
    /// objects that let in.
    std::uint32_t admit_nearest(std::uint32_t budget) {
        for (std::uint32_t at = 0; at < views_.size(); ++at) backlog_.add(at, waiting_in(at));
        const Backlog::Cut cut = backlog_.cut(budget, bids_.empty() ? infinity : bids_.front().squared_distance);
        for (const Backlog::Waiting& page : backlog_.pages()) {
            if (page.admitted != 0) work_at(page.at).admitted |= page.admitted;
        }
        for (const Backlog::Lane& lane : cut.next) {
            const std::uint32_t at = backlog_.pages()[page_of(lane.place)].at;
            push({lane.square, index_.pages[views_[at].page].slot(lane_of(lane.place)), at, lane_of(lane.place)});
        }
        floor_ = cut.floor;
        has_rest_ = cut.has_rest;
        return cut.objects;
    }

    void bid_for_pages() {
        for (const Backlog::Waiting& waiting : backlog_.pages()) {
            const Page& page = index_.pages[views_[waiting.at].page];
            if (waiting_in(waiting.at) != 0) push({nearness_.squared_distance(page, page.box), none, waiting.at});
        }
    }

    void bid_for_lanes(std::uint32_t at) {
        const Page& page = index_.pages[views_[at].page];
        const Mask waiting = waiting_in(at);
        LaneValues squares;
        nearness_.measure(page, waiting, squares);
        for_each_lane(waiting, [&](unsigned lane) {
            if (squares[lane] >= floor_) push({squares[lane], page.slot(lane), at, lane});
        });
    }

    /// Of a lane that is decided by identity.
    void bid_for_objects(const Page& page, unsigned lane) {
        const float distance = nearness_.squared_distance(page, box_at(page.position(lane)));
        page.for_each_member(lane, [&](Slot slot) {
            if (const PairState& next = update_.view().pair(slot)->next; next.wanted && !next.seen)
                push({distance, slot});
        });
    }

    void split(std::uint32_t at, unsigned lane) {
        PageWork& work = work_at(at);
        update_.split(work, lane);
        bid_for_objects(*work.page, lane);
    }

    /// Lets in all that is wanted of an object. Returns whether anything waited.
    bool admit(Slot head) {
        bool waited = false;
        hierarchy_.for_each_component(head, [&](Slot slot) {
            const PairState next = update_.next_of(slot);
            if (!next.wanted || next.seen) return;
            waited = true;
            const Place place = index_.lanes.place_of(slot);
            const std::uint32_t at = update_.find(page_of(place));
            const Bundle* const bundle = index_.pages[page_of(place)].bundle(lane_of(place));
            if (bundle != nullptr && bundle->objects() > 1 && (work_at(at).by_identity & bit_of(place)) == 0)
                split(at, lane_of(place));
            if (PageWork& work = work_at(at); (work.by_identity & bit_of(place)) != 0) {
                update_.view().pair(slot)->next.seen = true;
            } else {
                work.admitted |= bit_of(place);
            }
        });
        return waited;
    }

    // Holding back the parent of something seen would make that exit.
    void admit_with_ancestors(Slot head) {
        admit(head);
        for (head = hierarchy_.parent(head); head != none && admit(head);) head = hierarchy_.parent(head);
    }

    /// Whether the player owns the identity, is whitelisted on it, or had some of its object.
    bool is_free(Slot slot) {
        const bool is_kept =
            hierarchy_.any_component(hierarchy_.head(slot), [&](Slot each) { return update_.state_of(each).seen; });
        return is_kept || world_.identity(slot).owner == update_.player() ||
               listing_of(world_, slot, update_.player()) == Listing::whitelisted;
    }

    void admit_free() {
        // By index, because admitting may add work.
        for (std::size_t index = 0, count = update_.works.size(); index < count; ++index) {
            const PageWork work = update_.works[index];
            const PageView& view = views_[work.at];
            const Mask entering = work.wanted & ~view.seen;
            const Mask alone = ~(work.page->with(Trait::child) | work.page->with(Trait::shared));
            const Mask shown = view.column(&Columns::shown);
            update_.works[index].admitted |= entering & shown & alone;
            const Mask named = (shown & ~alone) | (view.column(&Columns::uneven) & ~shown);
            const Mask newly_shared = work.page->with(Trait::shared) & ~view.wanted;
            for_each_lane((entering & (named | newly_shared)) | work.by_identity, [&](unsigned lane) {
                work.page->for_each_member(lane, [&](Slot slot) {
                    if (update_.next_of(slot).wanted && is_free(slot)) admit_with_ancestors(hierarchy_.head(slot));
                });
            });
        }
        Slot last_parent = none;
        for (const Dependent& child : update_.dependents) {
            const PageWork& work = update_.works[child.work];
            const bool stays = child.pair == nullptr && has_lane(work.wanted & views_[work.at].seen, child.lane);
            if (stays && std::exchange(last_parent, child.parent) != child.parent) admit_with_ancestors(child.parent);
        }
    }

    void count_free_bytes() {
        const auto count = [&](Slot slot) {
            spent_ += world_.traffic(slot).spawn_bytes;
            has_entered_ = true;
        };
        for (const PageWork& work : update_.works) {
            for_each_lane(work.wanted & work.admitted & ~views_[work.at].seen,
                          [&](unsigned lane) { work.page->for_each_member(lane, count); });
            update_.for_each_pair(work, work.by_identity, [&](Slot slot, const Pair& pair, unsigned /*lane*/) {
                if (pair.next.seen && !pair.state.seen) count(slot);
            });
        }
    }

    /// Takes the bytes for what waits of an object. If they do not fit, admission is over.
    bool pay_for(Slot head) {
        std::optional<std::uint64_t> size;
        hierarchy_.for_each_component(head, [&](Slot slot) {
            if (const PairState next = update_.next_of(slot); next.wanted && !next.seen)
                size = size.value_or(0) + world_.traffic(slot).spawn_bytes;
        });
        if (!size) return false;
        spent_ += *size;
        is_full_ = std::exchange(has_entered_, true) && spent_ > bytes_;
        return !is_full_;
    }

    bool is_waiting(Slot head) {
        return !hierarchy_.any_component(head, [&](Slot slot) { return update_.next_of(slot).seen; });
    }

    /// Returns how many objects that let in.
    std::uint32_t take(const Bid& bid, std::uint32_t budget) {
        if (bid.slot == none) {
            bid.at == none ? bid_for_pages() : bid_for_lanes(bid.at);
            return 0;
        }
        if (bid.at != none) {
            if (!has_lane(waiting_in(bid.at), bid.lane)) return 0;
            const Page& page = index_.pages[views_[bid.at].page];
            const std::uint32_t objects = page.objects(bid.lane);
            // Its gear is as near, and so comes next unless something else is too.
            const bool is_clear =
                objects == 1 ||
                (!bytes_ && !has_ranks_ && (bids_.empty() || bids_.front().squared_distance > bid.squared_distance));
            if (objects <= budget && is_clear && blocked_.empty() &&
                !has_lane(page.with(Trait::child) | page.with(Trait::shared), bid.lane)) {
                if (bytes_ && !pay_for(bid.slot)) return 0;
                work_at(bid.at).admitted |= bit_of(bid.lane);
                return objects;
            }
        }
        const Slot head = hierarchy_.head(bid.slot);
        if (const Slot parent = hierarchy_.parent(head); parent != none && is_waiting(parent)) {
            blocked_.emplace(parent, bid);
            return 0;
        }
        if ((bytes_ && !pay_for(head)) || !admit(head)) return 0;
        const auto [first, last] = blocked_.equal_range(head);
        std::for_each(first, last, [&](const auto& child) { push(child.second); });
        blocked_.erase(first, last);
        return 1;
    }

    ViewUpdate& update_;
    const World& world_;
    const Hierarchy& hierarchy_;
    const Index& index_;
    Vector<PageView>& views_;
    std::array<std::byte, 32'768> buffer_;
    std::pmr::monotonic_buffer_resource memory_;
    /// A heap, with the nearest on top.
    Vector<Bid> bids_;
    /// By parent, those that came up while it was waiting.
    std::pmr::unordered_multimap<Slot, Bid> blocked_;
    Nearness nearness_;
    Backlog backlog_;
    /// Whether some whole lanes have not bid yet. They are the ones whose squares are not below `floor_`.
    bool has_rest_ = false;
    float floor_ = 0;
    /// What entries may take, and have.
    std::optional<std::uint64_t> bytes_;
    std::uint64_t spent_ = 0;
    bool has_ranks_, has_entered_ = false, is_full_ = false;
};

/// Whether all that is wanted can enter, in which case it has been admitted.
bool admit_all(ViewUpdate& update, std::uint32_t budget) {
    const Vector<PageView>& views = update.view().pages;
    std::size_t objects = 0;
    for (std::uint32_t at = 0; at < views.size() && objects <= budget; ++at) {
        if (views[at].work == 0 && views[at].wanted == views[at].seen) continue;
        const PageWork* const work = update.find_work(views[at]);
        const Page& page = update.inputs.index.pages[views[at].page];
        const Mask waiting = (work != nullptr ? work->wanted : views[at].wanted) & ~views[at].seen;
        const Mask lanes = waiting | (work != nullptr ? work->by_identity : 0);
        objects += count_of(lanes);
        if (objects > budget || !page.has_any(set_of(Trait::bundle))) continue;
        for_each_lane(lanes, [&](unsigned lane) { objects += page.objects(lane) - 1; });
    }
    if (objects > budget) return false;
    for (std::uint32_t at = 0; at < views.size(); ++at) {
        if (views[at].wanted != views[at].seen) update.work(at);
    }
    return true;
}

}  // namespace

void apply_budget(ViewUpdate& update, const PlayerSettings& settings) {
    const std::uint32_t objects = settings.budget.value_or(none);
    const std::optional<std::uint32_t> bytes = entry_room(settings.bandwidth);
    // Bytes are of no account only if nothing waits.
    if (!admit_all(update, bytes ? 0 : objects)) Budget{update, bytes}.spend(objects);
}

}  // namespace purview::detail
