// A table of positions, read into a form that no longer shows how it was saved.
#pragma once

#include <deque>
#include <limits>

#include "formats/table/labels.hpp"
#include "purview/geometry.hpp"

namespace purview::formats {

/// `id`, `owner` and `space` are places in the table's labels.
struct PositionRow {
    static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

    /// From 0, without gaps.
    std::uint32_t tick = 0;
    std::uint32_t id = 0;
    std::uint32_t owner = nobody;
    std::uint32_t space = 0;
    /// Scaled, with y up.
    Vec3 position{};
    std::int16_t layer = 0;
    bool anchor = true;
    std::uint32_t line = 0;
};
static_assert(sizeof(PositionRow) == 36);

struct PositionTable {
    /// By tick and then id, with no pair twice; never empty. A deque grows without holding two copies.
    std::deque<PositionRow> rows{};
    Labels ids{}, owners{}, spaces{};
    /// By id, the tick after which it despawns. Empty if things stay.
    std::vector<std::uint32_t> last_ticks{};
    /// Phrases that say how the file was read, and what was passed over or assumed.
    std::vector<std::string> notes{};

    /// Before the last tick.
    [[nodiscard]] std::size_t despawns() const;
};

/// Throws `InputError` if the table is malformed or ambiguous. `LineReader::from_text` reads one from memory.
[[nodiscard]] PositionTable read_position_table(LineReader reader, const ImportOptions& options);

}  // namespace purview::formats
