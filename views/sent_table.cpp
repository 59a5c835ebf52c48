#include "views/sent_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace purview::detail {

void SentTable::place(std::uint32_t key, std::uint32_t low) {
    std::uint32_t at = finder().home_of(packed_slot(key));
    while (buckets_[at].holding(vacant) == 0) at = finder().after(at);
    const unsigned free = first_lane(buckets_[at].holding(vacant));
    buckets_[at].words[free] = key;
    buckets_[at].words[width + free] = low;
}

void SentTable::add(Slot slot, std::uint64_t sent) {
    if (size_ >= (width - 1) * count_) fit(1);
    place(key_for(slot, sent, false), static_cast<std::uint32_t>(sent));
    ++size_;
}

// A search ends at a bucket with room, so what had spilled past the hole moves back into it.
void SentTable::erase(Row row) {
    const Finder table = finder();
    std::uint32_t* hole = row.key_;
    auto hole_at = static_cast<std::uint32_t>((reinterpret_cast<const std::byte*>(hole) - memory().data()) /
                                              std::ptrdiff_t{sizeof(Bucket)});
    bool was_full = buckets_[hole_at].holding(vacant) == 0;
    *hole = vacant;
    --size_;
    for (std::uint32_t at = table.after(hole_at); was_full && at != hole_at; at = table.after(at)) {
        Bucket& bucket = buckets_[at];
        was_full = bucket.holding(vacant) == 0;
        const auto steps_from = [&](std::uint32_t from) { return at >= from ? at - from : at + count_ - from; };
        const Mask spilled = mask_of(width, [&](unsigned nth) {
            return steps_from(table.home_of(packed_slot(bucket.words[nth]))) >= steps_from(hole_at);
        });
        const Mask movable = spilled & ~bucket.holding(vacant);
        if (movable == 0) continue;
        std::uint32_t* const moved = &bucket.words[first_lane(movable)];
        hole[0] = std::exchange(moved[0], vacant);
        hole[width] = moved[width];
        hole = moved;
        hole_at = at;
    }
}

// The pool has four sizes to each doubling, and the table fills the least that leaves a bucket 6.75 pairs on average.
void SentTable::resize_for(std::size_t pairs) {
    const std::size_t least = divide_up(4 * pairs, 27);
    Vector<Bucket> old(round_up(least, std::max<std::size_t>(std::bit_floor(least) / 4, 1)), buckets_.get_allocator());
    old.swap(buckets_);
    first_ = buckets_.data();
    count_ = static_cast<std::uint32_t>(buckets_.size());
    for (const Bucket& bucket : old) {
        for_each_lane(bucket.holding(vacant) ^ 0xFF,
                      [&](unsigned nth) { place(bucket.words[nth], bucket.words[width + nth]); });
    }
}

}  // namespace purview::detail
