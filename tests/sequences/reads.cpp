#include "tests/sequences/reads.hpp"

namespace purview::test {
namespace {

double habit(Picker& pick) { return pick.one_of({1.0, 1.0, 0.015, 0.0}); }

}  // namespace

Reads::Reads(Script& script, Picker& pick)
    : script_{script},
      pick_{pick},
      visible_habit_{habit(pick)},
      observers_habit_{habit(pick)},
      tiers_habit_{pick.uses(Feature::tiers) ? habit(pick) : 0} {}

void Reads::sample() {
    const IdentityId id = pick_.chance(0.9) ? pick_.identity() : pick_.new_identity();
    const PlayerId player = pick_.chance(0.9) ? pick_.player() : pick_.new_player();
    script_.add(PURVIEW_CALL(sees, player, id));
    if (pick_.chance(visible_habit_)) script_.add(PURVIEW_CALL(visible, player));
    if (pick_.chance(observers_habit_)) script_.add(PURVIEW_CALL(observers, id));
    if (pick_.chance(0.3)) read_back(id);
    if (pick_.chance(0.1)) read_back(player);
    if (pick_.uses_features()) read_features(player, id);
}

void Reads::after_tick() {
    script_.add(PURVIEW_BARE_CALL(stats));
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
    script_.add(PURVIEW_BARE_CALL(players));
    script_.add(PURVIEW_BARE_CALL(identities));
    script_.add(PURVIEW_BARE_CALL(default_rule_set));
    for (std::uint32_t number = 0; number <= Picker::rule_sets + 1; ++number) {
        script_.add(PURVIEW_CALL(rule_set, RuleSetId{number}));
    }
    script_.add(PURVIEW_BARE_CALL(report_options));
    for (const PlayerId player : script_.reference().players()) {
        read_back(player);
        read_tiers(player);
    }
    for (const IdentityId id : some_identities()) {
        read_back(id);
        script_.add(PURVIEW_CALL(sees, pick_.player(), id));
    }
}

void Reads::read_back(IdentityId id) {
    script_.add(PURVIEW_CALL(contains, id));
    script_.add(PURVIEW_CALL(describe, id));
    script_.add(PURVIEW_CALL(whitelist_of, id));
    script_.add(PURVIEW_CALL(blacklist_of, id));
    script_.add(PURVIEW_CALL(components_of, id));
    script_.add(PURVIEW_CALL(children_of, id));
}

void Reads::read_back(PlayerId player) {
    script_.add(PURVIEW_CALL(contains, player));
    script_.add(PURVIEW_CALL(owned_by, player));
    script_.add(PURVIEW_CALL(describe, player));
}

void Reads::read_features(PlayerId player, IdentityId id) {
    script_.add(PURVIEW_CALL(explain, player, id));
    script_.add(PURVIEW_CALL(tier, player, id));
    if (pick_.chance(0.2)) script_.add(PURVIEW_CALL(describe, pick_.group()));
    if (pick_.chance(0.2 * tiers_habit_)) read_tiers(player);
}

void Reads::read_tiers(PlayerId player) {
    for (unsigned tier = 0; tier <= limits::tiers + 1; ++tier) script_.add(PURVIEW_CALL(visible, player, tier));
}

void Reads::read_views() {
    for (const PlayerId player : script_.reference().players()) script_.add(PURVIEW_CALL(visible, player));
}

void Reads::read_observers() {
    for (const IdentityId id : some_identities()) script_.add(PURVIEW_CALL(observers, id));
}

std::vector<IdentityId> Reads::some_identities() {
    constexpr double most = 2'000;
    std::vector<IdentityId> ids = script_.reference().identities();
    const double kept = most / static_cast<double>(ids.size() + 1);
    std::erase_if(ids, [&](IdentityId /*id*/) { return !pick_.chance(kept); });
    return ids;
}

}  // namespace purview::test
