// Changes to lists of players, logged by many workers and applied later by one worker a list.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/arena.hpp"
#include "core/slots.hpp"
#include "core/small_list.hpp"
#include "core/sorted_edits.hpp"
#include "parallel/schedule/shuffle.hpp"
#include "parallel/schedule/workers.hpp"

namespace purview::detail {

class ListEdits {
    /// The list, whether it is an addition, and the player, so that sorting the words groups them.
    using Edit = std::uint64_t;
    static constexpr Edit addition = Edit{1} << 31;

public:
    /// One worker's end.
    class Log {
    public:
        Log() = default;
        void add(std::uint32_t list, PlayerSlot player) const { push(list, addition | player); }
        /// The player need not be on the list.
        void remove(std::uint32_t list, PlayerSlot player) const { push(list, player); }

    private:
        friend ListEdits;
        Log(Shuffle<Edit>::Inlet inlet, unsigned shift) : inlet_{inlet}, shift_{shift} {}
        void push(Edit list, Edit rest) const { inlet_.push(list >> shift_, list << 32 | rest); }

        Shuffle<Edit>::Inlet inlet_;
        unsigned shift_ = 0;
    };

    /// For lists numbered below `lists`, to be applied in at most `tasks`.
    ListEdits(Arena& arena, unsigned workers, std::size_t lists, std::size_t tasks)
        : arena_{arena},
          shift_{static_cast<unsigned>(std::bit_width(lists / tasks))},
          edits_{arena, workers, (lists >> shift_) + 1} {}

    Log log(unsigned worker) { return {edits_.inlet(worker), shift_}; }

    /// Removals come before additions. The lists that `list_at` gives are sorted by `less`, and stay so.
    template <class ListAt, class Less>
    void apply(Workers& workers, Pool& pool, ListAt list_at, Less less) const {
        constexpr std::size_t nanoseconds_an_edit = 80;
        workers.run(edits_.bins(), edits_.size() * nanoseconds_an_edit, [&](std::size_t bin, unsigned /*worker*/) {
            const std::span<Edit> edits = edits_.gather(bin);
            const std::span<PlayerSlot> players = arena_.array<PlayerSlot>(edits.size());
            std::ranges::sort(edits);
            for (std::size_t begin = 0, end = 0; begin < edits.size(); begin = end) {
                constexpr std::size_t ahead = 8;
                prefetch(&list_at(edits[std::min(begin + (2 * ahead), edits.size() - 1)] >> 32));
                const Edit group = edits[begin] >> 31;
                for (; end < edits.size() && edits[end] >> 31 == group; ++end)
                    players[end] = edits[end] & (addition - 1);
                const std::span<PlayerSlot> some = players.subspan(begin, end - begin);
                if (some.size() > 1) std::ranges::sort(some, less);
                edit(list_at(group >> 1), pool, (group & 1) != 0, some, less);
            }
        });
    }

private:
    template <class Less>
    static void edit(SmallList& list, Pool& pool, bool add, std::span<const PlayerSlot> players, Less less) {
        if (add) {
            list.resize(pool, list.size() + players.size());
            insert_sorted(std::span{list.data(), list.size()}, players, less);
        } else {
            list.resize(pool, remove_sorted(std::span{list.data(), list.size()}, players, less));
        }
    }

    Arena& arena_;
    unsigned shift_;
    Shuffle<Edit> edits_;
};

}  // namespace purview::detail
