#include "server.hpp"

#include <algorithm>
#include <span>

namespace lobby {

using purview::IdentityId;
using purview::PlayerId;

namespace {

/// Things come into view at 40 units, and leave beyond 45. The tiers are near, middling and all the rest.
purview::RuleSet sight() {
    return {.rules = {purview::DistanceRule{.distance = 40, .dead_zone = 5}},
            .tiers = {{.distance = 10, .dead_zone = 2}, {.distance = 25, .dead_zone = 2}},
            .pace = {{.interval = 1, .weight = 4}, {.interval = 2, .weight = 2}, {.interval = 4}}};
}

/// Players matter more than critters, and come into view first.
constexpr purview::Traffic of_avatar{.weight = 4, .update_bytes = message_size, .spawn_bytes = message_size};
constexpr purview::Traffic of_critter{.update_bytes = message_size, .spawn_bytes = message_size, .rank = 1};

/// What one packet holds beside its number. Spawns leave half of it to updates.
constexpr std::uint32_t packet_room = (most_messages - 1) * message_size;
constexpr purview::Bandwidth bandwidth{
    .bytes = packet_room, .entry_bytes = packet_room / 2, .exit_bytes = message_size};

/// After so many ticks without an acknowledgement, a packet counts as lost.
constexpr std::uint64_t patience = 10;

/// So that a flood cannot hold up the tick.
constexpr int most_events = 4'096;

}  // namespace

Server::Server(const ServerOptions& options)
    : options_{options}, socket_{Socket::listening(options.address, options.most_players)} {
    engine_.set_default_rule_set(engine_.add_rule_set(sight()).value()).check();

    walkers_[ghost] = {};
    for (std::size_t count = 0; count < options.critters; ++count)
        walkers_[IdentityId{++last_identity_}] = {.position = anywhere(random_), .wanders = true};
    for (const auto& [id, walker] : walkers_)
        engine_.spawn(id, {.position = walker.position, .traffic = of_critter}).check();
}

Server::~Server() {
    for (const auto& [player, session] : sessions_) enet_peer_disconnect_now(session.peer, 0);
}

// From the clients to the engine

void Server::receive(Clock::time_point deadline) {
    for (int count = 0; count < most_events; ++count) {
        const std::optional<Event> event = socket_.next_event(deadline);
        if (!event) return;
        if (event->type == Event::Type::connected) {
            join(event->peer);
        } else if (const auto known = players_.find(event->peer); known != players_.end()) {
            if (event->type == Event::Type::received) obey(known->second, event->packet);
            if (event->type == Event::Type::disconnected) leave(known->second);
        }
    }
}

void Server::join(ENetPeer* peer) {
    const auto timeout = static_cast<enet_uint32>(options_.timeout.count());
    enet_peer_timeout(peer, 0, timeout, timeout);
    // The engine sets the rate of updates, so ENet is not to thin them out as well.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);

    const PlayerId player{++last_player_};
    const IdentityId avatar{++last_identity_};
    const purview::Vec3 start = anywhere(random_);
    players_[peer] = player;
    sessions_[player] = {peer, avatar};
    walkers_[avatar] = {.position = start};

    engine_.add_player(player).check();
    engine_.set_bandwidth(player, bandwidth).check();
    engine_.spawn(avatar, {.position = start, .owner = player, .traffic = of_avatar}).check();
    if (player.value % 2 == 1) engine_.blacklist(ghost, player).check();
    tell(player, {{Kind::welcome, avatar, start}}, Delivery::reliable);
}

void Server::obey(PlayerId player, const Bytes& packet) {
    const auto messages = decode(packet);
    const auto is = [&](Kind kind) { return messages && messages->size() == 1 && messages->front().kind == kind; };
    Session& session = sessions_.at(player);
    if (is(Kind::walk_to)) {
        walkers_.at(session.avatar).goal = messages->front().position;
    } else if (is(Kind::ack)) {
        session.unacknowledged.erase(messages->front().id.value);
    } else {
        ++traffic_.malformed_packets;
    }
}

/// It quit or timed out. The next tick tells those who saw its avatar.
void Server::leave(PlayerId player) {
    // The id never comes back, so the ghost's blacklist need not keep it.
    engine_.remove_player(player, {.despawn_owned = true, .forget = true}).check();
    const Session session = sessions_.extract(player).mapped();
    walkers_.erase(session.avatar);
    players_.erase(session.peer);
}

// From the engine to the clients

void Server::tick() {
    move_walkers();
    resend_lost();

    for (const purview::PlayerDelta& delta : engine_.tick().checked()) {
        send_changes(delta);
        send_updates(delta);
    }
    socket_.flush();

    traffic_.bytes_of_everything += sessions_.size() * walkers_.size() * message_size;
    ++ticks_;
}

void Server::move_walkers() {
    std::vector<IdentityId> ids;
    std::vector<purview::Vec3> positions;
    for (auto& [id, walker] : walkers_) {
        const purview::Vec3 before = walker.position;
        walker.step(random_);
        if (walker.position == before) continue;
        ids.push_back(id);
        positions.push_back(walker.position);
    }
    engine_.set_positions(ids, positions).check();
    engine_.mark_changed(ids).check();
}

/// The engine says each of these once, so they must arrive.
void Server::send_changes(const purview::PlayerDelta& delta) {
    std::vector<Message> changes;
    for (const IdentityId id : delta.exited) changes.push_back({Kind::despawn, id});
    for (const IdentityId id : delta.entered) changes.push_back({Kind::spawn, id, walkers_.at(id).position});
    tell(delta.player, changes, Delivery::reliable);
}

/// They fit into one packet, which is kept until the client acknowledges it.
void Server::send_updates(const purview::PlayerDelta& delta) {
    if (delta.updates.empty()) return;
    std::vector<Message> packet{{Kind::number, {ticks_}}};
    for (const purview::Update& update : delta.updates)
        packet.push_back({Kind::update, update.id, walkers_.at(update.id).position});
    tell(delta.player, packet, Delivery::unreliable);
    sessions_.at(delta.player).unacknowledged[ticks_].assign(delta.updates.begin(), delta.updates.end());
}

/// Without this, a walker whose last step was lost would stand in the wrong place for good.
void Server::resend_lost() {
    for (auto& [player, session] : sessions_) {
        auto& packets = session.unacknowledged;
        for (; !packets.empty() && packets.begin()->first + patience <= ticks_; packets.erase(packets.begin())) {
            engine_.resend(player, packets.begin()->second).check();
            ++traffic_.lost_packets;
        }
    }
}

void Server::tell(PlayerId player, const std::vector<Message>& messages, Delivery delivery) {
    for (std::span rest{messages}; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), most_messages);
        send(sessions_.at(player).peer, encode(rest.first(count)), delivery);
        rest = rest.subspan(count);
    }
    traffic_.bytes_sent += messages.size() * message_size;
}

}  // namespace lobby
