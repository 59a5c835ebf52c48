// What the world records of each player.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>

#include "purview/options.hpp"

namespace purview::detail {

struct PlayerSettings {
    bool paused = false;
    /// Whether it has a budget, or a limit on bytes.
    bool limits_entries = false;
    float range_scale = 1;
    std::optional<std::uint32_t> budget;
    std::map<ViewpointId, Viewpoint> viewpoints;
    Bandwidth bandwidth;
};

/// The bytes that entries may take on one tick. None is no limit.
inline std::optional<std::uint32_t> entry_room(const Bandwidth& bandwidth) {
    if (bandwidth.bytes && bandwidth.entry_bytes) return std::min(*bandwidth.bytes, *bandwidth.entry_bytes);
    return bandwidth.bytes ? bandwidth.bytes : bandwidth.entry_bytes;
}

}  // namespace purview::detail
