// A headless shooter. Bots play it, and after every tick each one's client is checked against the server.
// With --ignore-parents, the clients are not sent `reparented`, to show what goes wrong without it.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <string_view>
#include <vector>

#include "client.hpp"
#include "server.hpp"

namespace shooter {
namespace {

constexpr std::uint64_t players = 200, squad_size = 4;
constexpr int ticks = 50, map_size = 500;

class Match {
public:
    explicit Match(bool sends_parents) : sends_parents_{sends_parents} {
        for (int nth = 0; nth < 120; ++nth) server_.add_car(anywhere());
        for (int nth = 0; nth < 300; ++nth) server_.add_item(anywhere());
        for (std::uint64_t first = 0; first < players; first += squad_size) {
            const purview::GroupId squad{first};
            const Vec3 camp = anywhere();
            server_.add_tower(anywhere(), squad);
            server_.add_chest(camp);
            for (PlayerId player{first}; player.value < first + squad_size; ++player.value) {
                server_.join(player, squad, camp);
                clients_[player] = {};
            }
        }
    }

    void play_tick() {
        for (PlayerId player{0}; player.value < players; ++player.value) play_bot(player);
        for (const purview::PlayerDelta& delta : server_.tick()) send(delta);

        std::map<IdentityId, purview::IdentityInfo> world;
        const std::vector<IdentityId> ids = server_.engine().identities().value();
        for (const IdentityId id : ids) world[id] = describe(id);
        for (const auto& [player, client] : clients_) check(player, client, world);
    }

    /// The bots stand still until all has been sent. Then every client must have every root where the server has.
    void settle() {
        constexpr int longest_interval = 4;
        for (int quiet = 0; quiet < longest_interval;) {
            const purview::Report report = server_.tick();
            for (const purview::PlayerDelta& delta : report) send(delta);
            quiet = report.empty() ? quiet + 1 : 0;
        }
        for (const auto& [player, client] : clients_) {
            for (const auto& [object, node] : client.scene())
                require(node.parent || node.position == describe(object).position, "is in the wrong place", object);
        }
    }

    void print() const {
        std::cout << players << " players, " << ticks << " ticks, " << reconnects_ << " reconnects\n"
                  << appeared_ << " objects appeared, and " << reparented_ << " changed their parent\n"
                  << updated_ << " updates sent, with " << *bandwidth.bytes << " bytes a tick for each player\n"
                  << checked_ << " identities checked: no orphan, no wrong parent, nothing private\n";
    }

private:
    // The standard's distributions differ between libraries, and its generators do not.
    int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }
    Vec3 anywhere() { return {static_cast<float>(below(map_size)), 0, static_cast<float>(below(map_size))}; }
    /// Never 0.
    Vec3 any_way() { return {static_cast<float>(below(8)) - 3.5F, 0, static_cast<float>(below(8)) - 3.5F}; }

    [[nodiscard]] purview::IdentityInfo describe(IdentityId id) const { return server_.engine().describe(id).value(); }

    void play_bot(PlayerId player) {
        const int roll = below(200);
        if (!clients_.contains(player)) {
            if (roll >= 40) return;
            server_.connection_back(player);
            clients_[player] = {};
            ++reconnects_;
            return;
        }
        server_.move(player, any_way());
        if (roll < 10) server_.aim(player, any_way());
        if (roll >= 10 && roll < 30) server_.aim(player, std::nullopt);
        if (roll >= 30 && roll < 45) server_.board_or_get_out(player);
        if (roll >= 40 && roll < 60) server_.pick_up_or_drop(player);
        if (roll == 60) server_.enter_or_leave_hub(player);
        if (roll == 44 || roll == 61) server_.wreck_car_of(player);
        if (roll == 59) server_.kill(player, anywhere());
        if (roll == 62) {
            server_.connection_lost(player);
            clients_.erase(player);
        }
    }

    void send(purview::PlayerDelta delta) {
        if (!sends_parents_) delta.reparented = {};
        std::vector<Spawn> spawns;
        spawns.reserve(delta.appeared.size());
        for (const IdentityId object : delta.appeared) {
            const purview::IdentityInfo info = describe(object);
            spawns.push_back({object, info.parent, info.position});
        }
        Client& client = clients_.at(delta.player);
        client.receive(delta, spawns);
        for (const purview::Update& update : delta.updates)
            client.receive_update(update.id, describe(update.id).position);
        updated_ += delta.updates.size();
        appeared_ += spawns.size();
        reparented_ += delta.reparented.size();
    }

    void check(PlayerId player, const Client& client, const std::map<IdentityId, purview::IdentityInfo>& world) {
        const purview::VisibleRange view = server_.engine().visible(player);
        for (const IdentityId id : view) require(client.identities().contains(id), "is missing", id);
        for (const IdentityId id : client.identities()) {
            require(server_.engine().sees(player, id), "is left over", id);
            require(server_.may_have(player, id), "is private", id);
            const purview::IdentityInfo& truth = world.at(id);
            require(client.scene().contains(truth.object), "is without its object", id);
            require(client.scene().at(truth.object).parent == truth.parent, "has the wrong parent", id);
        }
        for (const auto& [object, node] : client.scene())
            require(client.identities().contains(object), "was never freed", object);
        checked_ += client.identities().size();
    }

    bool sends_parents_;
    Server server_;
    /// Of the players who are connected.
    std::map<PlayerId, Client> clients_;
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): every run plays the same match
    std::size_t reconnects_ = 0, appeared_ = 0, reparented_ = 0, updated_ = 0, checked_ = 0;
};

}  // namespace
}  // namespace shooter

int main(int argc, char** argv) try {
    const std::vector<std::string_view> flags(argv + 1, argv + argc);
    if (!flags.empty() && flags != std::vector<std::string_view>{"--ignore-parents"}) {
        std::cerr << "usage: shooter [--ignore-parents]\n";
        return 2;
    }
    shooter::Match match{flags.empty()};
    for (int tick = 0; tick < shooter::ticks; ++tick) match.play_tick();
    match.settle();
    match.print();
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << "shooter: " << error.what() << '\n';
    return EXIT_FAILURE;
}
