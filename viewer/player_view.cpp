#include "viewer/player_view.hpp"

#include <iterator>
#include <string>

namespace purview::viewer {
namespace {

template <class Range>
void append_ids(std::vector<IdentityId>& ids, const Range& more) {
    ids.insert(ids.end(), more.begin(), more.end());
}

void write_numbers(const std::vector<IdentityId>& ids, Catalog& catalog, Bytes& out) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(ids.size());
    for (const IdentityId id : ids) numbers.push_back(catalog.number(id));
    std::ranges::sort(numbers);
    out.ascending(numbers);
}

/// A child that was given no place follows without `follows_parent`, so it is told by being at its parent.
bool is_gear(const IdentityInfo& child, const IdentityInfo& parent) {
    const ParentOptions& options = child.parent_options;
    const bool follows = options.follows_parent || (child.position == parent.position && child.space == parent.space);
    return follows && !options.survives_parent && !options.reveals_ancestors;
}

}  // namespace

void News::add(const PlayerDelta& delta) {
    append_ids(entered, delta.entered);
    append_ids(out_of_sight, delta.out_of_sight());
    append_ids(despawned, delta.despawned());
}

void News::weigh(const PlayerDelta& delta, const Engine& engine) {
    std::uint64_t sum = delta.exited.size() * std::uint64_t{engine.describe(delta.player).value().bandwidth.exit_bytes};
    for (const IdentityId id : delta.entered) sum += engine.describe(id).value().traffic.spawn_bytes;
    for (const Update& update : delta.updates) sum += engine.describe(update.id).value().traffic.update_bytes;
    bytes = std::max(bytes, sum);
    updates += delta.updates.size();
}

PlayerView::PlayerView(const Engine& engine, PlayerId player, std::uint64_t tick, News news, AnchorsByOwner& known)
    : engine_{engine}, player_{player}, tick_{tick}, info_{engine.describe(player).value()}, news_{std::move(news)} {
    // Between two frames, something may go out of sight and then despawn.
    std::ranges::copy_if(news_.out_of_sight, std::back_inserter(news_.despawned),
                         [&](IdentityId id) { return !engine.contains(id); });
    std::erase_if(news_.out_of_sight, [&](IdentityId id) { return !engine.contains(id); });
    for (auto* ids : {&news_.entered, &news_.out_of_sight, &news_.despawned}) sort_and_drop_repeats(*ids);

    std::vector<PlayerId> lenders{player};
    for (const GroupId id : info_.groups) {
        const GroupInfo group = engine.describe(id).value();
        if (group.shares_vision) {
            std::ranges::set_difference(group.players, group.watchers, std::back_inserter(lenders));
            append_ids(anchors_, group.anchors);
        }
        if (group.camera) cameras_.emplace_back(id, *group.camera);
    }
    sort_and_drop_repeats(lenders);
    for (const PlayerId lender : lenders) gather_anchors(lender, known);
    sort_and_drop_repeats(anchors_);
}

/// The flag must be on here, and on each identity of the same owner that this is a component or gear of.
bool PlayerView::gives_sight(IdentityId id) const {
    IdentityInfo info = engine_.describe(id).value();
    while (info.anchor) {
        const bool is_component = info.object != id;
        if (!is_component && !info.parent) break;
        id = is_component ? info.object : *info.parent;
        IdentityInfo host = engine_.describe(id).value();
        if (host.owner != info.owner || (!is_component && !is_gear(info, host))) break;
        info = std::move(host);
    }
    return info.anchor;
}

void PlayerView::gather_anchors(PlayerId lender, AnchorsByOwner& known) {
    const auto [anchors, is_new] = known.try_emplace(lender);
    if (is_new) {
        anchors->second = engine_.owned_by(lender).value();
        std::erase_if(anchors->second, [&](IdentityId id) { return !gives_sight(id); });
    }
    append_ids(anchors_, anchors->second);
    const PlayerInfo info = engine_.describe(lender).value();
    for (const auto& [id, viewpoint] : info.viewpoints) {
        if (lender == player_ || viewpoint.lends) viewpoints_.push_back({lender, viewpoint});
    }
}

void PlayerView::disclose(Catalog& catalog) const {
    catalog.disclose(player_);
    for (const auto& [id, viewpoint] : info_.viewpoints) catalog.disclose(viewpoint.space);
    for (const IdentityId id : engine_.visible(player_)) catalog.disclose(id);
}

std::vector<IdentityId> PlayerView::surroundings(std::size_t nearest) const {
    std::vector<IdentityId> objects;
    const std::size_t each = nearest / std::max<std::size_t>(anchors_.size() + viewpoints_.size(), 1);
    std::optional<std::pair<Vec3, SpaceId>> last;
    const auto look_around = [&](Vec3 position, SpaceId space) {
        // An avatar's parts are all where it is.
        if (each != 0 && std::exchange(last, {{position, space}}) != std::pair{position, space})
            append_ids(objects, engine_.nearest(position, each, {.space = space}).value());
    };
    for (const IdentityId anchor : anchors_) {
        const IdentityInfo info = engine_.describe(anchor).value();
        look_around(info.position, info.space);
    }
    for (const OwnedViewpoint& owned : viewpoints_) look_around(owned.viewpoint.position, owned.viewpoint.space);
    sort_and_drop_repeats(objects);

    std::vector<IdentityId> ids = engine_.owned_by(player_).value();
    for (const IdentityId object : objects) append_ids(ids, engine_.components_of(object).value());
    append_ids(ids, anchors_);
    append_ids(ids, engine_.visible(player_));
    append_ids(ids, news_.out_of_sight);
    sort_and_drop_repeats(ids);
    return ids;
}

std::vector<IdentityId> PlayerView::events() const {
    std::vector<IdentityId> ids;
    std::ranges::set_union(news_.entered, news_.out_of_sight, std::back_inserter(ids));
    std::erase_if(ids, [this](IdentityId id) { return !engine_.contains(id); });
    return ids;
}

void PlayerView::write_vantage(Catalog& catalog, Bytes& out) const {
    write_numbers(anchors_, catalog, out);
    out.whole(viewpoints_.size());
    for (const auto& [player, viewpoint] : viewpoints_) {
        out.whole(catalog.number(player)).whole(catalog.number(viewpoint.space));
        out.whole(viewpoint.layer).point(viewpoint.position);
    }
}

void PlayerView::write_cameras(Catalog& catalog, Bytes& out) const {
    Bytes cameras;
    for (const auto& [group, camera] : cameras_) {
        const CameraFrame frame = engine_.camera(group).value();
        if (frame.anchors == 0) continue;
        cameras.text(std::to_string(group.value)).whole(catalog.number(frame.space)).flag(camera.plane == Plane::xz);
        cameras.point(frame.center).point(frame.half_size).real(frame.zoom);
    }
    out.text(cameras.data());
}

void PlayerView::write_seen(Catalog& catalog, SeenBefore& before, Bytes& out) const {
    SeenBefore seen;
    auto known = before.begin();
    for (const IdentityId id : engine_.visible(player_)) {
        while (known != before.end() && known->second < id) ++known;
        seen.emplace_back(known != before.end() && known->second == id ? known->first : catalog.number(id), id);
    }
    before = seen;
    std::ranges::sort(seen, {}, &SeenBefore::value_type::first);
    std::vector<std::uint32_t> numbers;
    std::vector<IdentityId> ids;
    for (const auto& [number, id] : seen) {
        numbers.push_back(number);
        ids.push_back(id);
    }
    out.ascending(numbers);
    const bool has_tiers = engine_.visible(player_, 0).size() != ids.size();
    for (const IdentityId id : ids) out.whole(has_tiers ? engine_.tier(player_, id).value_or(0) : 0);
    write_updates(ids, out);
}

/// Each identity has its age and its wait, as 1 more than they are, or 0 if a custom rule threw.
void PlayerView::write_updates(std::span<const IdentityId> seen, Bytes& out) const {
    bool uses_updates = info_.bandwidth != Bandwidth{};
    Bytes states;
    for (const IdentityId id : seen) {
        const Result<Explanation> answer = engine_.explain(player_, id);
        if (!answer.ok()) {
            states.whole(0).whole(0);
            continue;
        }
        const std::optional<UpdateState>& state = answer.value().update;
        uses_updates = state.has_value();
        if (!uses_updates) break;
        states.whole(tick_ - state->sent + 1).whole(state->pending_from == 0 ? 1 : tick_ + 2 - state->pending_from);
    }
    out.flag(uses_updates);
    if (!uses_updates) return;
    out.whole(news_.bytes).whole(info_.bandwidth.bytes ? std::uint64_t{*info_.bandwidth.bytes} + 1 : 0);
    out.whole(news_.updates).append(states.data());
}

void PlayerView::write(Catalog& catalog, const WorldTrack& track, SeenBefore& before, Bytes& out) const {
    out.flag(info_.paused).real(info_.range_scale).whole(info_.budget ? std::uint64_t{*info_.budget} + 1 : 0);
    write_vantage(catalog, out);
    write_cameras(catalog, out);
    write_seen(catalog, before, out);
    write_numbers(news_.entered, catalog, out);
    write_numbers(news_.out_of_sight, catalog, out);
    out.whole(news_.despawned.size());
    for (const IdentityId id : news_.despawned) {
        const std::uint32_t number = catalog.number(id);
        const std::optional<Spot> spot = track.spot_of(number);
        out.whole(number).flag(spot.has_value());
        if (spot) out.whole(spot->space).point(spot->position);
    }
}

}  // namespace purview::viewer
