// Choosing updates as a skilled user would without the engine's help: a scan of each player's packed list of what it
// sees, and a partial sort if not all that is due fits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "purview/traffic.hpp"

namespace purview::bench {

/// For a world at rest, whose ids run from 0 and whose players all have one bandwidth.
class UpdateScan {
public:
    struct Seen {
        std::uint32_t id = 0, sent = 0, pending_from = 0;
        std::uint16_t weight = 1, interval = 1;
    };

    UpdateScan(std::span<const Traffic> traffic, std::uint32_t bytes) : changed_(traffic.size()), bytes_{bytes} {
        for (const Traffic& one : traffic) sizes_.push_back(static_cast<std::uint16_t>(one.update_bytes));
        most_ = (bytes / *std::ranges::min_element(sizes_)) + 1;
    }

    /// In ascending id, with the identity's weight and its tier's multiplied already.
    void add_player(std::vector<Seen> seen) {
        due_.resize(std::max(due_.size(), seen.size()));
        players_.push_back(std::move(seen));
    }

    /// Gives all players' updates, one after another.
    std::span<const Update> tick(std::uint32_t now, std::span<const IdentityId> changed) {
        for (const IdentityId id : changed) changed_[id.value] = 1;
        updates_.clear();
        for (std::vector<Seen>& seen : players_) {
            for (const std::uint64_t key : choose(seen, scan(seen, now))) {
                Seen& pair = seen[index_of(key)];
                updates_.push_back({{pair.id}, pair.sent});
                pair.sent = now;
                pair.pending_from = 0;
            }
        }
        for (const IdentityId id : changed) changed_[id.value] = 0;
        return updates_;
    }

private:
    /// A key is a score, and below it the index turned over, so that the greater key goes first.
    static constexpr std::uint64_t index_mask = 0xFFFF;
    static std::size_t index_of(std::uint64_t key) { return ~key & index_mask; }

    /// It has no branch to mispredict.
    std::span<std::uint64_t> scan(std::span<Seen> seen, std::uint32_t now) {
        const std::uint8_t* const changed = changed_.data();
        std::uint64_t* next = due_.data();
        for (std::size_t index = 0; index < seen.size(); ++index) {
            const Seen pair = seen[index];
            const std::uint32_t from =
                pair.pending_from + (now * (changed[pair.id] & (pair.pending_from == 0 ? 1U : 0U)));
            seen[index].pending_from = from;
            *next = (std::uint64_t{pair.weight} * (now - from + 1)) << 16U | (~index & index_mask);
            next += (from != 0 ? 1U : 0U) & (now - pair.sent >= pair.interval ? 1U : 0U);
        }
        return {due_.data(), next};
    }

    /// In ascending id.
    std::span<std::uint64_t> choose(std::span<const Seen> seen, std::span<std::uint64_t> due) const {
        const auto fitting = [&] {
            std::size_t count = 0;
            for (std::uint32_t spent = 0; count < due.size(); ++count) {
                spent += sizes_[seen[index_of(due[count])].id];
                if (spent > bytes_ && count > 0) break;
            }
            return count;
        };
        if (fitting() == due.size()) return due;
        const auto best = due.begin() + static_cast<std::ptrdiff_t>(std::min(most_, due.size()));
        std::ranges::partial_sort(due, best, std::greater{});
        const std::span<std::uint64_t> chosen = due.first(fitting());
        std::ranges::sort(chosen, {}, index_of);
        return chosen;
    }

    std::vector<std::uint8_t> changed_;
    std::vector<std::uint16_t> sizes_;
    std::uint32_t bytes_;
    /// More than so many never fit.
    std::size_t most_ = 0;
    std::vector<std::vector<Seen>> players_;
    std::vector<std::uint64_t> due_;
    std::vector<Update> updates_;
};

}  // namespace purview::bench
