#include "tests/zones/actor.hpp"

#include <csignal>
#include <sstream>

namespace purview::test {
namespace {

zones::Bytes cargo_of(std::uint64_t id, std::size_t size) {
    zones::Bytes bytes(size);
    for (std::size_t nth = 0; nth < size; nth += 97) bytes[nth] = static_cast<std::byte>(id + size + (nth % 251));
    return bytes;
}

class Stage {
public:
    explicit Stage(zones::NodeConfig config) : self_{config.node} {
        engine_.set_default_rule_set(engine_.add_rule_set({.rules = {DistanceRule{}}}).value()).check();
        config.pack = [this](IdentityId id) { return cargo_of(id.value, cargo_sizes_.at(id.value)); };
        config.pack_player = [](PlayerId player) { return cargo_of(player.value, 300); };
        config.on_step = [this](zones::HandOffStep step) {
            if (static_cast<int>(step) == trap_step_ && victim_ != 0) kill(std::exchange(victim_, 0), signal_);
        };
        node_ = zones::Node::join(engine_, std::move(config)).value();
        follow_events();
    }

    std::string obey(const std::string& words) {
        std::istringstream in{words};
        std::string verb;
        int id = 0, first = 0, second = 0;
        in >> verb >> id >> first >> second;
        if (verb == "tick") return tick();
        if (verb == "trap") std::tie(trap_step_, victim_, signal_) = std::tuple{id, first, second};
        const Status status = change(verb, {static_cast<std::uint64_t>(id)}, first, static_cast<std::size_t>(second));
        return status.ok() ? "done" : "refused";
    }

private:
    Status change(const std::string& verb, IdentityId car, int number, std::size_t size) {
        const Vec3 at{static_cast<float>(number)};
        const PlayerId player{car.value + 1};
        if (verb == "move") return engine_.set_position(car, at);
        if (verb == "show") return node_->set_bytes(car, zones::Bytes(static_cast<std::size_t>(number)));
        if (verb == "send") return node_->hand_over(car, {static_cast<std::uint16_t>(number)});
        if (verb == "checkpoint") return node_->checkpoint();
        if (verb == "take") return node_->give(std::vector<zones::Tile>{{0, 0}, {1, 0}}, self_);
        if (verb == "despawn") {
            cargo_sizes_.erase(car.value);
            cargo_sizes_.erase(player.value);
            return engine_.despawn(car);
        }
        if (verb == "spawn") {
            engine_.add_player(player).check();
            engine_.spawn(car, {.position = at}).check();
            engine_.spawn({player.value}, {.parent = car, .owner = player}).check();
            cargo_sizes_.insert({{car.value, size}, {player.value, 200}});
            players_.insert(player);
        }
        return {};
    }

    static void expect(bool holds, const char* fault) {
        if (!holds) throw std::logic_error{fault};
    }

    void follow_events() {
        using enum zones::EventKind;
        for (const auto& [kind, node, id, player, bytes] : node_->events()) {
            if (kind == arrived) {
                expect(cargo_sizes_.emplace(id.value, bytes.size()).second, "an identity arrived twice");
                expect(!bytes.empty() && bytes == cargo_of(id.value, bytes.size()), "the game's bytes are damaged");
            }
            if (kind == player_arrived)
                expect(players_.insert(player).second && bytes == cargo_of(player.value, 300),
                       "a player arrived badly");
            if (kind == departed) expect(cargo_sizes_.erase(id.value) == 1, "an identity departed twice");
            if (kind == player_departed) players_.erase(player);
            lost_ += kind == node_lost ? 1 : 0;
        }
    }

    std::string tick() {
        const zones::TickResult result = node_->tick(std::chrono::milliseconds{5});
        follow_events();
        std::ostringstream out;
        out << static_cast<int>(result.report.status().code());
        for (const IdentityId id : engine_.identities().value()) {
            const IdentityInfo info = engine_.describe(id).value();
            if (info.parent) continue;
            const auto say = [&](const char* list, auto value) {
                out << ' ' << list << ' ' << id.value << ' ' << value;
            };
            const bool is_held = cargo_sizes_.contains(id.value);
            expect(is_held == cargo_sizes_.contains(id.value + 1), "a car and its passenger were parted");
            say(is_held ? "held" : "ghost", info.position.x);
            if (node_->owns(id)) say("owned", info.position.x);
            if (!is_held) say("bytes", node_->bytes(id).size());
        }
        std::size_t seen = 0;
        for (const PlayerId player : players_) seen += engine_.visible(player).size();
        const zones::NodeStats stats = node_->stats();
        out << " players 0 " << players_.size() << " seen 0 " << seen << " late 0 " << result.late.size() << " lost 0 "
            << lost_ << " dropped 0 " << stats.dropped << " repairs 0 " << stats.repairs << " stale 0 " << stats.stale
            << " trouble 0 " << !result.trouble.ok() << " east 0 " << node_->holder({50}).value;
        return out.str();
    }

    zones::NodeId self_;
    Engine engine_ = Engine::create({.threads = 1}).value();
    std::optional<zones::Node> node_;
    std::map<std::uint64_t, std::size_t> cargo_sizes_;
    std::set<PlayerId> players_;
    int trap_step_ = 0, victim_ = 0, signal_ = 0, lost_ = 0;
};

}  // namespace

Actor::Actor(const zones::NodeConfig& config)
    : process{[&](const bench::Channel& parent) {
          Stage stage{config};
          parent.send("joined");
          while (const std::optional<std::string> words = parent.receive()) parent.send(stage.obey(*words));
      }} {
    static_cast<void>(process.expect());
}

bool Actor::order(const std::string& words) const {
    process.send(words);
    return process.receive() == "done";
}

bool Actor::end_tick() {
    state = {};
    const std::optional<std::string> answer = process.receive();
    if (!answer) return false;
    std::istringstream in{*answer};
    int value = 0;
    in >> value;
    state.code = static_cast<StatusCode>(value);
    const std::map<std::string, std::map<std::uint64_t, int>*> lists{
        {"held", &state.held}, {"owned", &state.owned}, {"ghost", &state.ghosts}, {"bytes", &state.ghost_bytes}};
    std::string name;
    for (std::uint64_t id = 0; in >> name >> id >> value;)
        (lists.contains(name) ? (*lists.at(name))[id] : state.counts[name]) = value;
    return true;
}

zones::NodeConfig strip_config(const bench::LocalServer& server, std::uint16_t node) {
    return {.server = {.url = server.url(), .timeout = std::chrono::seconds{5}},
            .world = {.origin = {-100, 0},
                      .tile = 100,
                      .columns = 2,
                      .rows = 1,
                      .nodes = 2,
                      .max_nodes = 3,
                      .lease = std::chrono::milliseconds{500}},
            .node = {node},
            .checkpoint_ticks = 0};
}

}  // namespace purview::test
