// Hosts the lobby, or joins one as a player who wanders about. See docs/lobby.md.
#include <charconv>
#include <csignal>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "client.hpp"
#include "server.hpp"

namespace {

using lobby::Client;
using lobby::Clock;
using namespace std::chrono_literals;

constexpr std::string_view usage =
    "usage: lobby host [HOST [PORT]]\n"
    "       lobby join [HOST [PORT]]\n"
    "HOST is 127.0.0.1 and PORT is 7777 unless given. Ctrl-C ends either.\n";

constexpr auto tick_length = 50ms;

volatile std::sig_atomic_t interrupted = 0;

void host(const lobby::Address& address) {
    lobby::Server server{{.address = address}};
    std::cout << "listening on " << address.host << ':' << server.port() << '\n';

    for (auto next_tick = Clock::now(); interrupted == 0; next_tick += tick_length) {
        do {
            server.receive(next_tick);
        } while (Clock::now() < next_tick);
        server.tick();
    }

    const auto [sent, everything, malformed, lost] = server.traffic();
    std::cout << "sent " << sent << " bytes; sending everything would have taken " << everything;
    if (sent > 0) {
        std::cout << ", or " << std::fixed << std::setprecision(1)
                  << static_cast<double>(everything) / static_cast<double>(sent) << " times as many";
    }
    std::cout << "\ndropped " << malformed << " malformed packets, and made up for " << lost << " lost ones\n";
}

void print(const lobby::Message& message) {
    if (message.kind == lobby::Kind::welcome) std::cout << "joined as " << message.id.value << '\n';
    if (message.kind == lobby::Kind::spawn) std::cout << "spawn " << message.id.value << '\n';
    if (message.kind == lobby::Kind::despawn) std::cout << "despawn " << message.id.value << '\n';
}

void join(const lobby::Address& address) {
    Client client{address};
    std::mt19937 random{std::random_device{}()};
    Clock::time_point next_turn{};
    while (interrupted == 0) {
        const bool had_joined = client.state() == Client::State::playing;
        for (const lobby::Message& message : client.receive(Clock::now() + tick_length)) print(message);
        if (client.state() == Client::State::gone)
            throw std::runtime_error{had_joined ? "the server has gone" : "the server does not answer, or is full"};
        if (client.state() == Client::State::playing && Clock::now() >= next_turn) {
            client.walk_to(lobby::anywhere(random));
            next_turn = Clock::now() + 5s;
        }
    }
    client.quit();
    client.receive(Clock::now() + 200ms);
}

std::uint16_t parse_port(std::string_view text) {
    std::uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
    if (error != std::errc{} || end != text.data() + text.size())
        throw std::runtime_error{"the port \"" + std::string{text} + "\" is not a number from 0 to 65535"};
    return port;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.empty() || words.size() > 3 || (words[0] != "host" && words[0] != "join")) {
        std::cerr << usage;
        return 2;
    }
    lobby::Address address;
    if (words.size() > 1) address.host = words[1];
    if (words.size() > 2) address.port = parse_port(words[2]);

    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { interrupted = 1; });
    std::cout << std::unitbuf;
    words[0] == "host" ? host(address) : join(address);
} catch (const std::exception& error) {
    std::cerr << "lobby: " << error.what() << '\n';
    return 1;
}
