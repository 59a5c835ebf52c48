// For each identity that one player sees: the tick on which it was last sent, and whether an update is pending.
//
// It is a hash table by slot, so a lane that moves or splits does not concern it. A bucket is one cache line of eight
// pairs, which are compared at once, and a full bucket spills into the next.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#if defined(__SSE2__)
#include <emmintrin.h>
#include <algorithm>
#endif

#include "core/pool.hpp"
#include "purview/limits.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

inline constexpr unsigned packed_slot_bits = 25;
inline constexpr std::uint32_t packed_slot_mask = (1U << packed_slot_bits) - 1;
static_assert(limits::identities < packed_slot_mask);
constexpr Slot packed_slot(std::uint32_t word) { return Slot{word & packed_slot_mask}; }

class SentTable {
    static constexpr std::uint32_t width = 8;
    static constexpr Slot vacant{packed_slot_mask};
    /// Above its slot, a key has this bit, and then bits 32 to 37 of the tick: 145 years at 60 ticks a second.
    static constexpr std::uint32_t pending_bit = 1U << packed_slot_bits, high_shift = packed_slot_bits + 1;

    struct alignas(cache_line) Bucket {
        Bucket() { std::fill_n(words.begin(), width, vacant); }

        /// A bit for each key with that slot.
        [[nodiscard]] Mask holding(Slot slot) const {
#if defined(__SSE2__)
            const auto half = [&](std::size_t first) {
                const __m128i four = _mm_load_si128(reinterpret_cast<const __m128i*>(&words[first]));
                return _mm_cmpeq_epi32(_mm_and_si128(four, _mm_set1_epi32(packed_slot_mask)),
                                       _mm_set1_epi32(static_cast<int>(slot)));
            };
            const __m128i both = _mm_packs_epi32(half(0), half(4));
            return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(both, _mm_setzero_si128())));
#else
            return mask_of(width, [&](unsigned at) { return packed_slot(words[at]) == slot; });
#endif
        }

        /// The keys, and then the low bits of their ticks.
        std::array<std::uint32_t, std::size_t{2} * width> words{};
    };

public:
    /// One pair, until the next `add`, `erase` or `fit`.
    class Row {
    public:
        Row() = default;
        explicit Row(std::uint32_t* key) : key_{key} {}

        [[nodiscard]] bool exists() const { return key_ != nullptr; }
        [[nodiscard]] Slot slot() const { return packed_slot(*key_); }
        [[nodiscard]] bool is_pending() const { return (*key_ & pending_bit) != 0; }
        [[nodiscard]] std::uint64_t sent() const { return std::uint64_t{*key_ >> high_shift} << 32U | key_[width]; }

        void set_pending() const { *key_ |= pending_bit; }
        void set(std::uint64_t sent, bool pending) const {
            *key_ = key_for(slot(), sent, pending);
            key_[width] = static_cast<std::uint32_t>(sent);
        }

    private:
        friend SentTable;
        std::uint32_t* key_ = nullptr;
    };

    /// For a hot loop: a copy stays in registers, whatever the loop stores. The table must have buckets.
    struct Finder {
        Bucket* buckets;
        std::uint32_t count;

        [[nodiscard]] Row operator()(Slot slot) const {
            for (std::uint32_t at = home_of(slot);; at = after(at)) {
                if (const Mask found = buckets[at].holding(slot); found != 0) [[likely]]
                    return Row{&buckets[at].words[first_lane(found)]};
                if (buckets[at].holding(vacant) != 0) return {};
            }
        }
        [[nodiscard]] std::uint32_t home_of(Slot slot) const {
            const std::uint32_t hash = slot * 0x9E37'79B1U;
            return static_cast<std::uint32_t>(std::uint64_t{hash} * count >> 32U);
        }
        [[nodiscard]] std::uint32_t after(std::uint32_t at) const { return at + 1 == count ? 0 : at + 1; }
        void prefetch(Slot slot) const { detail::prefetch(buckets + home_of(slot)); }
    };

    explicit SentTable(Pool& pool) : buckets_{&pool} {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::byte> memory() const { return std::as_bytes(std::span{buckets_}); }

    [[nodiscard]] Finder finder() const { return {first_, count_}; }
    /// It exists if the player sees the identity.
    [[nodiscard]] Row find(Slot slot) const { return size_ == 0 ? Row{} : finder()(slot); }

    /// The slot must be new.
    void add(Slot slot, std::uint64_t sent);
    void erase(Row row);
    /// Makes room for so many more, or gives back what is spare.
    void fit(std::size_t more) {
        const std::size_t wanted = size_ + more;
        if (wanted > std::size_t{7} * count_ || wanted + 16 < std::size_t{9} * count_ / 2) resize_for(wanted);
    }

private:
    static std::uint32_t key_for(Slot slot, std::uint64_t sent, bool pending) {
        return slot | (pending ? pending_bit : 0) | static_cast<std::uint32_t>(sent >> 32U) << high_shift;
    }
    void place(std::uint32_t key, std::uint32_t low);
    void resize_for(std::size_t pairs);

    Vector<Bucket> buckets_;
    Bucket* first_ = nullptr;
    /// Of buckets, and of pairs.
    std::uint32_t count_ = 0, size_ = 0;
};

}  // namespace purview::detail
