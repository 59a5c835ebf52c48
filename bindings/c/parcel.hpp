// The memory of one result: a struct and all that it points to, which `purview_free` ends at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/purview.h"
#include "purview/shapes.hpp"

namespace purview::c {

/// A chain of blocks. The root struct stands at the front of the first, so its address finds them all.
class Parcel {
public:
    explicit Parcel(std::size_t root_size) : root_{add_block(root_size)} {}
    Parcel(const Parcel&) = delete;
    Parcel& operator=(const Parcel&) = delete;
    ~Parcel() { purview_free(root_); }

    /// Ends the packing. The caller now owns it all.
    template <class Root>
    Root* release(const Root& root) {
        return new (std::exchange(root_, nullptr)) Root{root};
    }

    template <class T>
    const T* one(const T& value) {
        return new (allocate(sizeof(T))) T{value};
    }

    /// What `pack` makes of each item, side by side. Null if there is none.
    template <class Items, class Pack>
    auto array(const Items& items, Pack pack) {
        using T = decltype(pack(*std::begin(items)));
        // NOLINTNEXTLINE(bugprone-sizeof-expression): some arrays hold pointers
        T* const first = std::empty(items) ? nullptr : static_cast<T*>(allocate(std::size(items) * sizeof(T)));
        T* next = first;
        for (const auto& item : items) new (static_cast<void*>(next++)) T{pack(item)};
        return first;
    }

    /// As `array`, for structs that can grow.
    template <class Items, class Pack>
    auto pointers(const Items& items, Pack pack) {
        return array(items, [&](const auto& item) { return one(pack(item)); });
    }

    template <class Ids>
    purview_ids ids(const Ids& ids) {
        return {array(ids, [](auto id) { return id.value; }), std::size(ids)};
    }

    /// The ids of a list of pairs.
    template <class Pairs>
    purview_ids keys(const Pairs& pairs) {
        return {array(pairs, [](const auto& pair) { return pair.first.value; }), std::size(pairs)};
    }

    template <class T>
    const T* optional(const std::optional<T>& value) {
        return value ? one(*value) : nullptr;
    }

    template <class Id>
    const std::uint64_t* optional_id(const std::optional<Id>& id) {
        return id ? one(id->value) : nullptr;
    }

    const purview_vec3* points(std::span<const Vec3> points) {
        return array(points, [](Vec3 point) { return purview_vec3{point.x, point.y, point.z}; });
    }

    const char* text(std::string_view text);
    purview_polygon polygon(std::span<const Vec2> corners);
    purview_reach_network network(const ReachNetwork& network);

private:
    struct alignas(std::max_align_t) Block {
        Block* next = nullptr;
    };
    friend void ::purview_free(void* result);

    void* allocate(std::size_t bytes);
    void* add_block(std::size_t bytes);

    Block* last_ = nullptr;
    std::span<std::byte> spare_;
    void* root_;
};

inline purview_vec2 pack(Vec2 point) { return {point.x, point.y}; }
inline purview_vec3 pack(Vec3 point) { return {point.x, point.y, point.z}; }
inline purview_rule_set_id pack(std::optional<RuleSetId> id) { return id.value_or(RuleSetId{}).value; }

inline const purview_vec3* pack_facing(Parcel& parcel, const std::optional<Vec3>& facing) {
    return facing ? parcel.one(pack(*facing)) : nullptr;
}

}  // namespace purview::c
