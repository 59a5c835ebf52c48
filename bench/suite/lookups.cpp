// Walking every list of a lookup, beside walking the same ids in plain vectors.
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

struct Walk {
    double milliseconds = 0;
    std::uint64_t sum = 0;
};

Walk walk(std::size_t lists, auto list_at) {
    const Stopwatch stopwatch;
    std::uint64_t sum = 0;
    for (std::size_t nth = 0; nth < lists; ++nth) {
        for (const auto id : list_at(nth)) sum += id.value;
    }
    return {stopwatch.milliseconds(), sum};
}

/// Each walk follows a tick, so neither side finds its lists in the cache. A second engine, which nobody reads,
/// shows what keeping the lists up adds to a tick.
template <class Id>
Figures measure_walks(const Suite& suite, auto keys_of, auto look_up) {
    EngineRun read{suite.medium_world()}, unread{suite.medium_world()};
    const auto keys = keys_of(read.engine());
    const auto engine_list = [&, &engine = read.engine()](std::size_t nth) { return look_up(engine, keys[nth]); };
    std::vector<std::vector<Id>> plain(keys.size());
    const auto plain_list = [&](std::size_t nth) -> const std::vector<Id>& { return plain[nth]; };
    const auto tick = [&] {
        read.tick();
        unread.tick();
    };

    const double first_walk = walk(keys.size(), engine_list).milliseconds;
    std::vector<double> engine_times, plain_times;
    for (std::size_t round = 0; round < suite.repeats(20); ++round) {
        tick();
        const Walk of_engine = walk(keys.size(), engine_list);
        for (std::size_t nth = 0; nth < keys.size(); ++nth) {
            const auto list = engine_list(nth);
            plain[nth].assign(list.begin(), list.end());
        }
        tick();
        const Walk of_plain = walk(keys.size(), plain_list);
        if (of_plain.sum != of_engine.sum) throw std::runtime_error{"the two walks met different ids"};
        engine_times.push_back(of_engine.milliseconds);
        plain_times.push_back(of_plain.milliseconds);
    }
    return {{"engine_ms", summarize(engine_times).mean},
            {"plain_ms", summarize(plain_times).mean},
            {"first_walk_ms", first_walk},
            {"read_tick_ms", read.mean()},
            {"unread_tick_ms", unread.mean()}};
}

}  // namespace

void add_lookups(Suite& suite) {
    suite.add("lookup/visible", [&] {
        return measure_walks<IdentityId>(
            suite, [](const Engine& engine) { return engine.players().value(); },
            [](const Engine& engine, PlayerId player) { return engine.visible(player); });
    });
    suite.add("lookup/observers", [&] {
        return measure_walks<PlayerId>(
            suite, [](const Engine& engine) { return engine.identities().value(); },
            [](const Engine& engine, IdentityId id) { return engine.observers(id); });
    });
}

}  // namespace purview::bench
