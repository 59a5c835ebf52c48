#include "views/observers.hpp"

#include <algorithm>
#include <memory>

namespace purview::detail {

void Observers::note_pair(Slot slot, PlayerSlot player) {
    Vector<PlayerSlot>& players = paired_.edit(slot);
    if (players.empty()) paired_slots_.push_back(slot);
    players.push_back(player);
}

std::span<const Observers::Holder> Observers::holders_of(PageId page) {
    Cached<Holder>& cached = holders_.edit(page);
    if (cached.generation == generation_) return {cached.items, cached.size};
    const SmallList<PlayerSlot>& players = index_.pages.details(page).holders;
    // In passes, so that the cache misses of each overlap.
    for (const PlayerSlot player : players) prefetch(&views_.view(player));
    for (const PlayerSlot player : players) {
        const std::span<const PageView> pages = views_.view(player).pages;
        prefetch_range(pages.data(), std::min(pages.size_bytes(), 8 * cache_line));
    }
    Holder* const holders = memory_.array<Holder>(players.size()).data();
    std::uint32_t count = 0;
    for (const PlayerSlot player : players) {
        const PageView& view = *views_.view(player).find(page, index_.pages[page].spatial);
        std::construct_at(holders + count++,
                          Holder{world_.player_ids()[player], view.seen, view.column(&Columns::split), player});
    }
    std::ranges::sort(holders, holders + count, {}, &Holder::id);
    cached = {holders, count, generation_};
    return {holders, count};
}

std::span<const PlayerId> Observers::read(Slot slot) {
    const std::lock_guard lock{mutex_};
    if (const Cached<PlayerId> cached = found_.get(slot); cached.generation == generation_)
        return {cached.items, cached.size};
    is_used_ = true;
    const Place place = index_.lanes.place_of(slot);
    const std::span<const Holder> holders = place == none ? std::span<const Holder>{} : holders_of(page_of(place));
    const std::span<const PlayerSlot> paired = paired_[slot];
    const std::span<PlayerId> room = memory_.array<PlayerId>(holders.size() + paired.size());
    auto end = room.begin();
    for (const Holder& holder : holders) {
        const bool may_have_pair = !paired.empty() || (holder.split & bit_of(place)) != 0;
        const Pair* const pair = may_have_pair ? views_.view(holder.player).pair(slot) : nullptr;
        *end = holder.id;
        end += (pair != nullptr ? pair->state.seen : (holder.seen & bit_of(place)) != 0) ? 1 : 0;
    }
    for (const PlayerSlot player : paired) {
        const Pair* const pair = views_.view(player).pair(slot);
        if (pair != nullptr && pair->state.seen) *end++ = world_.player_ids()[player];
    }
    if (!paired.empty()) {
        std::sort(room.begin(), end);
        end = std::unique(room.begin(), end);
    }
    found_.edit(slot) = {room.data(), static_cast<std::uint32_t>(end - room.begin()), generation_};
    return {room.begin(), end};
}

void Observers::forget() {
    if (!std::exchange(is_used_, false)) return;
    memory_.reset();
    if (++generation_ != 0) return;
    found_.clear();
    holders_.clear();
    generation_ = 1;
}

void Observers::end_tick() {
    forget();
    for (const Slot slot : paired_slots_) paired_.erase(slot);
    clear_and_trim(paired_slots_);
}

}  // namespace purview::detail
