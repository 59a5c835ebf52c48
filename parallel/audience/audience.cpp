#include "parallel/audience/audience.hpp"

#include <algorithm>

#include "core/sorted_edits.hpp"
#include "parallel/audience/anchors.hpp"

namespace purview::detail {
namespace {

/// Players are sorted by place again once each has been awake on about so many ticks.
constexpr std::size_t ticks_between_sorts = 256;
/// A newcomer is out of place at once, and counts as so many ticks.
constexpr std::size_t disorder_of_joining = 8 * ticks_between_sorts;

}  // namespace

Audience::Audience(Pool& pool, const World& world, const Pages& pages)
    : pool_{pool},
      world_{world},
      pages_{pages},
      views_{&pool},
      lookouts_{&pool},
      wakes_{&pool},
      by_place_{&pool},
      by_id_{&pool},
      joined_{&pool},
      ranks_{&pool},
      named_{&pool},
      sort_keys_{&pool} {}

void Audience::join(PlayerSlot player) {
    if (player == views_.size()) {
        views_.emplace_back(pool_);
        lookouts_.emplace_back();
        wakes_.emplace_back();
    }
    wake_by_name(player, Wake::everything);
    ranks_stale_ = true;
    by_place_.push_back(player);
    joined_.push_back(player);
    disorder_ += disorder_of_joining;
}

void Audience::leave(PlayerSlot player) {
    wake_by_name(player, Wake::left);
    note_anchors_changed();
}

void Audience::nominate(PlayerSlot player, Slot identity) {
    Vector<Slot>& pending = views_[player].pending;
    if (pending.empty() || pending.back() != identity) pending.push_back(identity);
    wake_by_name(player, Wake::pending);
}

std::span<const PlayerSlot> Audience::list_awake(std::span<const PlayerSlot> players,
                                                 std::span<PlayerSlot> room) const {
    if (everyone_ != 0) return players;
    std::size_t count = 0;
    for (const PlayerSlot player : players) {
        room[count] = player;
        count += wakes_[player].any() ? 1 : 0;
    }
    return room.first(count);
}

Wake Audience::refresh_anchors(PlayerSlot player, Wake wake) {
    Vantage& anchors = views_[player].anchors;
    Wake::Reasons reasons = wake.reasons;
    if (wake.has(Wake::list_anchors)) [[unlikely]] {
        std::array<std::byte, 512> buffer;
        std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size(), &pool_};
        Vector<PlacedAnchor> own{&memory};
        add_own_anchors(world_, pages_, player, own);
        reasons = (reasons ^ Wake::list_anchors) | Wake::measure_all;
        if (anchors.assign(pool_, own)) reasons |= Wake::new_spaces;
    } else if (wake.anchor_written && anchors.update([&](Slot slot) { return pages_.position(slot); })) {
        reasons |= Wake::measure_all;
    }
    return {reasons};
}

void Audience::note_team_changed(PlayerSlot player) {
    wake_by_name(player, Wake::measure_all | Wake::new_spaces);
    disorder_ += disorder_of_joining;
}

GroupSlot Audience::first_team(PlayerSlot player) const {
    GroupSlot first = none;
    for_each_team(world_, player, [&](const Tie& team) { first = std::min(first, team.target); });
    return first;
}

Slice Audience::slice(std::size_t part, std::size_t parts, std::size_t largest_team) const {
    const auto past_team = [&](std::size_t index) {
        const GroupSlot team = index == 0 ? none : first_team(by_place_[index - 1]);
        if (team == none || world_.groups().players.sources(team).size() > largest_team) return index;
        while (index < by_place_.size() && first_team(by_place_[index]) == team) ++index;
        return index;
    };
    const Slice even = Slice::of(by_place_.size(), part, parts);
    return {past_team(even.begin), past_team(even.end)};
}

void Audience::rank_by_id() {
    if (!std::exchange(ranks_stale_, false)) return;
    const auto less = [&](PlayerSlot a, PlayerSlot b) { return world_.player_ids()[a] < world_.player_ids()[b]; };
    std::ranges::sort(joined_, less);
    by_id_.resize(by_id_.size() + joined_.size());
    insert_sorted<PlayerSlot>(by_id_, joined_, less);
    joined_.clear();
    ranks_.resize(views_.size());
    for (std::uint32_t rank = 0; rank < by_id_.size(); ++rank) ranks_[by_id_[rank]] = rank;
}

void Audience::end_tick(std::size_t woken) {
    const bool only_named = is_calm();
    if (!world_.departed().empty()) {
        ranks_stale_ = true;
        for (const PlayerSlot player : world_.departed()) views_[player] = View{pool_};
        for (Vector<PlayerSlot>* order : {&by_place_, &by_id_, &joined_}) {
            std::erase_if(*order, [&](PlayerSlot player) { return !is_present(player); });
        }
    }
    if (only_named) {
        for (const PlayerSlot player : named_) wakes_[player] = {};
    } else {
        std::ranges::fill(wakes_, Wake{});
    }
    everyone_ = 0;
    woke_unnamed_ = false;
    named_.clear();
    version_at_last_tick_ = anchors_version_;
    disorder_ += woken;
}

bool Audience::needs_sorting() const { return disorder_ > ticks_between_sorts * by_place_.size(); }

void Audience::sort_by_place(const Lattice& lattice) {
    for (const PlayerSlot player : by_place_) {
        if (wakes_[player].has(Wake::list_anchors)) refresh_anchors(player);
    }
    sort_keys_.clear();
    for (const PlayerSlot player : by_place_) {
        const GroupSlot team = first_team(player);
        const Vantage& anchors = views_[team == none ? player : world_.groups().players.sources(team).front()].anchors;
        const std::uint64_t code =
            anchors.first().empty() ? 0 : morton_code(lattice.cell_of(anchors.first().front().position));
        sort_keys_.push_back({anchors.first_space(), code, team, player});
    }
    std::ranges::sort(sort_keys_);
    std::ranges::transform(sort_keys_, by_place_.begin(), &SortKey::player);
    disorder_ = 0;
}

}  // namespace purview::detail
