#include "server.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace lobby {

using purview::IdentityId;
using purview::PlayerId;

namespace {

/// Things come into view at 40 units, and leave beyond 45. The tiers are near, middling and all the rest.
purview::RuleSet sight() {
    return {.rules = {purview::DistanceRule{.distance = 40, .dead_zone = 5}},
            .tiers = {{.distance = 10, .dead_zone = 2}, {.distance = 25, .dead_zone = 2}}};
}

/// The ticks between two updates, by tier.
constexpr std::array<std::uint64_t, 3> update_period{1, 2, 4};

/// So that a flood cannot hold up the tick.
constexpr int most_events = 4'096;

}  // namespace

Server::Server(const ServerOptions& options)
    : options_{options}, socket_{Socket::listening(options.address, options.most_players)} {
    engine_.set_default_rule_set(engine_.add_rule_set(sight()).value()).check();

    walkers_[ghost] = {};
    for (std::size_t count = 0; count < options.critters; ++count)
        walkers_[IdentityId{++last_identity_}] = {.position = anywhere(random_), .wanders = true};
    for (const auto& [id, walker] : walkers_) engine_.spawn(id, {.position = walker.position}).check();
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
    // The tiers set the rate of updates, so ENet is not to thin them out as well.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);

    const PlayerId player{++last_player_};
    const IdentityId avatar{++last_identity_};
    const purview::Vec3 start = anywhere(random_);
    players_[peer] = player;
    sessions_[player] = {peer, avatar};
    walkers_[avatar] = {.position = start};

    engine_.add_player(player).check();
    engine_.spawn(avatar, {.position = start, .owner = player}).check();
    if (player.value % 2 == 1) engine_.blacklist(ghost, player).check();
    tell(player, {{Kind::welcome, avatar, start}}, Delivery::reliable);
}

void Server::obey(PlayerId player, const Bytes& packet) {
    const auto messages = decode(packet);
    if (!messages || messages->size() != 1 || messages->front().kind != Kind::walk_to) {
        ++traffic_.malformed_packets;
        return;
    }
    walkers_.at(sessions_.at(player).avatar).goal = messages->front().position;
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

    for (const purview::PlayerDelta& delta : engine_.tick().checked()) send_changes(delta);
    for (const auto& [player, session] : sessions_) send_updates(player);
    socket_.flush();

    traffic_.bytes_of_everything += sessions_.size() * walkers_.size() * message_size;
    ++ticks_;
}

void Server::move_walkers() {
    std::vector<IdentityId> ids;
    std::vector<purview::Vec3> positions;
    for (auto& [id, walker] : walkers_) {
        walker.step(random_);
        ids.push_back(id);
        positions.push_back(walker.position);
    }
    engine_.set_positions(ids, positions).check();
}

/// The engine says each of these once, so they must arrive.
void Server::send_changes(const purview::PlayerDelta& delta) {
    std::vector<Message> changes;
    for (const IdentityId id : delta.exited) changes.push_back({Kind::despawn, id});
    for (const IdentityId id : delta.entered) changes.push_back({Kind::spawn, id, walkers_.at(id).position});
    tell(delta.player, changes, Delivery::reliable);
}

/// The next update makes up for a lost one.
void Server::send_updates(PlayerId player) {
    std::vector<Message> updates;
    for (unsigned tier = 0; tier < update_period.size(); ++tier) {
        for (const IdentityId id : engine_.visible(player, tier)) {
            // Adding the id spreads a slow tier evenly over the ticks.
            if ((ticks_ + id.value) % update_period[tier] == 0)
                updates.push_back({Kind::update, id, walkers_.at(id).position});
        }
    }
    tell(player, updates, Delivery::unreliable);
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
