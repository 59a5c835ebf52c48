#include "tests/sequences/clients.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>
#include <variant>

namespace purview::test {
namespace {

void demand(bool holds, const char* fault, IdentityId object) {
    if (!holds) throw std::logic_error{std::string{fault}.append(": ").append(show(object))};
}

/// It asks the server for nothing but what a spawn message would carry.
class Client {
public:
    Client() = default;

    /// It comes from another server with these identities.
    Client(const Engine& server, const std::vector<IdentityId>& seen) {
        for (const IdentityId id : seen) parents_[server.contains(id) ? server.describe(id).value().object : id];
        for (auto& [object, parent] : parents_) {
            if (server.contains(object)) parent = server.describe(object).value().parent;
            if (parent && !parents_.contains(*parent)) parent.reset();
        }
    }

    void apply(const PlayerDelta& delta, const Engine& server) {
        for (const ParentChange& change : delta.reparented) {
            demand(parents_.contains(change.object), "detaches what it lacks", change.object);
            parents_.at(change.object).reset();
        }
        for (const IdentityId object : delta.vanished) {
            demand(parents_.erase(object) != 0, "frees what it lacks", object);
            const auto is_child = [&](const auto& node) { return node.second == object; };
            demand(std::ranges::none_of(parents_, is_child), "frees an object that has children", object);
        }
        for (const IdentityId object : delta.appeared) {
            demand(parents_.try_emplace(object).second, "spawns what it has", object);
            attach(object, server.describe(object).value().parent);
        }
        for (const ParentChange& change : delta.reparented) {
            if (parents_.contains(change.object)) attach(change.object, change.parent);
        }
    }

    void compare(const Engine& server, PlayerId player) const {
        std::map<IdentityId, std::optional<IdentityId>> real;
        for (const IdentityId id : server.visible(player)) {
            const IdentityInfo info = server.describe(id).value();
            real[info.object] = info.parent;
            demand(parents_.contains(info.object), "lacks an object", info.object);
            demand(parents_.at(info.object) == info.parent, "has the wrong parent for", info.object);
        }
        for (const auto& [object, parent] : parents_) demand(real.contains(object), "has kept an object", object);
    }

private:
    void attach(IdentityId object, std::optional<IdentityId> parent) {
        if (!parent) return;
        demand(parents_.contains(*parent), "lacks the parent of", object);
        parents_.at(object) = parent;
    }

    std::map<IdentityId, std::optional<IdentityId>> parents_;
};

class Session {
public:
    Session() { server_.set_report_options({.objects = true, .parents = true}).check(); }

    void make(const Call& call) {
        const Command* command = call.as_command();
        if (command == nullptr) return void(call.on(server_));
        if (std::holds_alternative<command::SetReportOptions>(*command)) return;
        const CommandResult result = server_.apply(*command);
        if (!result.status.ok() && result.status.code() != StatusCode::rule_threw) return;

        if (const auto* added = std::get_if<command::AddPlayer>(command))
            clients_[added->player] = Client{server_, added->options.seen};
        if (const auto* removed = std::get_if<command::RemovePlayer>(command)) clients_.erase(removed->player);
        if (const auto* pause = std::get_if<command::SetPaused>(command); pause != nullptr && pause->paused)
            clients_[pause->player] = {};
        if (const auto* report = std::get_if<Report>(&result.value)) {
            for (const PlayerDelta& delta : *report) clients_.at(delta.player).apply(delta, server_);
        }
        if (!std::holds_alternative<command::Tick>(*command)) return;
        for (const auto& [player, client] : clients_) client.compare(server_, player);
    }

private:
    Engine server_ = Engine::create({.threads = 2}).value();
    std::map<PlayerId, Client> clients_;
};

}  // namespace

std::string check_clients(Script& script) {
    Session session;
    script.weather().day = 0;
    for (std::size_t nth = 0; nth < script.calls().size(); ++nth) {
        const Call& call = *script.calls()[nth];
        try {
            session.make(call);
        } catch (const std::logic_error& fault) {
            return "at call " + show(nth) + ", " + call.text() + ", a client " + fault.what();
        }
    }
    return "";
}

}  // namespace purview::test
