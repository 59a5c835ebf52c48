// The calls of `Node`. Its parts throw, and here that becomes a `Status`.
#include <algorithm>
#include <cmath>
#include <thread>

#include "purview/limits.hpp"
#include "zones/node_state.hpp"

namespace purview::zones {
namespace {

void require_setting(bool holds, const char* fault) {
    if (!holds) throw Error{StatusCode::invalid_argument, fault};
}

/// Anything else could mean something in a subject.
bool is_plain_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '-' || letter == '_';
}

NodeConfig checked(NodeConfig config) {
    const World& world = config.world;
    const auto is_length = [](float value) { return value > 0 && value <= limits::coordinate; };
    const auto is_scale = [](float value) { return value >= 1 && value <= limits::range_scale; };
    require_setting(!world.name.empty() && world.name.size() <= 64 && std::ranges::all_of(world.name, is_plain_letter),
                    "a world's name must have from 1 to 64 letters, digits, '-' and '_'");
    require_setting(world.plane == Plane::xy || world.plane == Plane::xz, "the world's plane is unknown");
    require_setting(std::abs(world.origin.x) <= limits::coordinate && std::abs(world.origin.y) <= limits::coordinate,
                    "the world's origin is out of range");
    require_setting(is_length(world.tile) && is_length(world.margin) && is_length(world.halo),
                    "the world's tile, margin and halo must be above 0, and at most 1e12");
    require_setting(world.halo >= 2 * world.margin, "the world's halo must be at least twice its margin");
    require_setting(world.columns > 0 && world.rows > 0 && std::uint64_t{world.columns} * world.rows <= 65'536,
                    "a world must have from 1 to 65,536 tiles");
    require_setting(is_scale(world.identity_scale) && is_scale(world.player_scale),
                    "the world's scales must be from 1 to 1,024");
    require_setting(world.surface >= 0 && world.shape_dead_zone >= 0 &&
                        double{world.surface} + world.shape_dead_zone <= world.halo - (2.0 * world.margin),
                    "the world's surface and shape_dead_zone must be at least 0, and together fit the halo");
    require_setting(world.nodes > 0 && world.nodes <= world.max_nodes && world.max_nodes <= 1'024,
                    "the world's nodes must be from 1 to max_nodes, which is at most 1,024");
    require_setting(world.nodes <= world.columns * world.rows, "the world must have a tile for each of its nodes");
    require_setting(config.node.value < world.max_nodes, "the node's id must be below the world's max_nodes");
    require_setting(world.lease >= std::chrono::milliseconds{100} && world.lease <= std::chrono::hours{24},
                    "the world's lease must be from 0.1 s to a day");
    require_setting(world.frame_bytes >= 1'024, "the world's frame_bytes must be at least 1,024");
    require_setting(!config.server.url.empty(), "the server's URL is not set");
    require_setting(config.server.replicas >= 1 && config.server.replicas <= 5, "the replicas must be from 1 to 5");
    require_setting(config.server.timeout.count() > 0 && config.server.timeout <= std::chrono::hours{24},
                    "the server's timeout must be above 0, and at most a day");
    return config;
}

Clock::time_point after(std::chrono::milliseconds wait) {
    return Clock::now() + std::clamp<std::chrono::milliseconds>(wait, {}, std::chrono::hours{24 * 365});
}

Status outcome_of(const std::function<void()>& call) {
    return refusal_or([&] {
        call();
        return Status{};
    });
}

}  // namespace

Node::State::State(Engine& engine, NodeConfig given) : zone{engine, checked(std::move(given))} {
    zone.stats.tick = tiles.map().from_tick;
    const auto replay = [&](const Journal::Entry& entry) {
        is_resumed = true;
        zone.stats.tick = std::max(zone.stats.tick, entry.transfer.tick);
        transfers.replay(entry.transfer, entry.from, entry.to);
    };
    std::ranges::for_each(journal.recover(), replay);
    // One that clashes goes on waiting, with those behind it.
    for (; journal.next() != nullptr && !transfers.clash_in(journal.next()->transfer); journal.pop())
        replay(*journal.next());
    had_clash_ = journal.next() != nullptr;
    transfers.end_replay();
    engine.set_gate(&gate).check();
}

Node::State::~State() { static_cast<void>(zone.engine.set_gate(nullptr)); }

std::uint32_t Node::State::own_slot(IdentityId id) {
    gate.settle();
    const std::uint32_t slot = gate.own_slot(id);
    if (slot == Ledger::no_slot) zone.engine.describe(id).check();
    return slot;
}

void Node::State::require_served(PlayerId player) const {
    if (!zone.serves(player))
        throw Error{StatusCode::unknown_player, "this node does not serve player " + std::to_string(player.value)};
}

void Node::State::require_receiver(NodeId to) const {
    if (to.value >= config.world.max_nodes || !registry.lease(to).is_held)
        throw Error{StatusCode::invalid_argument, "no node " + std::to_string(to.value) + " has a lease"};
}

Result<Node> Node::join(Engine& engine, NodeConfig config) {
    return refusal_or([&]() -> Result<Node> {
        require_setting(engine.gate() == nullptr, "the engine has a gate already, such as another node's");
        return Node{std::make_unique<State>(engine, std::move(config))};
    });
}

Node::Node(std::unique_ptr<State> state) noexcept : state_{std::move(state)} {}
Node::Node(Node&& other) noexcept = default;
Node& Node::operator=(Node&& other) noexcept = default;
Node::~Node() = default;

bool Node::resumed() const noexcept { return state_->is_resumed; }
std::span<const Event> Node::events() const noexcept { return state_->zone.events; }

Status Node::wait_for_nodes(std::chrono::milliseconds timeout) {
    return outcome_of([&, deadline = after(timeout)] {
        Registry& registry = state_->registry;
        for (NodeId node; node.value < state_->config.world.max_nodes; ++node.value) {
            if (state_->tiles.tiles_of(node).empty()) continue;
            for (registry.poll(); !registry.lease(node).is_held; registry.poll()) {
                if (Clock::now() >= deadline)
                    throw Error{StatusCode::io_error, "node " + std::to_string(node.value) + " has not joined"};
                registry.keep();
                std::this_thread::sleep_for(std::chrono::milliseconds{10});
            }
        }
    });
}

TickResult Node::tick(std::chrono::milliseconds wait) {
    State& state = *state_;
    state.zone.events.clear();
    state.late.clear();
    state.zone.trouble = {};
    state.ghosts.begin_tick();
    Report report = refusal_or([&] {
        const State::Ungated ungated{state};
        return state.tick(after(wait));
    });
    return {std::move(report), state.late, state.ghosts.moved, state.ghosts.positions, state.zone.trouble};
}

bool Node::owns(IdentityId id) const {
    state_->gate.settle();
    return state_->zone.ledger.is_owned(id) && state_->registry.is_valid();
}

bool Node::owns(PlayerId player) const { return state_->zone.serves(player) && state_->registry.is_valid(); }

Status Node::set_bytes(IdentityId id, std::span<const std::byte> bytes) {
    return outcome_of([&] {
        const std::uint32_t slot = state_->own_slot(id);
        Bytes& kept = state_->zone.ledger.entries[slot].bytes;
        if (std::ranges::equal(kept, bytes)) return;
        kept = Bytes(bytes.begin(), bytes.end());
        state_->mirror.note_bytes(slot);
    });
}

std::span<const std::byte> Node::bytes(IdentityId id) const {
    state_->gate.settle();
    return state_->zone.ledger.entries[state_->zone.ledger.find(id)].bytes;
}

Status Node::set_everywhere(IdentityId id, bool everywhere) {
    return outcome_of([&] {
        const std::uint32_t slot = state_->own_slot(id);
        if (std::exchange(state_->zone.ledger.entries[slot].is_everywhere, everywhere) != everywhere)
            state_->mirror.note_change(slot);
    });
}

Status Node::set_avatar(PlayerId player, IdentityId id) {
    return outcome_of([&] {
        state_->own_slot(id);
        state_->require_served(player);
        state_->zone.ledger.avatars[player] = id;
    });
}

Status Node::set_remote(PlayerId player) {
    return outcome_of([&] {
        const State::Ungated ungated{*state_};
        make_remote(state_->zone, player);
    });
}

Status Node::hand_over(IdentityId id, NodeId to) {
    return outcome_of([&] {
        const std::uint32_t slot = state_->own_slot(id);
        state_->require_receiver(to);
        state_->mirror.send_away(slot, to);
    });
}

Status Node::hand_over(PlayerId player, NodeId to) {
    return outcome_of([&] {
        state_->require_served(player);
        state_->require_receiver(to);
        state_->zone.ledger.sent_away[player] = to;
    });
}

Status Node::checkpoint() {
    return outcome_of([&] {
        state_->gate.settle();
        state_->checkpoint();
    });
}

NodeId Node::holder(Vec3 position, SpaceId space) const {
    return state_->tiles.holder(state_->tiles.tile_at(position, space));
}

std::vector<Tile> Node::tiles_of(NodeId node) const { return state_->tiles.tiles_of(node); }

Status Node::give(std::span<const Tile> tiles, NodeId to) {
    return outcome_of([&] { state_->change_map(with_holder(state_->tiles.map(), state_->config.world, tiles, to)); });
}

Status Node::reset_space(SpaceId space) {
    return outcome_of([&] {
        TileMap map = state_->tiles.map();
        std::erase_if(map.spaces, [&](const SpaceHolders& named) { return named.space == space; });
        state_->change_map(std::move(map));
    });
}

Result<bool> Node::balance() {
    return refusal_or([&]() -> Result<bool> { return state_->balance(); });
}

NodeStats Node::stats() const {
    state_->gate.settle();
    NodeStats stats = state_->zone.stats;
    const Broker::Traffic traffic = state_->broker.traffic();
    stats.bytes_sent = traffic.bytes_sent;
    stats.bytes_received = traffic.bytes_received;
    stats.owned = state_->zone.ledger.owned();
    stats.ghosts = state_->zone.ledger.ghosts();
    return stats;
}

Status erase_world(const Server& server, const std::string& name) {
    return outcome_of([&] {
        const NodeConfig config = checked({.server = server, .world = {.name = name}});
        Broker{config.server, config.world, no_node}.erase_stores();
    });
}

}  // namespace purview::zones
