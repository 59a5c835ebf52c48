// The terms of the whitelist entries that remove themselves.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/pool.hpp"
#include "core/relations.hpp"

namespace purview::detail {

class ListTerms {
public:
    struct Entry {
        Slot identity = none;
        PlayerSlot player = none;
        Role list = Role::whitelisted;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    explicit ListTerms(Pool& pool) : ends_{&pool}, by_end_{&pool} {}

    void start(const Entry& entry, std::uint32_t ticks) {
        cancel(entry);
        ends_.emplace(entry, now_ + ticks);
        by_end_.emplace(now_ + ticks, entry);
    }

    void cancel(const Entry& entry) {
        const auto found = ends_.find(entry);
        if (found == ends_.end()) return;
        by_end_.erase({found->second, found->first});
        ends_.erase(found);
    }

    /// None for an entry that stays.
    [[nodiscard]] std::optional<std::uint32_t> ticks_left(const Entry& entry) const {
        const auto found = ends_.find(entry);
        return found == ends_.end() ? std::nullopt : std::optional{static_cast<std::uint32_t>(found->second - now_)};
    }

    /// Counts a tick, and calls `expire(entry)` for each entry whose last tick that was.
    template <class Expire>
    void end_tick(Expire expire) {
        ++now_;
        while (!by_end_.empty() && by_end_.begin()->first <= now_) {
            const Entry entry = by_end_.begin()->second;
            cancel(entry);
            expire(entry);
        }
    }

private:
    std::pmr::map<Entry, std::uint64_t> ends_;
    std::pmr::set<std::pair<std::uint64_t, Entry>> by_end_;
    std::uint64_t now_ = 0;
};

}  // namespace purview::detail
