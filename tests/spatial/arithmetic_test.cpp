// Distances are rounded as the manual says, on every CPU target and whatever flags the host has set.
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

#include "tests/sequences/call.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/cpu_targets.hpp"
#include "tests/support/reference.hpp"

namespace purview::test {
namespace {

/// Sets the floating-point flags of this thread, as a game engine might, for as long as it lives.
class HostFlags {
public:
    HostFlags(int rounding, bool flush_to_zero) {
        std::fegetenv(&saved_);
        std::fesetround(rounding);
        if (flush_to_zero) flush_subnormals();
    }
    HostFlags(const HostFlags&) = delete;
    HostFlags& operator=(const HostFlags&) = delete;
    ~HostFlags() { std::fesetenv(&saved_); }

private:
    static void flush_subnormals() {
#if defined(__SSE2__)
        _mm_setcsr(_mm_getcsr() | 0x8040U);  // For results, and for operands.
#elif defined(__aarch64__)
        std::uint64_t control = 0;
        asm volatile("mrs %0, fpcr" : "=r"(control));
        asm volatile("msr fpcr, %0" : : "r"(control | 1U << 24U));
#endif
    }

    std::fenv_t saved_{};
};

/// Identities within a few rounding steps of a sphere, and players at its centre: enough to need the workers.
struct Shell {
    explicit Shell(float radius) : range{radius} {
        std::mt19937 random{1};
        std::normal_distribution<double> normal;
        for (std::uint64_t id = 0; id < 3'000; ++id) {
            const double x = normal(random), y = normal(random), z = normal(random);
            const double scale = radius * (1 + 1e-7 * normal(random)) / std::hypot(x, y, z);
            ids.push_back({id});
            positions.push_back({float(x * scale), float(y * scale), float(z * scale)});
        }
    }

    /// Takes an `Engine` or a `Reference`.
    void build(auto& world) const {
        const RuleSet rules{.rules = {DistanceRule{.distance = range, .dead_zone = range / 3}}};
        static_cast<void>(world.add_rule_set(rules));
        static_cast<void>(world.set_default_rule_set(RuleSetId{1}));
        for (const IdentityId id : ids) static_cast<void>(world.spawn(id, {.position = {1, 1, 1}}));
        for (std::uint64_t player = 0; player < 100; ++player) {
            static_cast<void>(world.add_player({player}));
            static_cast<void>(world.spawn({ids.size() + player}, {.owner = PlayerId{player}}));
        }
        static_cast<void>(world.set_positions(ids, positions));
    }

    /// What a tick says after some of the identities have been evaluated.
    std::string deltas(auto& world) const {
        build(world);
        std::string text;
        for (std::uint64_t id = 0; id < 100; ++id) text += answer(world.evaluate(IdentityId{id}, std::nullopt)).value;
        return text + answer(world.tick()).value;
    }

    float range;
    std::vector<IdentityId> ids;
    std::vector<Vec3> positions;
};

void check_shell(float radius, int rounding, bool flush_to_zero) {
    const Shell shell{radius};
    Reference reference;
    const std::string expected = shell.deltas(reference);
    // The shell is only a test if rounding puts a good part of it on each side.
    const std::size_t inside = reference.visible({0}).size();
    REQUIRE(inside > 200);
    REQUIRE(inside < 2'900);

    for (const std::string& target : cpu_targets()) {
        CAPTURE(target, radius, rounding);
        bool same = false, flags_kept = false;
        {
            const HostFlags flags{rounding, flush_to_zero};
            Engine engine = engine_on(target, {.threads = 2});
            same = shell.deltas(engine) == expected;
            flags_kept = std::fegetround() == rounding;
        }
        CHECK(same);
        CHECK(flags_kept);
    }
}

}  // namespace

TEST_CASE("every step of a distance is rounded to float, and none is fused") {
    check_shell(GENERATE(30.0F, 0.1F, 123'456.7F), FE_TONEAREST, false);
}

TEST_CASE("the host's rounding mode changes no delta") {
    check_shell(21.7F, GENERATE(FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO), false);
}

TEST_CASE("the host's flush-to-zero changes no delta") {
    // The squares of these distances are subnormal.
    check_shell(GENERATE(1e-19F, 3e-21F), FE_TONEAREST, true);
}

}  // namespace purview::test
