#include "bench/scene/digest.hpp"

#include <set>
#include <span>
#include <vector>

#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("a digest depends on order, on lists, on players and on ticks") {
    const std::vector<IdentityId> up{{1}, {2}}, down{{2}, {1}};
    const auto digest_of = [](const std::vector<std::vector<PlayerDelta>>& ticks) {
        bench::Digest digest;
        for (const auto& deltas : ticks) digest.add({deltas, {}, {}, {}});
        return digest.value();
    };
    const PlayerDelta entry{{7}, {}, up};
    const std::set digests{digest_of({{entry}}),
                           digest_of({{}, {entry}}),
                           digest_of({{entry}, {}}),
                           digest_of({{PlayerDelta{{7}, {}, down}}}),
                           digest_of({{PlayerDelta{{8}, {}, up}}}),
                           digest_of({{PlayerDelta{{7}, up, {}}}}),
                           digest_of({{PlayerDelta{{7}, up, {}, 1}}})};
    CHECK(digests.size() == 7);
}

TEST_CASE("a digest depends on tiers, on whole objects, on updates and on waking") {
    const std::vector<IdentityId> ids{{1}};
    const std::vector<TierChange> near{{{1}, 0}}, far{{{1}, 1}};
    const std::vector<Update> fresh{{{1}, 1}}, stale{{{1}, 0}}, other{{{2}, 1}};
    const auto digest_of = [](const PlayerDelta& delta, std::span<const IdentityId> woke = {},
                              std::span<const IdentityId> slept = {}) {
        bench::Digest digest;
        digest.add({{&delta, 1}, woke, slept, {}});
        return digest.value();
    };
    const std::set digests{digest_of({}),
                           digest_of({{}, {}, {}, 0, near}),
                           digest_of({{}, {}, {}, 0, far}),
                           digest_of({{}, {}, {}, 0, {}, ids}),
                           digest_of({{}, {}, {}, 0, {}, {}, ids}),
                           digest_of({}, ids),
                           digest_of({}, {}, ids),
                           digest_of({{}, {}, {}, 0, {}, {}, {}, {}, fresh}),
                           digest_of({{}, {}, {}, 0, {}, {}, {}, {}, stale}),
                           digest_of({{}, {}, {}, 0, {}, {}, {}, {}, other})};
    CHECK(digests.size() == 10);
}

}  // namespace purview::test
