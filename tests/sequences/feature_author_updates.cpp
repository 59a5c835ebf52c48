// The calls about updates in a random sequence.
#include <cstdint>
#include <vector>

#include "tests/sequences/feature_author.hpp"

namespace purview::test {

IdentityId FeatureAuthor::seen_by(PlayerId player) {
    const std::vector<IdentityId> seen = world_.contains(player) ? world_.visible(player) : std::vector<IdentityId>{};
    return !seen.empty() && pick_.chance(0.85) ? seen[pick_.below(seen.size())] : pick_.subject();
}

void FeatureAuthor::weigh(IdentityId id) { script_.add(command::SetTraffic{id, pick_.traffic()}); }

void FeatureAuthor::throttle(PlayerId player) {
    const auto scale = static_cast<std::uint32_t>(1 + (world_.stats().identities / 100));
    Bandwidth bandwidth;
    bandwidth.bytes = pick_.maybe(0.85, scale * pick_.one_of({0U, 1U, 3U, 3U, 6U, 6U, 12U, 40U}));
    bandwidth.entry_bytes = pick_.maybe(0.4, scale * pick_.one_of({0U, 2U, 5U, 30U}));
    bandwidth.exit_bytes = pick_.one_of({0U, 0U, 0U, 1U, 1U, 2U, ~0U});
    script_.add(command::SetBandwidth{player, bandwidth});
}

void FeatureAuthor::set_focus() {
    const PlayerId player = pick_.player();
    const IdentityId id = seen_by(player);
    script_.add(command::SetFocus{player, id, pick_.one_of({1U, 2U, 2U, 3U, 4U, 10U, 255U, 255U, 0U, 256U})});
    script_.add(command::Explain{player, id});
}

void FeatureAuthor::mark_changed() {
    const double share = pick_.one_of({0.0, 0.1, 0.3, 0.6, 1.0});
    std::vector<IdentityId> ids = world_.identities();
    std::erase_if(ids, [&](IdentityId /*id*/) { return !pick_.chance(share); });
    for (std::size_t more = pick_.below(3); more > 0; --more)
        ids.push_back(pick_.chance(0.1) ? pick_.new_identity() : pick_.subject());
    script_.add(command::MarkChanged{ids});
    if (pick_.chance(0.3)) script_.add(command::Tick{});
    const PlayerId player = pick_.player();
    script_.add(command::Explain{player, seen_by(player)});
}

void FeatureAuthor::resend() {
    command::Resend call{pick_.player()};
    for (std::size_t count = pick_.below(6); count > 0; --count) {
        const IdentityId id = seen_by(call.player);
        call.updates.push_back({id, pick_.chance(0.05) ? ~std::uint64_t{0} : pick_.below(world_.stats().ticks + 2)});
    }
    script_.add(call);
}

}  // namespace purview::test
