// A node's tick. The frames of tick T come from whoever owned each tree when T began, and the hand-offs of T follow
// them. So each player is ticked once, by the node that its avatar is on, in a world that is as of T all around it.
#include <algorithm>
#include <thread>

#include "zones/node_state.hpp"

namespace purview::zones {

Report Node::State::tick(Clock::time_point deadline) {
    // Its successor's frames would pile up here.
    if (!registry.is_replaced()) keep_in_touch();
    require_lease();
    zone.ranges.update_linger(zone.engine);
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
        zone.trouble = Status{error.code(), error.what()};
    }
}

void Node::State::require_lease() const {
    if (registry.is_valid()) return;
    const std::string name = "node " + std::to_string(config.node.value);
    if (registry.is_replaced()) throw Error{StatusCode::duplicate_id, "another process has joined as " + name};
    const std::string cause = zone.trouble.ok() ? "" : ": " + std::string{zone.trouble.message()};
    throw Error{StatusCode::io_error, "the lease of " + name + " has lapsed" + cause};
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

void Node::State::keep_lease() { should_look_in_stream_ = registry.keep() || should_look_in_stream_; }

void Node::State::keep_in_touch() {
    if (!broker.is_connected()) zone.trouble = Status{StatusCode::io_error, "the NATS server is away"};
    if (const std::uint64_t count = broker.traffic().reconnects; std::exchange(reconnects_, count) != count)
        should_look_in_stream_ = true;
    attempt([&] { keep_lease(); });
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
    journal.post(config.node, transfer);
    checkpointed_at_ = zone.ticks;
}

void Node::State::flush() {
    journal.flush([&](NodeId to, const Notice& notice) { peers.send(to, notice); });
}

void Node::State::checkpoint() {
    flush();
    post_checkpoint();
    flush();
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
    for (const auto& [to, departure] : departures) {
        for (const IdentityId id : transfers.scenery_of(departure, to, tiles)) {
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
    const std::map<PlayerId, NodeId> without_avatars = transfers.route_players(peers.live());
    Departures departures = mirror.collect(tiles, frames);
    for (const auto& [player, to] : without_avatars) departures[to].players.insert(player);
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
    if (!departures.empty()) journal.note(HandOffStep::announced);
    return departures;
}

void Node::State::wait_for(Clock::time_point deadline, const std::function<bool(NodeId)>& is_awaited) {
    const auto is_missing = [&](NodeId node) { return peers.holds_lease(node) && is_awaited(node); };
    const auto is_done = [&] {
        if (roll_call_) roll_call_->advance();
        return (!roll_call_ || roll_call_->is_over()) && std::ranges::none_of(peers.live(), is_missing);
    };
    while (!is_done() && Clock::now() < deadline && !registry.is_replaced()) {
        attempt([&] { keep_lease(); });
        const Clock::time_point retry = Clock::now() + std::chrono::milliseconds{10};
        const Clock::time_point until = std::min(roll_call_ ? roll_call_->due() : deadline, deadline);
        attempt([&] { peers.receive(std::min(until, std::max(registry.due(), retry))); });
    }
    note_late(is_missing);
}

void Node::State::note_late(const std::function<bool(NodeId)>& is_late) {
    for (const NodeId node : peers.live()) {
        if (is_late(node)) late = united(late, {node});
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
    }
    for (const NodeId node : ghosts.take_doubts()) peers.request_full(node);
    note_late([&](NodeId node) { return peers.awaits_full(node); });
}

void Node::State::send_hand_offs(const Departures& departures) {
    for (const auto& [to, departure] : departures) {
        if (!has(peers.live(), to)) continue;
        Transfer transfer = transfers.pack(departure, to, tiles);
        journal.post(to, transfer);
        transfers.give_up(transfer, to);
        journal.note(HandOffStep::packed);
    }
    if (!departures.empty()) attempt([&] { flush(); });
}

void Node::State::take_hand_offs(Clock::time_point deadline) {
    wait_for(deadline, [&](NodeId node) { return peers.owes_hand_off(node, zone.stats.tick); });
    const auto is_untaken = [&](NodeId node) {
        return journal.holds_one_from(node) || !journal.has_taken(peers.noticed(node));
    };
    attempt([&] {
        // A replica that lags has yet to get what its leader has stored.
        for (read_stream(); std::ranges::any_of(peers.live(), is_untaken) && Clock::now() < deadline; read_stream()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
            keep_lease();
        }
    });
    note_late(is_untaken);
}

void Node::State::read_stream() {
    if (!should_look_in_stream_ && journal.has_taken(peers.noticed())) return;
    const std::uint64_t up_to = std::exchange(should_look_in_stream_, true) ? UINT64_MAX : peers.noticed();
    while (const Journal::Entry* const entry = journal.peek(up_to)) {
        require_lease();
        // A restart must not bring back the identity that it has waited for.
        const bool clashes = transfers.clash_in(entry->transfer).has_value();
        if (had_clash_ && !clashes) checkpoint();
        had_clash_ = clashes;
        transfers.take(entry->transfer, entry->from);
        if (entry->predates_join) transfers.pause_players(entry->transfer);
        journal.pop();
    }
    should_look_in_stream_ = false;
}

bool Node::State::try_to_change_map(TileMap map) {
    require_lease();
    ++map.version;
    map.from_tick = zone.stats.tick + lead();
    return registry.map().version == tiles.map().version && registry.replace_map(map);
}

void Node::State::change_map(TileMap map) {
    if (!try_to_change_map(std::move(map)))
        throw Error{StatusCode::busy, "an earlier change to the map is not in force yet"};
}

}  // namespace purview::zones
