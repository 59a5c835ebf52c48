// A node's tick. The frames of tick T come from whoever owned each tree when T began, and the hand-offs of T follow
// them. So each player is ticked once, by the node that its avatar is on, in a world that is as of T all around it.
#include <algorithm>

#include "zones/node_state.hpp"

namespace purview::zones {

Report Node::State::tick(Clock::time_point deadline) {
    keep_in_touch();
    require_lease();
    advance_clock();
    follow_map();
    checkpoint_if_due();
    const Departures departures = send_frames(deadline);
    apply_frames(deadline);
    send_hand_offs(departures);
    take_hand_offs(deadline);
    require_lease();
    Report report = zone.engine.tick();
    ghosts.sweep_orphans();
    return report;
}

void Node::State::attempt(const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        trouble = Status{error.code(), error.what()};
    }
}

void Node::State::note(HandOffStep step) const {
    if (config.on_step) config.on_step(step);
}

void Node::State::require_lease() const {
    if (registry.is_valid()) return;
    const std::string name = "node " + std::to_string(config.node.value);
    if (registry.is_replaced()) throw Error{StatusCode::duplicate_id, "another process has joined as " + name};
    throw Error{StatusCode::io_error,
                "the lease of " + name + " has lapsed" + (trouble.ok() ? "" : ": " + std::string{trouble.message()})};
}

/// Whether the two send each other a frame on this tick, news or not.
bool Node::State::is_nearby(NodeId node) const {
    return has(nearby_, node) || (!config.world.all_are_neighbours && map_changed_at_ == zone.stats.tick);
}

/// News goes from neighbour to neighbour in a tick, so in so many it has reached all nodes.
std::uint64_t Node::State::lead() const { return 2 + (config.world.all_are_neighbours ? 0 : peers.live().size()); }

void Node::State::follow_leases() {
    for (const Event& event : peers.follow_leases()) {
        zone.events.push_back(event);
        if (event.kind == EventKind::node_lost) ghosts.lose(event.node);
        if (event.kind == EventKind::node_lost) lenders.lose(event.node);
    }
}

void Node::State::keep_in_touch() {
    attempt([&] { should_look_in_stream_ = registry.keep() || should_look_in_stream_; });
    attempt([&] {
        // Bounded, so that a flood cannot hold the tick up for ever.
        for (int left = 1 << 16; left > 0 && peers.receive({}); --left) continue;
    });
    follow_leases();
}

// No neighbour gets ahead while it waits for this node. One that has stopped waiting sets the count.
void Node::State::advance_clock() {
    ++zone.ticks;
    std::uint64_t next = zone.stats.tick + 1;
    for (const NodeId node : peers.live()) {
        const bool waits = config.world.all_are_neighbours || has(nearby_, node);
        if (peers.heard(node) > next + (waits ? 0 : lead())) next = peers.heard(node);
    }
    zone.stats.tick = next;
}

void Node::State::follow_map() {
    const std::uint64_t now = zone.stats.tick;
    if (!next_map_ && registry.map().version != tiles.map().version) {
        next_map_ = registry.map();
        next_map_->from_tick = std::min(next_map_->from_tick, now + (2 * lead()));
    }
    if (!next_map_ || next_map_->from_tick > now) return;
    tiles = Tiles{config.world, *std::exchange(next_map_, std::nullopt), config.node};
    nearby_ = tiles.neighbours();
    map_changed_at_ = now;
}

void Node::State::post_checkpoint() {
    Transfer transfer = transfers.pack_all();
    transfer.tick = zone.stats.tick;
    transfer.bookmark = journal.bookmark();
    journal.post(config.node, transfer);
    checkpointed_at_ = zone.ticks;
}

void Node::State::flush() {
    journal.flush([&](NodeId to, const Notice& notice) { peers.send(to, notice); });
}

void Node::State::checkpoint_if_due() {
    attempt([&] { flush(); });
    const bool is_due = checkpointed_at_
                            ? config.checkpoint_ticks != 0 && zone.ticks >= *checkpointed_at_ + config.checkpoint_ticks
                            : !is_resumed || config.checkpoint_ticks != 0;
    if (!is_due || !journal.is_flushed()) return;
    post_checkpoint();
    attempt([&] { flush(); });
}

/// What a player sees may linger after its hand-off, so its new node has to hear of changes to that.
void Node::State::hold_scenery(const Departures& departures, std::map<NodeId, Frame>& frames) {
    if (zone.ranges.longest_linger() == 0) return;
    for (const auto& [to, roots] : departures) {
        for (const IdentityId id : transfers.scenery_of(roots, to, tiles)) {
            mirror.hold({id, to});
            if (!zone.ledger.is_ghost(id)) continue;
            // It may have changed hands since its last frame.
            for (auto& [node, frame] : frames) frame.holds.push_back({id, to});
        }
    }
}

Departures Node::State::send_frames(Clock::time_point deadline) {
    const Frame blank{.tick = zone.stats.tick, .load = zone.ledger.owned()};
    std::map<NodeId, Frame> frames;
    for (const NodeId node : peers.live())
        frames.emplace_hint(frames.end(), node, blank)->second.is_full = peers.wants_full(node);
    Departures departures = mirror.collect(tiles, frames);
    lenders.collect(frames);
    // A tree waits here while it could only wait elsewhere.
    const bool can_store = broker.is_connected() && journal.is_flushed();
    std::erase_if(departures, [&](const auto& one) { return !can_store || !frames.contains(one.first); });
    hold_scenery(departures, frames);

    std::vector<FarFrame> far_frames;
    for (auto& [node, frame] : frames) {
        frame.announces = departures.contains(node);
        if (peers.send(node, frame, is_nearby(node)) && !is_nearby(node)) far_frames.push_back({config.node, node});
    }
    if (config.world.all_are_neighbours) {
        const Clock::time_point now = Clock::now();
        const auto patience = std::min<Clock::duration>((deadline - now) / 2, config.world.lease / 4);
        roll_call_.emplace(peers, config.node, blank, std::move(far_frames), now + patience);
    }
    if (!departures.empty()) note(HandOffStep::announced);
    return departures;
}

void Node::State::wait_for(Clock::time_point deadline, const std::function<bool(NodeId)>& is_awaited) {
    const auto is_missing = [&](NodeId node) { return peers.holds_lease(node) && is_awaited(node); };
    const auto is_done = [&] {
        if (roll_call_) roll_call_->advance();
        return (!roll_call_ || roll_call_->is_over()) && std::ranges::none_of(peers.live(), is_missing);
    };
    while (!is_done() && Clock::now() < deadline && !registry.is_replaced()) {
        attempt([&] { should_look_in_stream_ = registry.keep() || should_look_in_stream_; });
        const Clock::time_point retry = Clock::now() + std::chrono::milliseconds{10};
        const Clock::time_point until = std::min(roll_call_ ? roll_call_->due() : deadline, deadline);
        attempt([&] { peers.receive(std::min(until, std::max(registry.due(), retry))); });
    }
    for (const NodeId node : peers.live()) {
        if (is_missing(node)) late = united(late, {node});
    }
}

void Node::State::apply_frames(Clock::time_point deadline) {
    const std::uint64_t now = zone.stats.tick;
    wait_for(deadline, [&](NodeId node) {
        return peers.heard(node) < now && (is_nearby(node) || (roll_call_ && roll_call_->expects(node)));
    });
    follow_leases();
    for (const NodeId node : peers.live()) {
        while (const std::optional<Frame> frame = peers.take(node, now)) {
            ghosts.apply(node, *frame);
            for (const Hold& hold : frame->holds) mirror.hold(hold);
            if (!lenders.apply(node, *frame)) peers.request_full(node);
        }
        if (peers.has_gap(node)) late = united(late, {node});
    }
    for (const NodeId node : ghosts.take_doubts()) peers.request_full(node);
}

void Node::State::send_hand_offs(const Departures& departures) {
    for (const auto& [to, roots] : departures) {
        if (!has(peers.live(), to)) continue;
        Transfer transfer = transfers.pack(roots, to, tiles);
        transfer.tick = zone.stats.tick;
        journal.post(to, transfer);
        transfers.give_up(transfer, to);
        note(HandOffStep::packed);
    }
    if (!departures.empty()) attempt([&] { flush(); });
}

void Node::State::take_hand_offs(Clock::time_point deadline) {
    wait_for(deadline, [&](NodeId node) { return peers.owes_hand_off(node, zone.stats.tick); });
    if (!should_look_in_stream_ && peers.noticed() <= looked_up_to_) return;
    attempt([&] {
        const std::uint64_t up_to = std::exchange(should_look_in_stream_, true) ? UINT64_MAX : peers.noticed();
        while (const Journal::Entry* const entry = journal.peek(up_to)) {
            require_lease();
            transfers.take(entry->transfer, entry->from);
            journal.pop();
        }
        looked_up_to_ = peers.noticed();
        should_look_in_stream_ = false;
    });
}

void Node::State::give(std::span<const Tile> given, NodeId to) {
    require_lease();
    TileMap map = with_holder(tiles.map(), config.world, given, to);
    map.from_tick = zone.stats.tick + lead();
    if (registry.map().version != tiles.map().version || !registry.replace_map(map))
        throw Error{StatusCode::busy, "an earlier change to the map is not in force yet"};
}

}  // namespace purview::zones
