#include "spatial/kernels.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/distances-inl.hpp"
#include "spatial/moves-inl.hpp"
#include "spatial/selection-inl.hpp"
#include "spatial/sorting-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

Kernels kernels() {
    return {{strike_from_point<Axes::xyz>, strike_from_point<Axes::xz>, strike_from_point<Axes::xy>},
            {measure_from_leaf<Axes::xyz>, measure_from_leaf<Axes::xz>, measure_from_leaf<Axes::xy>},
            {strike_in_cone<Axes::xyz>, strike_in_cone<Axes::xz>, strike_in_cone<Axes::xy>},
            {lower_squares<Axes::xyz>, lower_squares<Axes::xz>, lower_squares<Axes::xy>},
            roots_within,
            pack,
            count_below,
            greatest,
            lanes_below,
            find_extremes,
            keep_contested,
            store,
            store_page,
            are_legal,
            sort_few<std::uint64_t>,
            sort_few<Update>,
            hwy::TargetName(HWY_TARGET)};
}

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(kernels);

Kernels best_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace purview::detail
#endif
