#include "tests/sequences/reads.hpp"

#include <limits>
#include <utility>

#include "tests/support/reference.hpp"

namespace purview::test {
namespace {

double habit(Picker& pick) { return pick.one_of({1.0, 1.0, 0.015, 0.0}); }

}  // namespace

Reads::Reads(Script& script, Picker& pick)
    : script_{script},
      pick_{pick},
      visible_habit_{habit(pick)},
      observers_habit_{habit(pick)},
      tiers_habit_{pick.uses(Feature::tiers) ? habit(pick) : 0},
      query_habit_{pick.uses(Feature::queries) || pick.uses(Feature::reach) ? habit(pick) : 0} {}

void Reads::sample() {
    const IdentityId id = pick_.chance(0.9) ? pick_.identity() : pick_.new_identity();
    const PlayerId player = pick_.chance(0.9) ? pick_.player() : pick_.new_player();
    script_.add(PURVIEW_READ(sees, player, id));
    if (pick_.chance(visible_habit_)) script_.add(PURVIEW_READ(visible, player));
    if (pick_.chance(observers_habit_)) script_.add(PURVIEW_READ(observers, id));
    if (pick_.chance(0.3)) read_back(id);
    if (pick_.chance(0.1)) read_back(player);
    if (pick_.uses_features()) read_features(player, id);
}

void Reads::after_tick() {
    script_.add(PURVIEW_BARE_READ(stats));
    if (pick_.chance(visible_habit_)) read_views();
    if (pick_.chance(observers_habit_)) read_observers();
    if (!pick_.uses_features()) return;
    for (const PlayerId player : script_.reference().players()) {
        if (pick_.chance(tiers_habit_)) read_tiers(player);
    }
    for (int count = 0; count < 3; ++count) {
        const PlayerId player = pick_.player();
        read_features(player, pick_.identity());
    }
}

void Reads::everything() {
    read_views();
    read_observers();
    script_.add(PURVIEW_BARE_READ(players));
    script_.add(PURVIEW_BARE_READ(identities));
    script_.add(PURVIEW_BARE_READ(default_rule_set));
    for (std::uint32_t number = 0; number <= Picker::rule_sets + 1; ++number) {
        script_.add(PURVIEW_READ(rule_set, RuleSetId{number}));
    }
    script_.add(PURVIEW_BARE_READ(report_options));
    for (const PlayerId player : script_.reference().players()) {
        read_back(player);
        read_tiers(player);
    }
    for (const IdentityId id : some_identities()) {
        read_back(id);
        script_.add(PURVIEW_READ(sees, pick_.player(), id));
    }
}

void Reads::read_back(IdentityId id) {
    script_.add(PURVIEW_READ(contains, id));
    script_.add(PURVIEW_READ(describe, id));
    script_.add(PURVIEW_READ(whitelist_of, id));
    script_.add(PURVIEW_READ(blacklist_of, id));
    script_.add(PURVIEW_READ(components_of, id));
    script_.add(PURVIEW_READ(children_of, id));
    if (pick_.uses(Feature::links)) script_.add(PURVIEW_READ(links_of, id));
    if (pick_.uses_shapes()) script_.add(PURVIEW_READ(shapes_of, id));
}

void Reads::read_back(PlayerId player) {
    script_.add(PURVIEW_READ(contains, player));
    script_.add(PURVIEW_READ(owned_by, player));
    script_.add(PURVIEW_READ(describe, player));
}

void Reads::read_features(PlayerId player, IdentityId id) {
    script_.add(command::Explain{player, id});
    script_.add(PURVIEW_READ(tier, player, id));
    if (pick_.chance(0.2)) script_.add(PURVIEW_READ(describe, pick_.group()));
    if (pick_.chance(0.2 * tiers_habit_)) read_tiers(player);
    if (pick_.chance(Feature::cameras, 0.5)) script_.add(command::GetCamera{pick_.group()});
    if (pick_.chance(Feature::reach, 0.7 * query_habit_)) query_reach();
    if (pick_.chance(Feature::queries, query_habit_)) query_region();
}

void Reads::query_reach() {
    const IdentityId id = pick_.chance(0.9) ? pick_.possession() : pick_.identity();
    NetworkId network = pick_.network_id();
    if (script_.reference().contains(id) && pick_.chance(0.9)) {
        const auto carried = script_.reference().shapes_of(id).networks;
        if (!carried.empty()) network = carried[pick_.below(carried.size())].first;
    }
    script_.add(command::Reach{id, network, pick_.level()});
}

/// The region often ends exactly at an object: the one that was last changed, if it can.
void Reads::query_region() {
    const Reference& known = script_.reference();
    const IdentityId id = pick_.subject();
    const Vec3 from = pick_.chance(0.02) ? pick_.wild_position() : pick_.destination(pick_.identity());
    const Vec3 to = known.contains(id) && pick_.chance(0.7) ? known.describe(id).position : pick_.position();
    if (pick_.chance(0.33)) {
        const float radius = pick_.one_of({length_of(to - from), length_of(to - from), pick_.shape_size()});
        script_.add(command::WithinSphere{from, pick_.chance(0.05) ? pick_.bad_size() : radius, pick_.scope()});
    } else if (pick_.chance(0.5)) {
        Vec3 min = from, max = to;
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            if (pick_.chance(0.99) == (min.*axis > max.*axis)) std::swap(min.*axis, max.*axis);
        }
        script_.add(command::WithinBox{min, max, pick_.scope()});
    } else {
        const auto count = pick_.one_of<std::size_t>({0, 1, 1, 2, 3, 7, 40, std::numeric_limits<std::size_t>::max()});
        script_.add(command::Nearest{from, count, pick_.scope()});
    }
}

void Reads::read_tiers(PlayerId player) {
    for (unsigned tier = 0; tier <= limits::tiers + 1; ++tier) script_.add(PURVIEW_READ(visible, player, tier));
}

void Reads::read_views() {
    for (const PlayerId player : script_.reference().players()) script_.add(PURVIEW_READ(visible, player));
}

void Reads::read_observers() {
    for (const IdentityId id : some_identities()) script_.add(PURVIEW_READ(observers, id));
}

std::vector<IdentityId> Reads::some_identities() {
    constexpr double most = 2'000;
    std::vector<IdentityId> ids = script_.reference().identities();
    const double kept = most / static_cast<double>(ids.size() + 1);
    std::erase_if(ids, [&](IdentityId /*id*/) { return !pick_.chance(kept); });
    return ids;
}

}  // namespace purview::test
