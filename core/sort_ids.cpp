#include "core/sort_ids.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace purview::detail {
namespace {

using Word = std::uint64_t;
using IndexPair = std::pair<std::size_t, std::size_t>;

// The shortest sorting networks for four and for eight.
constexpr std::array<IndexPair, 5> network_of_4{{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}}};
// clang-format off
constexpr std::array<IndexPair, 19> network_of_8{{
    {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 1}, {2, 3},
    {4, 5}, {6, 7}, {2, 4}, {3, 5}, {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6}}};
// clang-format on

void order(Word& low, Word& high) {
    const Word swap = (low ^ high) & (Word{0} - Word{high < low});
    low ^= swap;
    high ^= swap;
}

template <const auto& Network>
void run_network(Word* words) {
    [&]<std::size_t... Step>(std::index_sequence<Step...> /*steps*/) {
        (order(words[Network[Step].first], words[Network[Step].second]), ...);
    }(std::make_index_sequence<Network.size()>{});
}

// Each step waits for the one before, so it works from both ends at once for as long as neither run can give out.
void merge(const Word* left, const Word* middle, const Word* end, Word* out) {
    const Word* right = middle;
    Word* last = out + (end - left);
    for (auto steps = std::min(middle - left, end - right) / 2; steps > 0;
         steps = std::min(middle - left, end - right) / 2) {
        for (; steps > 0; --steps) {
            const Word low_left = *left, low_right = *right, high_left = middle[-1], high_right = end[-1];
            const auto right_is_lower = static_cast<std::ptrdiff_t>(low_right < low_left);
            const auto left_is_higher = static_cast<std::ptrdiff_t>(high_right < high_left);
            *out++ = std::min(low_left, low_right);
            *--last = std::max(high_left, high_right);
            right += right_is_lower;
            left += 1 - right_is_lower;
            middle -= left_is_higher;
            end -= 1 - left_is_higher;
        }
    }
    while (left != middle && right != end) {
        const bool take_right = *right < *left;
        *out++ = std::min(*left, *right);
        right += static_cast<std::ptrdiff_t>(take_right);
        left += static_cast<std::ptrdiff_t>(!take_right);
    }
    std::copy(right, end, std::copy(left, middle, out));
}

}  // namespace

std::span<const Word> sort_ids(std::span<Word> room, std::size_t count) {
    constexpr std::size_t first_run = 8;
    Word* from = room.data();
    std::fill_n(from + count, first_run, std::numeric_limits<Word>::max());
    if (count <= 4) {
        run_network<network_of_4>(from);
        return {from, count};
    }
    for (std::size_t at = 0; at < count; at += first_run) run_network<network_of_8>(from + at);
    return merge_runs(from, from + count + first_run, count, first_run);
}

std::span<const Word> merge_runs(Word* from, Word* to, std::size_t count, std::size_t run) {
    for (; run < count; run *= 2, std::swap(from, to)) {
        for (std::size_t at = 0; at < count; at += 2 * run) {
            merge(from + at, from + std::min(at + run, count), from + std::min(at + (2 * run), count), to + at);
        }
    }
    return {from, count};
}

}  // namespace purview::detail
