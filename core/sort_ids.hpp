// Sorts the ids of one delta. There are few and their order is random, so a sort that branches on its
// comparisons spends most of its time on mispredictions. This one does not branch on them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace purview::detail {

/// The room that `sort_ids` needs for so many.
constexpr std::size_t room_to_sort(std::size_t count) { return 2 * (count + 8); }

/// Sorts the first `count` of `room`, and returns where in `room` they ended up.
std::span<const std::uint64_t> sort_ids(std::span<std::uint64_t> room, std::size_t count);
/// The same for the `count` at `from`, which are sorted in runs. `to` has room for as many.
std::span<const std::uint64_t> merge_runs(std::uint64_t* from, std::uint64_t* to, std::size_t count, std::size_t run);

}  // namespace purview::detail
