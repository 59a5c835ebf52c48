// The input edits the records of a real snapshot or export, which then gets a right checksum and so reaches the reader.
#include <algorithm>
#include <vector>

#include "record/snapshot.hpp"
#include "tests/fuzz/bytes.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/sequences/author.hpp"

namespace purview::fuzz {
namespace {

LoadOptions any_rules() {
    return {
        [](RuleSetId /*rule_set*/, unsigned /*nth*/) {
            return [](PlayerId player, IdentityId id, bool /*was_seen*/) { return (player.value + id.value) % 2 == 0; };
        },
        [](RuleSetId /*rule_set*/, unsigned nth) {
            return Raycast{[](const RaycastBatch& batch) { batch.clear.back() = batch.ids.size() == 1; }, nth % 2 == 0};
        }};
}

/// Of small games with all features, from just before their last ticks.
std::vector<record::Bytes> saved_games() {
    std::vector<record::Bytes> snapshots;
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        test::Script script;
        test::write_game(script, seed,
                         {.identities = 8,
                          .players = 2,
                          .extent = 60,
                          .ticks = 4,
                          .featured = 0.4,
                          .random_features = test::feature_count,
                          .operates = true});
        Engine engine = Engine::create({.threads = 1}).value();
        record::Bytes last;
        for (const auto& call : script.calls()) {
            if (std::get_if<command::Tick>(call->as_command()) != nullptr) last = engine.save().value();
            static_cast<void>(call->on(engine));
        }
        snapshots.push_back(std::move(last));
    }
    return snapshots;
}

record::Bytes edited(record::Bytes sealed, record::Contents contents, Bytes& edits) {
    sealed.resize(sealed.size() - 4);
    while (!edits.rest().empty() && sealed.size() > record::snapshot_header_size) {
        const auto at =
            sealed.end() - 1 - std::ptrdiff_t(edits.number(2) % (sealed.size() - record::snapshot_header_size));
        const std::size_t way = edits.below(8);
        const auto value = static_cast<std::byte>(edits.number(1));
        if (way == 0) {
            sealed.insert(at, value);
        } else if (way == 1) {
            sealed.erase(at, at + std::min(std::to_integer<std::ptrdiff_t>(value), sealed.end() - at));
        } else {
            *at = way == 2 ? value : *at ^ static_cast<std::byte>(1U << (std::to_integer<unsigned>(value) % 8));
        }
    }
    record::seal(sealed, contents);
    return sealed;
}

Status import_edited(Engine& engine, Bytes& bytes) {
    const std::vector<IdentityId> ids = engine.identities().value();
    const std::vector<PlayerId> players = engine.players().value();
    const std::size_t kind = bytes.below(4), which = bytes.below(16);
    if (kind == 0 && !players.empty()) {
        const PlayerId player = players[which % players.size()];
        return engine.import_player(player,
                                    edited(engine.export_player(player).value(), record::Contents::player, bytes));
    }
    if (kind == 1 && !ids.empty()) {
        const IdentityId object = engine.describe(ids[which % ids.size()]).value().object;
        const record::Bytes tree = edited(engine.export_tree(object).value(), record::Contents::tree, bytes);
        engine.despawn(object).check();
        return engine.import_tree(tree).status();
    }
    return engine.load(edited(engine.save().value(), record::Contents::engine, bytes), any_rules());
}

}  // namespace

void fuzz_snapshot(std::string_view input) {
    static const std::vector<record::Bytes> games = saved_games();
    Bytes bytes{input};
    Engine engine = Engine::create({.threads = 1}).value();
    engine.load(games[bytes.below(games.size())], any_rules()).check();
    const Status status = import_edited(engine, bytes);
    expect(status.code() != StatusCode::internal_error && status.code() != StatusCode::out_of_memory,
           "bytes are taken or refused", status.message());
    engine.load(engine.save().value(), any_rules()).check();
    for (const PlayerId player : engine.players().value()) engine.evaluate_player(player).status().check();
    for (int tick = 0; tick < 2; ++tick) {
        engine.tick().status().check();
        engine.validate().check();
    }
}

}  // namespace purview::fuzz
