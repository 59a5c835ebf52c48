#include "zones/mirror.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <random>

namespace purview::zones {
namespace {

/// It equals no position.
constexpr Vec3 untold{std::numeric_limits<float>::quiet_NaN()};

/// Far from any other process's, and from 0.
std::uint64_t first_stamp() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>{1, std::uint64_t{1} << 63U}(device);
}

template <class Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

Mirror::Mirror(Zone& zone) : zone_{zone}, ledger_{zone.ledger}, stamp_{first_stamp()} {
    for (NodeId node; node.value < zone.config.world.max_nodes; ++node.value) everyone_.push_back(node);
    place_index({{}, audience_index({})});
}

std::uint32_t Mirror::audience_index(const Nodes& nodes) {
    const auto [found, is_new] = audience_indexes_.try_emplace(nodes, static_cast<std::uint32_t>(audiences_.size()));
    if (is_new) audiences_.push_back({nodes});
    return found->second;
}

std::uint32_t Mirror::place_index(const Place& place) {
    const auto [found, is_new] = place_indexes_.try_emplace(place, static_cast<std::uint32_t>(places_.size()));
    if (is_new) places_.push_back(place);
    return found->second;
}

Mirror::Audience& Mirror::audience_at(std::uint32_t slot) {
    return audiences_[places_[ledger_.tracks[slot].place].audience];
}

const Nodes& Mirror::audience_of(std::uint32_t slot) const {
    return audiences_[places_[ledger_.tracks[slot].place].audience].nodes;
}

void Mirror::queue(std::uint32_t slot) {
    if (!std::exchange(ledger_.entries[slot].is_queued, true)) queued_.push_back(slot);
}

void Mirror::queue_all() {
    ledger_.for_each([&](std::uint32_t slot) {
        if (!ledger_.tracks[slot].is_ghost()) queue(slot);
    });
}

void Mirror::note_spawn(IdentityId id) { note_change(ledger_.add(id, stamp_++, 0)); }

void Mirror::note_despawn(std::uint32_t slot) {
    const auto [id, next, place] = ledger_.tracks[slot];
    if (places_[place].audience != 0)
        despawned_.emplace_back(Life{id, ledger_.entries[slot].stamp}, places_[place].audience);
    sent_away_.erase(id);
    ledger_.remove(slot);
}

void Mirror::note_change(std::uint32_t slot) {
    ledger_.entries[slot].is_changed = true;
    queue(slot);
}

void Mirror::note_turn(std::uint32_t slot) {
    if (!audience_of(slot).empty()) audience_at(slot).turned.push_back(ledger_.tracks[slot].id);
}

void Mirror::note_bytes(std::uint32_t slot) {
    if (!audience_of(slot).empty()) audience_at(slot).noted.push_back(ledger_.tracks[slot].id);
}

void Mirror::note_mark(std::uint32_t slot) {
    if (!audience_of(slot).empty()) audience_at(slot).marked.push_back(ledger_.tracks[slot].id);
}

void Mirror::send_away(std::uint32_t slot, NodeId to) {
    sent_away_[ledger_.tracks[slot].id] = to;
    queue(slot);
}

/// It has left its region, or has none: it is new, or a component that names its object.
void Mirror::note_stray(std::uint32_t slot) {
    if (places_[ledger_.tracks[slot].place].box == Box{}) return note_change(slot);
    queue(slot);
}

std::optional<IdentityId> Mirror::note_moves(std::span<const IdentityId> ids, StridedPositions positions) {
    const Plane plane = zone_.config.world.plane;
    told_.resize(ledger_.tracks.size(), untold);
    std::uint32_t slot = last_moved_;
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
        slot = ledger_.find_after(slot, ids[nth]);
        const Ledger::Track track = ledger_.tracks[slot];
        if (track.is_ghost()) [[unlikely]] {
            // The batch is refused, so what was noted of it has to be overruled.
            for (const IdentityId noted : ids.first(nth)) {
                if (ledger_.is_owned(noted)) note_change(ledger_.find(noted));
            }
            return track.id;
        }
        Vec3 position;
        std::memcpy(&position, static_cast<const std::byte*>(positions.first) + (nth * positions.stride), sizeof(Vec3));
        const Place& place = places_[track.place];
        if (!place.box.holds(on_ground(position, plane)) && slot != Ledger::no_slot) [[unlikely]]
            note_stray(slot);
        if (place.audience == 0 || std::exchange(told_[slot], position) == position) continue;
        Audience& audience = audiences_[place.audience];
        audience.moved.push_back(track.id);
        audience.positions.push_back(position);
    }
    last_moved_ = slot;
    return std::nullopt;
}

void Mirror::empty_lists(std::map<NodeId, Frame>& frames) {
    const auto for_frames = [&](const Audience& audience, const auto& add) {
        for (const NodeId node : audience.nodes) {
            if (const auto frame = frames.find(node); frame != frames.end()) add(frame->second);
        }
    };
    for (const auto& despawn : std::exchange(despawned_, {}))
        for_frames(audiences_[despawn.second], [&](Frame& frame) { frame.despawned.push_back(despawn.first); });
    for (Audience& audience : audiences_) {
        std::vector<Turn> turns;
        std::vector<Note> notes;
        for (const IdentityId id : std::exchange(audience.turned, {})) {
            if (ledger_.is_owned(id)) turns.push_back({id, zone_.engine.describe(id).value().facing.value_or(Vec3{})});
        }
        for (const IdentityId id : std::exchange(audience.noted, {})) {
            if (ledger_.is_owned(id)) notes.push_back({id, ledger_.entries[ledger_.find(id)].bytes});
        }
        for_frames(audience, [&](Frame& frame) {
            append(frame.released, audience.released);
            append(frame.moved, audience.moved);
            append(frame.positions, audience.positions);
            append(frame.turns, turns);
            append(frame.notes, notes);
            append(frame.marked, audience.marked);
        });
        audience.released.clear();
        audience.marked.clear();
        audience.moved.clear();
        audience.positions.clear();
    }
}

/// Comes while the slots still have their old audiences, which differ if trees have merged.
void Mirror::send_tree(IdentityId root, std::span<const std::uint32_t> slots, const Nodes& audience,
                       std::map<NodeId, Frame>& frames) const {
    Nodes concerned = audience;
    bool is_changed = false;
    for (const std::uint32_t slot : slots) {
        if (audience_of(slot) != concerned) concerned = united(concerned, audience_of(slot));
        is_changed = is_changed || ledger_.entries[slot].is_changed;
    }
    std::optional<Tree> tree;
    for (const NodeId node : concerned) {
        const auto frame = frames.find(node);
        if (frame == frames.end()) continue;
        const bool stays = has(audience, node);
        const bool has_all =
            std::ranges::all_of(slots, [&](std::uint32_t slot) { return has(audience_of(slot), node); });
        if (stays && has_all && !is_changed && !frame->second.is_full) continue;
        if (!tree) tree = pack_tree(zone_, root);
        (stays ? frame->second.trees : frame->second.parting).push_back(*tree);
    }
}

void Mirror::review(IdentityId root, Tiles& tiles, std::map<NodeId, Frame>& frames, Departures& departures) {
    const NodeId self = zone_.config.node;
    std::vector<std::uint32_t> slots;
    std::vector<Box> boxes;
    Nodes audience;
    NodeId owner = self;
    for (const auto& [id, object] : parts_from(zone_.engine, root)) {
        const std::uint32_t slot = slots.emplace_back(ledger_.find(id));
        boxes.emplace_back();
        if (ledger_.entries[slot].is_everywhere) audience = everyone_;
        if (id == object) {
            const IdentityInfo info = zone_.engine.describe(id).value();
            const Region& region = tiles.region_at(info.position, info.space);
            boxes.back() = region.box;
            audience = united(audience, region.near);
            for (const NodeId node : audience_of(slot)) {
                if (!has(audience, node) && has(region.still_near, node)) audience = united(audience, {node});
            }
            if (id == root && !has(region.keepers, self)) owner = region.holder;
            // A child may stop following by a move to where it is.
            told_[slot] = id == root ? info.position : untold;
        }
        if (const auto asked = sent_away_.extract(id)) owner = asked.mapped();
    }
    if (owner != self) {
        audience = united(audience, {owner});
        departures[owner].push_back(root);
    }
    std::erase(audience, self);
    send_tree(root, slots, audience, frames);
    const std::uint32_t index = audience_index(audience);
    for (std::size_t nth = 0; nth < slots.size(); ++nth) {
        ledger_.tracks[slots[nth]].place = place_index({boxes[nth], index});
        ledger_.entries[slots[nth]].is_queued = ledger_.entries[slots[nth]].is_changed = false;
    }
}

Departures Mirror::collect(Tiles& tiles, std::map<NodeId, Frame>& frames) {
    told_.resize(ledger_.tracks.size(), untold);
    last_moved_ = Ledger::no_slot;
    empty_lists(frames);
    if (std::ranges::any_of(frames, [](const auto& one) { return one.second.is_full; })) {
        ledger_.for_each([&](std::uint32_t slot) {
            if (!ledger_.tracks[slot].is_ghost() && !audience_of(slot).empty()) queue(slot);
        });
    }
    Departures departures;
    for (const std::uint32_t slot : std::exchange(queued_, {})) {
        if (ledger_.entries[slot].is_queued && !ledger_.tracks[slot].is_ghost())
            review(root_of(zone_.engine, ledger_.tracks[slot].id), tiles, frames, departures);
    }
    return departures;
}

void Mirror::adopt(std::uint32_t slot, Nodes audience) {
    std::ranges::sort(audience);
    audience.erase(std::unique(audience.begin(), audience.end()), audience.end());
    std::erase(audience, zone_.config.node);
    ledger_.convert(slot, place_index({{}, audience_index(audience)}));
    note_change(slot);
}

void Mirror::release(std::uint32_t slot) {
    audience_at(slot).released.push_back(ledger_.tracks[slot].id);
    ledger_.convert(slot, Ledger::mirrored_from(no_node));
    ledger_.entries[slot].is_queued = ledger_.entries[slot].is_changed = false;
}

}  // namespace purview::zones
