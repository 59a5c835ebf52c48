#include "zones/mirror.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace purview::zones {
namespace {

template <class Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

/// A node that has it already keeps it for a margin farther.
void add_near(Nodes& audience, const Region& region, const Nodes& former) {
    if (audience != region.near) audience = united(audience, region.near);
    for (const NodeId node : former) {
        if (!has(audience, node) && has(region.still_near, node)) audience = united(audience, {node});
    }
}

Vec3 position_at(StridedPositions positions, std::size_t nth) {
    Vec3 position;
    std::memcpy(&position, static_cast<const std::byte*>(positions.first) + (nth * positions.stride), sizeof(Vec3));
    return position;
}

/// A bit for each of at most 64 moves that may be of a watched identity, or to outside the box. It has no branch.
std::uint64_t worth_a_look(std::span<const IdentityId> ids, StridedPositions positions, const Watchlist& watchlist,
                           Box box, Plane plane) {
    const auto may_be_watched = watchlist.filter();
    // At -O2, GCC makes a branch of `std::min`.
    const auto least = [](float one, float other) { return one < other ? one : other; };
    const std::size_t second_axis = plane == Plane::xy ? offsetof(Vec3, y) : offsetof(Vec3, z);
    std::uint64_t found = 0;
    constexpr std::size_t ahead = 128;
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
        const std::byte* const position = static_cast<const std::byte*>(positions.first) + (nth * positions.stride);
        prefetch(position, ahead * positions.stride);
        prefetch(&ids[nth], ahead * sizeof(IdentityId));
        Vec2 at;
        std::memcpy(&at.x, position, sizeof at.x);
        std::memcpy(&at.y, position + second_axis, sizeof at.y);
        const float room = least(least(at.x - box.left, box.right - at.x), least(at.y - box.bottom, box.top - at.y));
        found |= (may_be_watched(ids[nth]) | (room > 0 ? 0U : 1U)) << nth;
    }
    return found;
}

}  // namespace

Mirror::Mirror(Zone& zone) : zone_{zone}, ledger_{zone.ledger}, stamp_{random_start()} {
    for (NodeId node; node.value < zone.config.world.max_nodes; ++node.value) everyone_.push_back(node);
    places_.push_back({{}, audience_index({})});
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
    return audiences_[places_[ledger_.entries[slot].place].audience];
}

const Nodes& Mirror::audience_of(std::uint32_t slot) const {
    return audiences_[places_[ledger_.entries[slot].place].audience].nodes;
}

void Mirror::queue(std::uint32_t slot) {
    if (!std::exchange(ledger_.entries[slot].is_queued, true)) queued_.push_back(slot);
}

void Mirror::queue_if(const auto& holds) {
    ledger_.for_each([&](std::uint32_t slot) {
        if (!ledger_.entries[slot].is_ghost() && holds(slot)) queue(slot);
    });
}

void Mirror::note_spawn(IdentityId id) { note_change(ledger_.add(id, stamp_++, Ledger::at_home)); }

void Mirror::note_despawn(std::uint32_t slot) {
    const Ledger::Entry& entry = ledger_.entries[slot];
    if (const std::uint32_t audience = places_[entry.place].audience; audience != 0)
        despawned_.emplace_back(Life{entry.id, entry.stamp}, audience);
    sent_away_.erase(entry.id);
    ledger_.remove(slot);
}

void Mirror::note_change(std::uint32_t slot) {
    ledger_.entries[slot].is_changed = true;
    queue(slot);
}

void Mirror::note_turn(std::uint32_t slot) {
    if (!audience_of(slot).empty()) audience_at(slot).turned.push_back(ledger_.entries[slot].id);
}

void Mirror::note_bytes(std::uint32_t slot) {
    if (!audience_of(slot).empty()) audience_at(slot).noted.push_back(ledger_.entries[slot].id);
}

void Mirror::note_mark(std::uint32_t slot) {
    if (!audience_of(slot).empty()) audience_at(slot).marked.push_back(ledger_.entries[slot].id);
}

void Mirror::send_away(std::uint32_t slot, NodeId to) {
    sent_away_[ledger_.entries[slot].id] = to;
    queue(slot);
}

void Mirror::hold(const Hold& wanted) {
    if (!ledger_.is_owned(wanted.id) || wanted.node == zone_.config.node || !has(everyone_, wanted.node)) return;
    for (const Part& part : parts_from(zone_.engine, root_of(zone_.engine, wanted.id))) {
        const std::uint32_t slot = ledger_.find(part.id);
        ledger_.set_place(slot, place_index({{}, audience_index(united(audience_of(slot), {wanted.node}))}));
        note_change(slot);
        lingering_.erase({part.id, wanted.node});
    }
}

/// False for a ghost.
bool Mirror::note_move(IdentityId id, Vec3 position) {
    Watchlist::Item& item = ledger_.watchlist.find(id);
    if (item.place >= Ledger::mirrored_from({0})) return false;
    const Place& place = places_[item.place];
    if (!place.box.holds(on_ground(position, zone_.config.world.plane))) [[unlikely]] {
        // What has no region is new here, or a component that names its object.
        const std::uint32_t slot = item.slot != Ledger::no_slot ? item.slot : ledger_.find(id);
        if (slot != Ledger::no_slot) place.box == Box{} ? note_change(slot) : queue(slot);
    }
    if (place.audience == 0 || item.told == position) return true;
    item.told = position;
    Audience& audience = audiences_[place.audience];
    audience.moved.push_back(id);
    audience.positions.push_back(position);
    return true;
}

// Each block's lookups begin to load while the next block is tested.
std::optional<IdentityId> Mirror::note_moves(std::span<const IdentityId> ids, StridedPositions positions) {
    constexpr std::size_t block = 64;
    const auto nth_of = [](std::size_t first, std::uint64_t bits) {
        return first + static_cast<std::size_t>(std::countr_zero(bits));
    };
    std::uint64_t due = 0;
    for (std::size_t first = 0; first < ids.size() || due != 0; first += block) {
        std::uint64_t next = 0;
        if (first < ids.size()) {
            const StridedPositions some{static_cast<const std::byte*>(positions.first) + (first * positions.stride),
                                        positions.stride};
            next = worth_a_look(ids.subspan(first, std::min(block, ids.size() - first)), some, ledger_.watchlist,
                                places_[Ledger::at_home].box, zone_.config.world.plane);
        }
        for (std::uint64_t bits = next; bits != 0; bits &= bits - 1)
            ledger_.watchlist.prefetch(ids[nth_of(first, bits)]);
        for (; due != 0; due &= due - 1) {
            const std::size_t nth = nth_of(first - block, due);
            if (note_move(ids[nth], position_at(positions, nth))) [[likely]]
                continue;
            // The batch is refused, so what was noted of it has to be overruled.
            for (const IdentityId noted : ids.first(nth)) {
                if (ledger_.is_owned(noted)) note_change(ledger_.find(noted));
            }
            return ids[nth];
        }
        due = next;
    }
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

/// Comes while the slots still have their `former` audiences, which differ if trees have merged.
void Mirror::send_tree(IdentityId root, std::span<const std::uint32_t> slots, const Nodes& audience,
                       const Nodes& former, std::map<NodeId, Frame>& frames) const {
    const bool is_changed =
        std::ranges::any_of(slots, [&](std::uint32_t slot) { return ledger_.entries[slot].is_changed; });
    std::optional<Tree> tree;
    for (const NodeId node : united(audience, former)) {
        const auto found = frames.find(node);
        if (found == frames.end()) continue;
        Frame& frame = found->second;
        const bool has_all =
            std::ranges::all_of(slots, [&](std::uint32_t slot) { return has(audience_of(slot), node); });
        if (is_changed || !has_all || frame.is_full) {
            if (!tree) tree = pack_tree(zone_, root);
            frame.trees.push_back(*tree);
        }
        if (has(audience, node)) continue;
        for (const std::uint32_t slot : slots) frame.parting.push_back(ledger_.entries[slot].id);
    }
}

Nodes Mirror::with_lingering(IdentityId root, Nodes audience, const Nodes& former) {
    const std::uint64_t end = zone_.ticks + zone_.ranges.longest_linger();
    if (end == zone_.ticks) return audience;
    for (const NodeId node : former) {
        if (has(audience, node)) {
            lingering_.erase({root, node});
            continue;
        }
        const auto [found, is_new] = lingering_.try_emplace({root, node}, end);
        if (is_new) lingering_ends_.emplace_back(*found);
        if (found->second > zone_.ticks) audience = united(audience, {node});
    }
    return audience;
}

/// A request to stay holds for one tick, and one for another node for as long as that has a lease.
std::optional<NodeId> Mirror::asked_for(IdentityId id, const std::map<NodeId, Frame>& frames) {
    const auto request = sent_away_.find(id);
    if (request == sent_away_.end()) return std::nullopt;
    const NodeId to = request->second;
    if (frames.contains(to)) return to;
    sent_away_.erase(request);
    return to == zone_.config.node ? std::optional{to} : std::nullopt;
}

void Mirror::review(IdentityId root, Tiles& tiles, std::map<NodeId, Frame>& frames, Departures& departures) {
    struct Spot {
        Box box{};
        Vec3 told = Ledger::untold;
        bool is_home = false;
    };
    const NodeId self = zone_.config.node;
    std::vector<std::uint32_t> slots;
    std::vector<Spot> spots;
    Nodes audience, former;
    NodeId holder = self;
    std::optional<NodeId> asked;
    for (const auto& [id, object] : parts_from(zone_.engine, root)) {
        const std::uint32_t slot = slots.emplace_back(ledger_.find(id));
        if (audience_of(slot) != former) former = united(former, audience_of(slot));
        if (ledger_.entries[slot].is_everywhere) audience = everyone_;
        if (const std::optional<NodeId> to = asked_for(id, frames)) asked = to;
        if (id != object) {
            spots.push_back({.is_home = spots.back().is_home});
            continue;
        }
        const IdentityInfo info = zone_.engine.describe(id).value();
        const Region& region = tiles.region_at(info.position, info.space);
        // A child may stop following by a move to where it is.
        spots.push_back(
            {region.box, id == root ? info.position : Ledger::untold, tiles.is_home(info.position, info.space)});
        add_near(audience, region, audience_of(slot));
        if (id == root && !region.is_kept) holder = tiles.holder(tiles.tile_at(info.position, info.space));
    }
    if (const NodeId owner = asked.value_or(holder); owner != self) {
        audience = united(audience, {owner});
        departures[owner].roots.push_back(root);
    }
    std::erase(audience, self);
    audience = with_lingering(root, std::move(audience), former);
    send_tree(root, slots, audience, former, frames);
    const std::uint32_t index = audience_index(audience);
    for (std::size_t nth = 0; nth < slots.size(); ++nth) {
        const auto& [box, told, is_home] = spots[nth];
        ledger_.set_place(slots[nth], is_home && index == 0 ? Ledger::at_home : place_index({box, index}), told);
        ledger_.entries[slots[nth]].is_queued = ledger_.entries[slots[nth]].is_changed = false;
    }
    // Until it has gone, it is reviewed again on each tick.
    if (holder != self || asked) strays_.push_back(slots.front());
}

void Mirror::follow_map(const Tiles& tiles) {
    if (std::exchange(map_version_, tiles.map().version) == tiles.map().version) return;
    std::vector<SpaceId> spaces;
    for (const SpaceHolders& named : tiles.map().spaces) spaces.push_back(named.space);
    const bool is_home_kept =
        std::exchange(spaces_with_maps_, spaces) == spaces && tiles.home().holds(places_[Ledger::at_home].box);
    places_[Ledger::at_home].box = tiles.home();
    queue_if([&](std::uint32_t slot) { return !is_home_kept || ledger_.entries[slot].place != Ledger::at_home; });
}

Departures Mirror::collect(Tiles& tiles, std::map<NodeId, Frame>& frames) {
    empty_lists(frames);
    follow_map(tiles);
    if (std::ranges::any_of(frames, [](const auto& one) { return one.second.is_full; }))
        queue_if([&](std::uint32_t slot) { return !audience_of(slot).empty(); });
    const auto ended = std::ranges::find_if(lingering_ends_, [&](const auto& one) { return one.second > zone_.ticks; });
    const std::vector<std::pair<Lingerer, std::uint64_t>> over{lingering_ends_.begin(), ended};
    lingering_ends_.erase(lingering_ends_.begin(), ended);
    for (const auto& [lingerer, end] : over) {
        if (ledger_.is_owned(lingerer.first)) queue(ledger_.find(lingerer.first));
    }

    Departures departures;
    for (const std::uint32_t slot : std::exchange(queued_, {})) {
        if (ledger_.entries[slot].is_queued && !ledger_.entries[slot].is_ghost())
            review(root_of(zone_.engine, ledger_.entries[slot].id), tiles, frames, departures);
    }
    for (const std::uint32_t slot : std::exchange(strays_, {})) queue(slot);
    for (const auto& [lingerer, end] : over) {
        if (const auto found = lingering_.find(lingerer); found != lingering_.end() && found->second == end)
            lingering_.erase(found);
    }
    return departures;
}

void Mirror::adopt(std::uint32_t slot, Nodes audience) {
    audience = without_repeats(std::move(audience));
    std::erase(audience, zone_.config.node);
    ledger_.set_place(slot, place_index({{}, audience_index(audience)}));
    note_change(slot);
}

void Mirror::release(std::uint32_t slot) {
    audience_at(slot).released.push_back(ledger_.entries[slot].id);
    sent_away_.erase(ledger_.entries[slot].id);
    ledger_.set_place(slot, Ledger::mirrored_from(no_node));
    ledger_.entries[slot].is_queued = ledger_.entries[slot].is_changed = false;
}

}  // namespace purview::zones
