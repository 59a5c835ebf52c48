#include "views/player_views.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/sorted_edits.hpp"
#include "views/anchors.hpp"

namespace purview::detail {
namespace {

/// Players are sorted by place again once each has been awake on about so many ticks.
constexpr std::size_t ticks_between_sorts = 256;
/// A newcomer is out of place at once, and counts as so many ticks.
constexpr std::size_t disorder_of_joining = 8 * ticks_between_sorts;

}  // namespace

PlayerViews::PlayerViews(Pool& pool, const World& world, const Pages& pages)
    : pool_{pool},
      world_{world},
      pages_{pages},
      views_{&pool},
      lookouts_{&pool},
      reasons_{&pool},
      by_place_{&pool},
      by_id_{&pool},
      joined_{&pool},
      ranks_{&pool} {}

void PlayerViews::join(PlayerSlot player) {
    if (player == views_.size()) {
        views_.emplace_back(pool_);
        lookouts_.emplace_back();
        reasons_.emplace_back();
    }
    lookouts_[player] = {};
    wake(player, wake::start | wake::all_pages);
    ranks_stale_ = true;
    by_place_.push_back(player);
    joined_.push_back(player);
    disorder_ += disorder_of_joining;
}

void PlayerViews::queue_recheck(PlayerSlot player, Slot identity) {
    Vector<Slot>& rechecks = views_[player].rechecks;
    if (rechecks.empty() || rechecks.back() != identity) rechecks.push_back(identity);
    has_rechecks_ = true;
    wake(player, wake::rechecks);
}

Reasons PlayerViews::refresh_anchors(PlayerSlot player, Reasons reasons) {
    View& view = views_[player];
    if ((reasons & wake::list_anchors) != 0) [[unlikely]] {
        std::array<std::byte, 512> buffer;
        std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size(), &pool_};
        Vector<PlacedAnchor> own{&memory};
        view.leeway = 0;
        view.keeps_viewpoints = !add_anchors(world_, player, false, own);
        reasons |= view.anchors.assign(pool_, own) ? wake::all_pages : wake::spatial_all;
    } else if ((reasons & wake::anchors_moved) != 0) {
        prefetch_positions(world_, pages_, view.anchors.first());
        if (view.anchors.update([&](Slot head) { return world_.position(head); }, [](const auto&... /*move*/) {}))
            reasons |= wake::spatial_all;
    }
    return reasons & ~(wake::list_anchors | wake::anchors_moved);
}

void PlayerViews::refresh_anchors(PlayerSlot player) {
    const Reasons reasons = refresh_anchors(player, reasons_[player] | wake::anchors_moved);
    reasons_[player] = 0;
    wake(player, reasons);
}

std::span<const PlayerSlot> PlayerViews::list_awake(Arena& scratch) const {
    if (everyone_ != 0) return by_place_;
    if (!any_awake_) return {};
    const std::span<PlayerSlot> awake = scratch.array<PlayerSlot>(by_place_.size());
    std::size_t count = 0;
    for (const PlayerSlot player : by_place_) {
        awake[count] = player;
        count += reasons_[player] != 0 ? 1 : 0;
    }
    return awake.first(count);
}

void PlayerViews::rank_by_id() {
    if (!std::exchange(ranks_stale_, false)) return;
    const auto less = [&](PlayerSlot a, PlayerSlot b) { return world_.player_ids()[a] < world_.player_ids()[b]; };
    std::ranges::sort(joined_, less);
    by_id_.resize(by_id_.size() + joined_.size());
    insert_sorted<PlayerSlot>(by_id_, joined_, less);
    joined_.clear();
    ranks_.resize(views_.size());
    for (std::uint32_t rank = 0; rank < by_id_.size(); ++rank) ranks_[by_id_[rank]] = rank;
}

bool PlayerViews::needs_sorting() const { return disorder_ > ticks_between_sorts * by_place_.size(); }

void PlayerViews::sort_by_place(const Lattice& lattice, Arena& scratch) {
    for (const PlayerSlot player : by_place_) {
        if ((reasons_[player] & wake::list_anchors) != 0) refresh_anchors(player);
    }
    Vector<std::tuple<SpaceId, std::uint64_t, GroupSlot, PlayerSlot>> keys{&scratch};
    keys.reserve(by_place_.size());
    for (const PlayerSlot player : by_place_) {
        GroupSlot team = none;
        world_.groups().for_each_team(player, [&](const auto& each) { team = std::min(team, each.target); });
        const AnchorsBySpace& anchors =
            views_[team == none ? player : world_.groups().players.sources(team)[0]].anchors;
        const std::uint64_t code = anchors.empty() ? 0 : morton_code(lattice.cell_of(anchors.first().front().position));
        keys.emplace_back(anchors.first_space(), code, team, player);
    }
    std::ranges::sort(keys);
    std::ranges::transform(keys, by_place_.begin(), [](const auto& key) { return std::get<3>(key); });
    disorder_ = 0;
}

void PlayerViews::end_tick(std::size_t woken) {
    has_rechecks_ = false;
    if (!world_.departed().empty()) {
        ranks_stale_ = true;
        for (const PlayerSlot player : world_.departed()) views_[player] = View{pool_};
        for (Vector<PlayerSlot>* order : {&by_place_, &by_id_, &joined_})
            std::erase_if(*order, [&](PlayerSlot player) { return !world_.is_present(player); });
    }
    if (any_awake_.exchange(false)) std::ranges::fill(reasons_, Reasons{0});
    everyone_ = 0;
    disorder_ += woken;
}

}  // namespace purview::detail
