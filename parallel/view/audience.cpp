#include "parallel/view/audience.hpp"

#include <algorithm>

#include "core/sorted_edits.hpp"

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
      wakes_{&pool},
      by_place_{&pool},
      by_id_{&pool},
      joined_{&pool},
      ranks_{&pool},
      sort_keys_{&pool} {}

void Audience::join(PlayerSlot player) {
    if (player == views_.size()) {
        views_.emplace_back(pool_);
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
    AnchorSet& anchors = views_[player].anchors;
    const bool relist = wake.has(Wake::list_anchors);
    if (!relist && !wake.anchor_written) return wake;
    if (relist) {
        anchors.clear();
        for (const Slot slot : world_.ties().identities(player)) {
            const Identity& identity = world_.identity(slot);
            if (identity.owner != player || !identity.anchor) continue;
            // An object's identities are all one point.
            const Slot head = world_.hierarchy().head(slot);
            if (slot != head && world_.identity(head).owner == player && world_.identity(head).anchor) continue;
            anchors.add({.position = {}, .layer = LayerMask{1} << identity.layer, .slot = slot});
        }
    }
    const bool moved = anchors.update([&](Slot slot) { return pages_.position(slot); });
    return {
        static_cast<Wake::Reasons>((wake.reasons & ~Wake::list_anchors) | (moved || relist ? Wake::measure_all : 0))};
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

void Audience::end_tick(const Lattice& lattice, std::size_t woken) {
    if (!world_.departed().empty()) {
        ranks_stale_ = true;
        for (const PlayerSlot player : world_.departed()) views_[player] = View{pool_};
        for (Vector<PlayerSlot>* order : {&by_place_, &by_id_, &joined_}) {
            std::erase_if(*order, [&](PlayerSlot player) { return !is_present(player); });
        }
    }
    std::ranges::fill(wakes_, Wake{});
    everyone_ = 0;
    woken_by_name_ = 0;
    disorder_ += woken;
    if (disorder_ > ticks_between_sorts * by_place_.size()) sort_by_place(lattice);
}

void Audience::sort_by_place(const Lattice& lattice) {
    sort_keys_.clear();
    for (const PlayerSlot player : by_place_) {
        const std::span<const Anchor> anchors = views_[player].anchors.all();
        sort_keys_.emplace_back(anchors.empty() ? 0 : morton_code(lattice.cell_of(anchors.front().position)), player);
    }
    std::ranges::sort(sort_keys_);
    std::ranges::transform(sort_keys_, by_place_.begin(), [](const auto& key) { return key.second; });
    disorder_ = 0;
}

}  // namespace purview::detail
