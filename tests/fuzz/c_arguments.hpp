// Makes the arguments of a C call from a fuzzer's input: mostly good, often bad, and always safe to read.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include "purview/purview.h"
#include "tests/fuzz/bytes.hpp"

namespace purview::fuzz {

/// Each struct and array has an allocation of exactly its size, which ends with this object. So AddressSanitizer
/// sees the library read past one, or keep a pointer to it.
class CArguments {
public:
    CArguments(Bytes& bytes, purview_engine* engine) : bytes_{bytes}, engine_{engine} {}

    template <class T>
    T make() {
        T value{};
        fill(value);
        return value;
    }

    /// Now and then a null pointer with a count, or a count that no array can have.
    template <class T>
    void fill_array(const T*& items, std::size_t& count, std::size_t most) {
        count = bytes_.below(most + 1);
        T* const made = room<T>(count);
        for (std::size_t nth = 0; nth < count; ++nth) fill(made[nth]);
        items = made;
        if (!bytes_.one_in(64)) return;
        if (bytes_.one_in(2)) {
            items = nullptr;
        } else {
            count = SIZE_MAX;
        }
    }

    /// Zeroed.
    template <class T>
    T* room(std::size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): some arrays are of pointers
        return reinterpret_cast<T*>(blocks_.emplace_back(count * sizeof(T)).data());
    }

private:
    void fill_each(auto&... fields) { (fill(fields), ...); }
    /// A `purview_flag` may be of the same type as an id.
    void fill_flags(auto&... flags) { ((flags = bytes_.below(2)), ...); }

    void fill(purview_engine*& engine) { engine = bytes_.one_in(128) ? nullptr : engine_; }
    void fill(const purview_engine*& engine) { engine = make<purview_engine*>(); }

    /// Where a result goes.
    template <class T>
    void fill(T*& out) {
        out = bytes_.one_in(32) ? nullptr : room<T>(1);
    }

    template <class T>
    void fill(const T*& pointer) {
        if (bytes_.one_in(std::is_class_v<T> ? 16 : 2)) return;
        T value = make<T>();
        std::size_t size = sizeof(T);
        if constexpr (requires { value.struct_size; }) {
            // As a caller of an earlier or a later release would set it, or one that forgot to.
            value.struct_size = bytes_.one_in(16) ? bytes_.below(sizeof(T) / 4 + 8) * 4 : sizeof(T);
            size = std::max(value.struct_size, sizeof(std::size_t));
        }
        std::byte* const copy = room<std::byte>(size);
        std::memcpy(copy, &value, std::min(size, sizeof(T)));
        pointer = reinterpret_cast<const T*>(copy);
    }

    void fill(bool& flag);
    void fill(std::uint64_t& id);
    void fill(std::uint32_t& count);
    void fill(std::int32_t& choice);
    void fill(float& number);
    void fill(purview_vec2& point);
    void fill(purview_vec3& point);
    void fill(purview_ids& ids);
    void fill(purview_config& config);
    void fill(purview_report_options& options);
    void fill(purview_rule& rule);
    void fill(purview_tier& tier);
    void fill(purview_cap& cap);
    void fill(purview_rule_set& rule_set);
    void fill(purview_add_player_options& options);
    void fill(purview_remove_player_options& options);
    void fill(purview_viewpoint& viewpoint);
    void fill(purview_join_options& options);
    void fill(purview_identity_join_options& options);
    void fill(purview_camera& camera);
    void fill(purview_parent_options& options);
    void fill(purview_spawn_options& options);
    void fill(purview_component_options& options);
    void fill(purview_list_options& options);
    void fill(purview_whitelist_options& options);
    void fill(purview_query_options& options);
    void fill(purview_polygon& polygon);
    void fill(purview_volume& volume);
    void fill(purview_reach_network& network);
    void fill(purview_surface& surface);
    void fill(purview_jump& jump);
    void fill(purview_prefab_node& node);
    void fill(purview_prefab& prefab);
    void fill(purview_stats_options& options);
    void fill(purview_traffic& traffic) {
        fill_each(traffic.weight, traffic.update_bytes, traffic.spawn_bytes, traffic.rank);
    }
    void fill(purview_pace& pace) { fill_each(pace.interval, pace.weight); }
    void fill(purview_bandwidth& limits) { fill_each(limits.bytes, limits.entry_bytes, limits.exit_bytes); }
    void fill(purview_update& update) { fill_each(update.id, update.since); }
    void fill(purview_quaternion& turn) { fill_each(turn.x, turn.y, turn.z, turn.w); }
    void fill(purview_triangle& triangle) { fill_each(triangle.a, triangle.b, triangle.c); }
    void fill(purview_occluder_options& options) { fill_each(options.space, options.ignored_occluders); }
    void fill(purview_mesh& mesh);
    void fill(purview_occluder& occluder);
    void fill_sight(purview_rule& rule);

    Bytes& bytes_;
    purview_engine* engine_;
    std::vector<std::vector<std::byte>> blocks_;
    /// Bounds the nesting of rules, and with it the recursion.
    std::size_t rules_left_ = PURVIEW_MAX_RULES + 8;
};

}  // namespace purview::fuzz
