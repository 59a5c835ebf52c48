#include "views/holder_log.hpp"

#include <algorithm>
#include <functional>

#include "core/sort_ids.hpp"
#include "core/sorted_edits.hpp"

namespace purview::detail {

void HolderLog::apply(std::size_t bin, Pages& pages, Pool& pool) const {
    const std::size_t count = edits_.size(bin);
    if (count == 0) return;
    const std::span<Edit> room = arena_.array<Edit>(room_to_sort(count));
    Edit* next = room.data();
    edits_.drain(bin, [&](std::span<const Edit> some) { next = std::ranges::copy(some, next).out; });
    const std::span<const Edit> edits = sort_ids(room, count);
    const std::span<PlayerSlot> players = arena_.array<PlayerSlot>(count);

    const auto holders_at = [&](std::size_t index) -> SmallList<PlayerSlot>& {
        return pages.details(static_cast<PageId>(edits[std::min(index, count - 1)] >> 32)).holders;
    };
    for (std::size_t begin = 0, end = 0; begin < count; begin = end) {
        constexpr std::size_t ahead = 6;
        prefetch(&holders_at(begin + (2 * ahead)));
        prefetch(holders_at(begin + ahead).data());
        const Edit group = edits[begin] >> 31;
        for (; end < count && edits[end] >> 31 == group; ++end)
            players[end] = static_cast<PlayerSlot>(edits[end] & (addition - 1));
        const std::span<const PlayerSlot> some = players.subspan(begin, end - begin);
        SmallList<PlayerSlot>& list = holders_at(begin);
        if ((group & 1) != 0) {
            list.resize(pool, list.size() + some.size());
            insert_sorted(std::span{list.data(), list.size()}, some, std::less{});
        } else {
            list.resize(pool, remove_sorted(std::span{list.data(), list.size()}, some, std::less{}));
        }
    }
}

}  // namespace purview::detail
