// A program of its own, because it replaces `operator new`.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace {

/// Counts the allocations of this thread while it is armed, and fails some.
struct Famine {
    bool armed = false;
    std::size_t count = 0, first_failing = 0, last_failing = 0;
};
thread_local Famine famine;

void* allocate(std::size_t bytes, std::size_t alignment) {
    const bool fails = famine.armed && ++famine.count >= famine.first_failing && famine.count <= famine.last_failing;
    void* memory = fails ? nullptr : std::aligned_alloc(alignment, (bytes + alignment) / alignment * alignment);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

}  // namespace

// Not inlined, or the compiler warns that what `new` gave goes to `free`.
[[gnu::noinline]] void* operator new(std::size_t bytes) { return allocate(bytes, alignof(std::max_align_t)); }
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return allocate(bytes, std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t)));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace purview::test {
namespace {

constexpr std::size_t for_ever = SIZE_MAX;
const std::string no_memory = "out_of_memory";

template <class Call>
auto in_famine(Call call) {
    famine.armed = true;
    auto outcome = call();
    famine.armed = false;
    return outcome;
}

/// Makes calls, and keeps their answers as text. Arguments are made beforehand, and so are not the engine's.
class Diary {
public:
    explicit Diary(Engine& engine) : engine_{engine} {}

    template <class Call>
    void note(Call call) {
        if constexpr (requires { call(std::as_const(engine_)); }) reads.insert(answers.size());
        const auto outcome = in_famine([&] { return call(engine_); });
        if constexpr (requires { outcome.status(); }) {
            answers.push_back(outcome.status().ok() ? show(outcome) : std::string{to_string(outcome.status().code())});
        } else {
            answers.emplace_back(to_string(outcome.code()));
        }
    }

    std::vector<std::string> answers;
    /// Which of them are of const calls.
    static inline std::set<std::size_t> reads;  // NOLINT(readability-identifier-naming)

private:
    Engine& engine_;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a member call
#define NOTE(call) diary.note([&](auto& engine) -> decltype(engine.call) { return engine.call; })

const PlayerId ann{1}, bob{2};

void set_the_stage(Diary& diary) {
    const RuleSet near{.rules = {DistanceRule{}, SameGroupRule{}}, .linger = 2, .tiers = {{10, 1}}};
    const RuleSet shaped{.rules = {VolumeRule{}, ReachRule{}, CameraRule{}}};
    const std::vector<Volume> room{SphereVolume{.radius = 50}};
    const ReachNetwork network{{{{0, 0}, {60, 0}, {0, 60}}}};
    const AddPlayerOptions arriving{.seen = {{3}, {99}}};
    NOTE(add_rule_set(near));
    NOTE(add_rule_set(shaped));
    NOTE(set_default_rule_set(RuleSetId{1}));
    NOTE(set_report_options({.objects = true, .waking = true}));
    NOTE(add_player(ann));
    NOTE(spawn({1}, {.owner = ann}));
    NOTE(spawn({3}, {.position = {20, 0, 0}}));
    NOTE(spawn_component({4}, {3}));
    NOTE(spawn({5}, {.parent = IdentityId{3}, .follows_parent = true}));
    NOTE(spawn({6}, {.position = {40, 5, 0}, .rule_set = RuleSetId{2}}));
    NOTE(add_player(bob, arriving));
    NOTE(spawn({2}, {.position = {5, 0, 0}, .owner = bob}));
    NOTE(set_volumes({6}, room));
    NOTE(set_reach({1}, {}, network));
    NOTE(join_group({7}, bob));
    NOTE(share_vision({7}, true));
    NOTE(set_camera({7}, Camera{.viewport = {16, 9}}));
    NOTE(whitelist({6}, ann, {.ticks = 2}));
    NOTE(set_budget(ann, 1));
}

void play_a_short_game(Diary& diary) {
    const std::vector<IdentityId> movers{{1}, {3}};
    const std::vector<Vec3> places{{900, 0, 0}, {-300, 0, 0}};
    set_the_stage(diary);
    NOTE(evaluate(IdentityId{3}));
    NOTE(tick());
    NOTE(visible(ann));
    NOTE(observers({3}));
    NOTE(set_positions(movers, places));
    NOTE(nearest({}, 3));
    NOTE(nearest({900, 0, 0}, 1));
    NOTE(visible(ann, 0));
    NOTE(reach({1}, {}, 0));
    NOTE(explain(bob, {5}));
    NOTE(set_name(ann, "a name that is too long to lie in its string"));
    NOTE(configure({.threads = 1, .broadphase = Broadphase::kdtree, .cell_size = 9}));
    NOTE(tick());
    // Enough that the engine compacts itself once they are gone.
    for (std::uint64_t id = 100; id < 1'124; ++id) NOTE(spawn({id}));
    for (std::uint64_t id = 100; id < 1'124; ++id) NOTE(despawn({id}));
    NOTE(tick());
    NOTE(despawn({3}));
    NOTE(evaluate_player(bob));
    NOTE(remove_player(bob, {.despawn_owned = true}));
    NOTE(tick());
    NOTE(visible(ann));
}

std::vector<std::string> play_in_famine(std::size_t first_failing, std::size_t last_failing) {
    famine = {.first_failing = first_failing, .last_failing = last_failing};
    Result<Engine> made = in_famine([] { return Engine::create({.threads = 1}); });
    if (!made.ok()) return {std::string{to_string(made.code())}};
    Engine engine = std::move(made).value();
    Diary diary{engine};
    play_a_short_game(diary);
    return diary.answers;
}

}  // namespace

TEST_CASE("whichever allocation fails, a read fails alone, and any other call with all that follow") {
    const std::vector<std::string> right = play_in_famine(for_ever, for_ever);
    const std::size_t allocations = famine.count;
    REQUIRE(std::ranges::count(right, no_memory) == 0);

    std::size_t refused = 0;
    for (std::size_t nth = 1; nth <= allocations; ++nth) {
        // Memory is back at once, or stays away.
        std::vector<std::string> answers = play_in_famine(nth, nth % 2 == 0 ? nth : for_ever);
        std::size_t failed_reads = 0;
        for (const std::size_t read : Diary::reads) {
            const auto first_wrong =
                static_cast<std::size_t>(std::ranges::mismatch(answers, right).in1 - answers.begin());
            if (read != first_wrong || read >= answers.size() || answers[read] != no_memory) continue;
            answers[read] = right[read];
            ++failed_reads;
        }
        if (failed_reads > 0 && nth % 2 == 0) REQUIRE((failed_reads == 1 && answers == right));
        const auto rest = std::ranges::mismatch(answers, right).in1;
        CAPTURE(nth, rest - answers.begin());
        REQUIRE(std::count(rest, answers.end(), no_memory) == answers.end() - rest);
        refused += rest != answers.end() ? 1 : 0;
    }
    WARN(allocations << " allocations were failed in turn, and " << refused << " of them ended the game");
    CHECK(refused > 0);
    CHECK(refused < allocations);
}

}  // namespace purview::test
