// The viewer reads back only what the calls of a recording touch. That must give what reading everything does.
#include <algorithm>
#include <tuple>

#include "formats/trace/session.hpp"
#include "formats/trace/trace_reader.hpp"
#include "tests/record/tape.hpp"
#include "tests/sequences/author.hpp"
#include "tests/support/catch.hpp"
#include "viewer/world_mirror.hpp"

namespace purview::test {
namespace {

using viewer::Row;

/// Returns whether it was a tick.
bool make_call(const formats::Call& call, formats::Session& session) {
    std::ignore = session.make(call);
    return call.as<command::Tick>() != nullptr;
}

void require_same_rows(const std::vector<Row>& rows, const Engine& engine, viewer::Catalog& catalog) {
    const std::vector<IdentityId> ids = engine.identities().value();
    REQUIRE(rows.size() == ids.size());
    for (const IdentityId id : ids) {
        CAPTURE(id.value);
        const Row expected = viewer::read_row(id, engine.describe(id).value(), catalog);
        const auto row = std::ranges::lower_bound(rows, expected.number, {}, &Row::number);
        REQUIRE((row != rows.end() && *row == expected));
    }
}

}  // namespace

TEST_CASE("the viewer's mirror of a recorded random game has what the engine has") {
    std::size_t compared = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        Script script;
        write_game(script, seed,
                   {.ticks = 20, .featured = 0.3, .random_features = feature_count, .operates = seed % 4 == 0});
        const Tape tape;
        {
            Engine engine = tape.engine();
            for (const auto& call : script.calls()) std::ignore = call->on(engine);
        }
        formats::Session session{{.threads = 1}};
        viewer::Catalog catalog{session.engine(), [&](RuleSetId id) { return session.name_of(id); }, {}};
        viewer::WorldMirror mirror{session.engine(), catalog};
        formats::TraceReader trace{formats::LineReader::open(tape.path())};
        std::uint64_t ticks = 0;
        while (const auto call = trace.next()) {
            mirror.note(*call);
            // As with --every, some frames are several ticks apart.
            if (!make_call(*call, session) || ++ticks % (1 + (seed % 3)) != 0) continue;
            catalog.begin_frame();
            const std::vector<Row>& rows = mirror.rows();
            require_same_rows(rows, session.engine(), catalog);
            compared += rows.size();
        }
    }
    CHECK(compared > 1'000);
}

}  // namespace purview::test
