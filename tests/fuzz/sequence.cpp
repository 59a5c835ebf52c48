// The input picks a kind of game and an engine, and then gives each turn its dice.
#include <vector>

#include "tests/fuzz/bytes.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/sequences/author.hpp"
#include "tests/support/cpu_targets.hpp"

namespace purview::fuzz {
namespace {

test::Style pick_style(Bytes& bytes) {
    test::Style style{.identities = bytes.one_of<std::size_t>({4, 4, 8, 8, 8, 16, 16, 30, 30, 80}),
                      .players = bytes.one_of<std::size_t>({1, 2, 3, 6}),
                      .extent = bytes.one_of({70.0F, 120.0F, 300.0F, 10.0F, 1e6F}),
                      .centre = bytes.one_of<Vec3>({{}, {}, {3e6F, -1e5F, -4e7F}, {1e12F, 0, -1e12F}}),
                      .owned = bytes.one_of({0.3, 0.05, 0.9}),
                      .featured = bytes.one_of({0.2, 0.0, 0.5}),
                      .all_move = bytes.one_of({0.0, 0.1, 0.7})};
    style.prefabs = bytes.one_of({false, true});
    const std::uint64_t features = bytes.number((test::feature_count + 7) / 8);
    for (std::size_t nth = 0; nth < test::feature_count; ++nth) {
        if ((features >> nth & 1U) != 0) style.features.push_back(static_cast<test::Feature>(nth));
    }
    style.operates = (features >> test::feature_count & 1U) != 0;
    return style;
}

}  // namespace

void fuzz_sequence(std::string_view input) {
    static const std::vector<std::string> cpu_targets = test::cpu_targets();
    Bytes bytes{input};
    const std::string& cpu_target = cpu_targets[bytes.below(cpu_targets.size())];
    const Config config{.threads = bytes.one_of({1U, 1U, 1U, 3U}),
                        .broadphase = bytes.one_of({Broadphase::automatic, Broadphase::grid, Broadphase::kdtree}),
                        .cell_size = bytes.one_of({0.0F, 0.0F, 1e-5F, 0.5F, 17.0F, 1e9F})};
    const test::Style style = pick_style(bytes);
    const std::uint64_t seed = bytes.number(2);
    std::vector<std::uint64_t> turns;
    while (!bytes.rest().empty()) turns.push_back(seed << 16U | bytes.number(2));

    test::Script script;
    test::write_turns(script, seed, style, turns);
    const std::string failure = script.check([&] { return test::engine_on(cpu_target, config); });
    expect(failure.empty(), "the engine agrees with the reference, with " + test::show(config) + " on " + cpu_target,
           failure);
}

}  // namespace purview::fuzz
