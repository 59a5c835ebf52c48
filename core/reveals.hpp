// The whitelist entries that remove themselves.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/pool.hpp"
#include "core/slots.hpp"

namespace purview::detail {

class Reveals {
public:
    explicit Reveals(Pool& pool) : ends_{&pool}, by_end_{&pool} {}

    void start(Slot identity, PlayerSlot player, std::uint32_t ticks) {
        cancel(identity, player);
        ends_.emplace(Entry{identity, player}, now_ + ticks);
        by_end_.emplace(now_ + ticks, Entry{identity, player});
    }

    void cancel(Slot identity, PlayerSlot player) {
        const auto found = ends_.find({identity, player});
        if (found == ends_.end()) return;
        by_end_.erase({found->second, found->first});
        ends_.erase(found);
    }

    /// None for an entry that stays.
    [[nodiscard]] std::optional<std::uint32_t> ticks_left(Slot identity, PlayerSlot player) const {
        const auto found = ends_.find({identity, player});
        return found == ends_.end() ? std::nullopt : std::optional{static_cast<std::uint32_t>(found->second - now_)};
    }

    /// Counts a tick, and calls `expire(identity, player)` for each entry whose last tick that was.
    template <class Expire>
    void end_tick(Expire expire) {
        ++now_;
        while (!by_end_.empty() && by_end_.begin()->first <= now_) {
            const Entry entry = by_end_.begin()->second;
            cancel(entry.first, entry.second);
            expire(entry.first, entry.second);
        }
    }

private:
    using Entry = std::pair<Slot, PlayerSlot>;
    std::pmr::map<Entry, std::uint64_t> ends_;
    std::pmr::set<std::pair<std::uint64_t, Entry>> by_end_;
    std::uint64_t now_ = 0;
};

}  // namespace purview::detail
