// The kernels that sort a few items. Highway includes it once for each instruction set.
#if defined(PURVIEW_SPATIAL_SORTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_SORTING_INL
#undef PURVIEW_SPATIAL_SORTING_INL
#else
#define PURVIEW_SPATIAL_SORTING_INL
#endif

#include <array>
#include <cstdint>
#include <memory>

#include "spatial/kernels.hpp"
#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

inline std::uint64_t key_of(std::uint64_t word) { return word; }
inline std::uint64_t key_of(const Update& update) { return update.id.value; }

/// An item's place is the number of smaller ones, which takes no branch to count.
template <class Key, class Item>
HWY_INLINE void sort_by_counting(std::span<const Item> items, std::array<Key, few_words>& keys, Item* sorted) {
    const hn::CappedTag<Key, octet_lanes> tag;
    const std::size_t step = 2 * hn::Lanes(tag);
    HWY_ALIGN std::array<Key, few_words> places;
    for (std::size_t first = 0; first < items.size(); first += step) {
        const auto low = hn::Load(tag, &keys[first]);
        const auto high = hn::Load(tag, &keys[first + (step / 2)]);
        auto below_low = hn::Zero(tag);
        auto below_high = hn::Zero(tag);
        for (const Key key : std::span{keys.data(), items.size()}) {
            below_low = hn::Sub(below_low, hn::VecFromMask(tag, hn::Lt(hn::Set(tag, key), low)));
            below_high = hn::Sub(below_high, hn::VecFromMask(tag, hn::Lt(hn::Set(tag, key), high)));
        }
        hn::Store(below_low, tag, &places[first]);
        hn::Store(below_high, tag, &places[first + (step / 2)]);
    }
    for (std::size_t i = 0; i < items.size(); ++i) std::construct_at(&sorted[places[i]], items[i]);
}

template <class Item>
void sort_few(std::span<const Item> items, Item* sorted) {
    HWY_ALIGN std::array<std::int32_t, few_words> narrow{};
    std::uint64_t differing = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        differing |= key_of(items[i]) ^ key_of(items.front());
        narrow[i] = static_cast<std::int32_t>(key_of(items[i]));
    }
    if (differing >> 31 == 0) return sort_by_counting(items, narrow, sorted);
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
    HWY_ALIGN std::array<std::int64_t, few_words> wide{};
    for (std::size_t i = 0; i < items.size(); ++i) wide[i] = static_cast<std::int64_t>(key_of(items[i]) ^ sign);
    sort_by_counting(items, wide, sorted);
}

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
