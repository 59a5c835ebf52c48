#include "parallel/delta_order.hpp"

#include <array>
#include <bit>
#include <memory>

namespace purview::detail {

std::span<const PlayerDelta> DeltaOrder::sort(Workers& workers, Arena& output) const {
    constexpr std::size_t nanoseconds_a_delta = 15;
    const std::span<std::size_t> starts = scratch_.array<std::size_t>(ranked_.bins());
    std::size_t count = 0;
    for (std::size_t bin = 0; bin < starts.size(); ++bin) starts[bin] = std::exchange(count, count + ranked_.size(bin));
    if (count == 0) return {};

    const std::span<PlayerDelta> deltas = output.array<PlayerDelta>(count);
    workers.run(starts.size(), count * nanoseconds_a_delta, [&](std::size_t bin, unsigned /*worker*/) {
        std::array<const PlayerDelta*, ranks_a_bin> by_rank;
        std::array<std::uint64_t, ranks_a_bin / 64> present{};
        ranked_.drain(bin, [&](std::span<const Ranked> some) {
            for (const Ranked& ranked : some) {
                const std::size_t at = ranked.rank % ranks_a_bin;
                by_rank[at] = &ranked.delta;
                present[at / 64] |= std::uint64_t{1} << (at % 64);
            }
        });
        PlayerDelta* next = deltas.data() + starts[bin];
        for (std::size_t word = 0; word < present.size(); ++word) {
            for (std::uint64_t bits = present[word]; bits != 0; bits &= bits - 1) {
                std::construct_at(next++, *by_rank[(64 * word) + static_cast<std::size_t>(std::countr_zero(bits))]);
            }
        }
    });
    return deltas;
}

}  // namespace purview::detail
