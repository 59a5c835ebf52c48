#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <set>

#include "tests/examples/loopback.hpp"

namespace purview::test {
namespace {

using lobby::Kind;
using lobby::Message;
using namespace std::chrono_literals;

float apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

/// How many of the avatars are in the world of a bot that plays.
std::size_t still_shown(const Loopback& net, const std::set<IdentityId>& avatars) {
    return static_cast<std::size_t>(std::ranges::count_if(avatars, [&](IdentityId id) {
        return std::ranges::any_of(net.bots,
                                   [&](const Bot& bot) { return bot.is_playing() && bot.world().contains(id); });
    }));
}

void check_ghost(const Loopback& net) {
    int kept_from = 0, shown_to = 0;
    for (const Bot& bot : net.bots) {
        if (!bot.is_playing()) continue;
        const bool blacklisted = net.player_of(bot).value % 2 == 1, near = apart(net.avatar_of(bot).position, {}) < 39;
        if (blacklisted) CHECK_FALSE(bot.was_sent(lobby::ghost));
        if (!blacklisted && near) CHECK(bot.was_sent(lobby::ghost));
        if (near) ++(blacklisted ? kept_from : shown_to);
    }
    CHECK(kept_from >= 5);
    CHECK(shown_to >= 5);
}

}  // namespace

TEST_CASE("each of 50 bots has what its player sees, while some are killed and others reconnect") {
    Loopback net{300};
    for (int count = 0; count < 50; ++count) net.join().walk_to({});
    net.play(80);
    check_ghost(net);

    std::set<IdentityId> departed;
    auto bot = net.bots.begin();
    for (int count = 0; count < 20; ++count, ++bot) departed.insert(bot->avatar());
    bot = net.bots.begin();
    for (int count = 0; count < 10; ++count, ++bot) bot->killed = true;
    net.play(5);
    CHECK(net.players() == 50);
    CHECK(still_shown(net, departed) >= 15);

    for (int count = 0; count < 10; ++count, ++bot) bot->quit();
    const auto is_gone = [](const Bot& each) { return each.state() == Bot::State::gone; };
    net.until([&] { return net.players() == 40 && std::ranges::count_if(net.bots, is_gone) == 10; });
    net.until([&] { return net.players() == 30; }, 5s);
    net.play(1);
    CHECK(still_shown(net, departed) == 0);

    for (int count = 0; count < 10; ++count) net.join().walk_to({});
    net.play(60);
    CHECK(net.players() == 40);
    CHECK(std::ranges::count_if(net.bots, &Bot::is_playing) == 40);
    check_ghost(net);

    const lobby::Traffic traffic = net.server.traffic();
    CAPTURE(traffic.bytes_sent, traffic.bytes_of_everything);
    CHECK(traffic.bytes_sent * 4 < traffic.bytes_of_everything);
    CHECK(traffic.malformed_packets == 0);
}

TEST_CASE("a client hears of what moves at the rate of its tier, and nothing of what rests") {
    Loopback net{0};
    Bot& walker = net.join();
    Bot& bot = net.join();
    const auto all_heard = [&] { return net.heard_bytes == net.server.traffic().bytes_sent; };
    const auto updates_of = [&](IdentityId id) {
        return std::ranges::count_if(
            bot.heard, [&](const Message& message) { return message.kind == Kind::update && message.id == id; });
    };
    for (const auto& [x, expected] : {std::pair{60.0F, 0}, {35.0F, 4}, {20.0F, 8}, {5.0F, 16}}) {
        CAPTURE(x);
        const Vec3 goal{x, 0, 0}, start{0, 0, -4};
        bot.walk_to(goal);
        walker.walk_to(start);
        net.until([&] {
            net.server.tick();
            return net.avatar_of(bot).position == goal && net.avatar_of(walker).position == start;
        });
        net.play(15);

        walker.walk_to({0, 0, 20});
        net.until([&] {
            net.until(all_heard);
            bot.heard.clear();
            net.server.tick();
            return net.avatar_of(walker).position != start;
        });
        net.play(15);
        net.until(all_heard);
        CHECK(updates_of(walker.avatar()) == expected);
        CHECK(updates_of(bot.avatar()) + updates_of(lobby::ghost) == 0);
    }
}

TEST_CASE("with a fifth of the updates lost, every bot ends with the server's positions") {
    Loopback net{0};
    std::map<IdentityId, Vec3> goals;
    for (unsigned count = 0; count < 10; ++count) {
        Bot& bot = net.join();
        bot.luck.seed(count);
        bot.percent_lost = 20;
        bot.walk_to(goals[bot.avatar()] = {static_cast<float>(count), 0, 0});
    }
    const auto knows_all = [&](const Bot& bot) {
        return std::ranges::all_of(goals, [&](const auto& goal) {
            return bot.world().contains(goal.first) && bot.world().at(goal.first) == goal.second;
        });
    };
    net.until([&] {
        net.server.tick();
        return std::ranges::all_of(net.bots, knows_all);
    });
    CHECK(net.server.traffic().lost_packets > 100);
}

TEST_CASE("the server listens on loopback, and drops malformed packets") {
    CHECK(lobby::ServerOptions{}.address.host == "127.0.0.1");
    Loopback net{10};
    Bot& bot = net.join();
    const Vec3 start = net.avatar_of(bot).position;

    const auto packet_of = [](const std::vector<Message>& messages) { return lobby::encode(messages); };
    lobby::Bytes too_long = packet_of({{}});
    too_long.push_back(0);
    const std::vector<lobby::Bytes> malformed{
        lobby::Bytes(lobby::message_size - 1),
        too_long,
        packet_of({{}, {}}),
        packet_of({{.kind = Kind::despawn, .id = {1}}}),
        packet_of({{.kind = static_cast<Kind>(200)}}),
        packet_of({{.position = {101, 0, 0}}}),
        packet_of({{.position = {0, 0, std::numeric_limits<float>::quiet_NaN()}}})};
    for (const lobby::Bytes& packet : malformed) lobby::send(bot.connection(), packet, lobby::Delivery::reliable);
    net.until([&] { return net.server.traffic().malformed_packets == malformed.size(); });

    // Datagrams that are not ENet's, some of them longer than it reads.
    std::mt19937 random{1};
    for (std::size_t size = 1; size <= 8'192; size *= 2) {
        lobby::Bytes noise(size);
        for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random());
        ENetBuffer buffer{};
        buffer.data = noise.data();
        buffer.dataLength = size;
        REQUIRE(enet_socket_send(bot.connection()->host->socket, &bot.connection()->address, &buffer, 1) > 0);
    }
    net.play(5);
    CHECK(net.avatar_of(bot).position == start);

    bot.walk_to({});
    net.until([&] {
        net.server.tick();
        return net.avatar_of(bot).position != start;
    });
    CHECK(net.players() == 1);
}

}  // namespace purview::test
