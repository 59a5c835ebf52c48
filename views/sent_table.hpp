// For each identity that one player sees: the tick on which it was last sent, and whether an update is pending.
//
// It is a hash table by slot, so a lane that moves or splits does not concern it. A bucket is one cache line of eight
// pairs, which are compared at once, and a full bucket spills into the next.
#pragma once

#include <array>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "core/pool.hpp"
#include "purview/limits.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

inline constexpr unsigned packed_slot_bits = 25;
inline constexpr std::uint32_t packed_slot_mask = (1U << packed_slot_bits) - 1;
static_assert(limits::identities < packed_slot_mask);

class SentTable {
public:
    /// Names a pair until the next `add`, `erase` or `fit`.
    using Row = std::uint32_t;

    explicit SentTable(Pool& pool) : buckets_{&pool} {}

    [[nodiscard]] std::size_t size() const { return size_; }

    /// `none` if the player does not see it.
    [[nodiscard]] Row find(Slot slot) const {
        if (size_ == 0) return none;
        for (std::uint32_t at = home_of(slot);; at = after(at)) {
            if (const Mask found = buckets_[at].holding(slot); found != 0) [[likely]]
                return (at * width) + first_lane(found);
            if (buckets_[at].holding(vacant) != 0) return none;
        }
    }
    void prefetch(Slot slot) const { detail::prefetch(buckets_.data(), home_of(slot) * sizeof(Bucket)); }

    [[nodiscard]] bool is_pending(Row row) const { return (key(row) & pending_bit) != 0; }
    [[nodiscard]] std::uint64_t sent(Row row) const {
        return std::uint64_t{key(row) >> high_shift} << 32U | buckets_[row / width].low[row % width];
    }
    void set_pending(Row row) { buckets_[row / width].keys[row % width] |= pending_bit; }
    void set(Row row, std::uint64_t sent, bool pending) {
        buckets_[row / width].keys[row % width] = key_for(key(row) & packed_slot_mask, sent, pending);
        buckets_[row / width].low[row % width] = static_cast<std::uint32_t>(sent);
    }

    /// The slot must be new.
    void add(Slot slot, std::uint64_t sent);
    void erase(Row row);
    /// Makes room for so many more, or gives back what is spare.
    void fit(std::size_t more);

private:
    static constexpr std::uint32_t width = 8, vacant = packed_slot_mask;
    /// Above its slot, a key has this bit, and then bits 32 to 37 of the tick: 145 years at 60 ticks a second.
    static constexpr std::uint32_t pending_bit = 1U << packed_slot_bits, high_shift = packed_slot_bits + 1;

    struct alignas(cache_line) Bucket {
        Bucket() { keys.fill(vacant); }

        /// A bit for each key with this slot.
        [[nodiscard]] Mask holding(Slot slot) const {
#if defined(__SSE2__)
            const auto half = [&](std::size_t first) {
                const __m128i four = _mm_load_si128(reinterpret_cast<const __m128i*>(&keys[first]));
                return _mm_cmpeq_epi32(_mm_and_si128(four, _mm_set1_epi32(packed_slot_mask)),
                                       _mm_set1_epi32(static_cast<int>(slot)));
            };
            const __m128i both = _mm_packs_epi32(half(0), half(4));
            return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(both, _mm_setzero_si128())));
#else
            return mask_of(width, [&](unsigned at) { return (keys[at] & packed_slot_mask) == slot; });
#endif
        }

        std::array<std::uint32_t, width> keys, low{};
    };

    static std::uint32_t key_for(Slot slot, std::uint64_t sent, bool pending) {
        return slot | (pending ? pending_bit : 0) | static_cast<std::uint32_t>(sent >> 32U) << high_shift;
    }
    [[nodiscard]] std::uint32_t key(Row row) const { return buckets_[row / width].keys[row % width]; }
    [[nodiscard]] std::uint32_t home_of(Slot slot) const {
        const std::uint32_t hash = slot * 0x9E37'79B1U;
        return static_cast<std::uint32_t>(std::uint64_t{hash} * count_ >> 32U);
    }
    [[nodiscard]] std::uint32_t after(std::uint32_t at) const { return at + 1 == count_ ? 0 : at + 1; }
    void place(std::uint32_t key, std::uint32_t low);

    Vector<Bucket> buckets_;
    /// Of buckets, and of pairs.
    std::uint32_t count_ = 0, size_ = 0;
};

}  // namespace purview::detail
