#include "views/sent_table.hpp"

#include <utility>

namespace purview::detail {

void SentTable::place(std::uint32_t key, std::uint32_t low) {
    std::uint32_t at = home_of(key & packed_slot_mask);
    while (buckets_[at].holding(vacant) == 0) at = after(at);
    const unsigned free = first_lane(buckets_[at].holding(vacant));
    buckets_[at].keys[free] = key;
    buckets_[at].low[free] = low;
}

void SentTable::add(Slot slot, std::uint64_t sent) {
    if (size_ >= (width - 1) * count_) fit(1);
    place(key_for(slot, sent, false), static_cast<std::uint32_t>(sent));
    ++size_;
}

// A search ends at a bucket with room, so what had spilled past the hole moves back into it.
void SentTable::erase(Row row) {
    --size_;
    bool was_full = buckets_[row / width].holding(vacant) == 0;
    buckets_[row / width].keys[row % width] = vacant;
    for (std::uint32_t at = after(row / width); was_full && at != row / width; at = after(at)) {
        Bucket& bucket = buckets_[at];
        was_full = bucket.holding(vacant) == 0;
        const auto steps_from = [&](std::uint32_t from) { return at >= from ? at - from : at + count_ - from; };
        const Mask spilled = mask_of(width, [&](unsigned nth) {
            return steps_from(home_of(bucket.keys[nth] & packed_slot_mask)) >= steps_from(row / width);
        });
        const Mask movable = spilled & ~bucket.holding(vacant);
        if (movable == 0) continue;
        const unsigned nth = first_lane(movable);
        buckets_[row / width].keys[row % width] = std::exchange(bucket.keys[nth], vacant);
        buckets_[row / width].low[row % width] = bucket.low[nth];
        row = (at * width) + nth;
    }
}

// A bucket has 6 pairs on average after this, and 5 to 7 until the next time.
void SentTable::fit(std::size_t more) {
    const std::size_t wanted = size_ + more;
    if (wanted <= std::size_t{7} * count_ && wanted + 16 >= std::size_t{5} * count_) return;
    Vector<Bucket> old(divide_up(wanted, 6), buckets_.get_allocator());
    old.swap(buckets_);
    count_ = static_cast<std::uint32_t>(buckets_.size());
    for (const Bucket& bucket : old)
        for_each_lane(bucket.holding(vacant) ^ 0xFF, [&](unsigned nth) { place(bucket.keys[nth], bucket.low[nth]); });
}

}  // namespace purview::detail
