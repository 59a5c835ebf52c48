// What needs no engine: ids, statuses, rules as values, and the limits.
#include <compare>
#include <string>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>

#include "every_call.hpp"

namespace every_call {
namespace {

// A limit may rise, and never fall.
static_assert(limits::coordinate >= 1e12 && limits::layers >= 32 && limits::range_scale >= 1024);
static_assert(limits::identities >= 30'000'000 && limits::players >= 4'000'000 && limits::groups >= 30'000'000);
static_assert(limits::components >= 1'024 && limits::depth >= 4'096 && limits::threads >= 1'024);
static_assert(limits::rule_sets >= 65'000 && limits::rules >= 256 && limits::rule_nesting >= 16 && limits::tiers >= 7);
static_assert(limits::volumes >= 256 && limits::networks >= 16 && limits::levels >= 32 && limits::vertices >= 1'024);

static_assert(!std::is_convertible_v<PlayerId, IdentityId> && !std::is_copy_constructible_v<Engine>);
static_assert(std::is_nothrow_move_constructible_v<Engine> && std::is_nothrow_move_assignable_v<Engine>);

template <class Id, class Hash>
bool makes_a_key(Hash hash) {
    const std::unordered_set<Id> ids{Id{1}, Id{2}, Id{1}};
    return ids.size() == 2 && hash(Id{1}) != hash(Id{2}) && Id{}.value == 0;
}

void ids_and_points() {
    EXPECT(std::is_lt(PlayerId{.value = 1} <=> PlayerId{2}) && makes_a_key<PlayerId>(std::hash<PlayerId>{}));
    EXPECT(std::is_lt(IdentityId{.value = 1} <=> IdentityId{2}) && makes_a_key<IdentityId>(std::hash<IdentityId>{}));
    EXPECT(std::is_lt(SpaceId{.value = 1} <=> SpaceId{2}) && makes_a_key<SpaceId>(std::hash<SpaceId>{}));
    EXPECT(std::is_lt(GroupId{.value = 1} <=> GroupId{2}) && makes_a_key<GroupId>(std::hash<GroupId>{}));
    EXPECT(std::is_lt(NetworkId{.value = 1} <=> NetworkId{2}) && makes_a_key<NetworkId>(std::hash<NetworkId>{}));
    EXPECT(std::is_lt(MeshId{.value = 1} <=> MeshId{2}) && makes_a_key<MeshId>(std::hash<MeshId>{}));
    EXPECT(std::is_lt(OccluderId{.value = 1} <=> OccluderId{2}) && makes_a_key<OccluderId>(std::hash<OccluderId>{}));
    EXPECT(std::is_lt(RuleSetId{.value = 1} <=> RuleSetId{2}) && makes_a_key<RuleSetId>(std::hash<RuleSetId>{}));
    EXPECT(std::is_lt(ViewpointId{.value = 1} <=> ViewpointId{2}) &&
           makes_a_key<ViewpointId>(std::hash<ViewpointId>{}));

    EXPECT(Vec2{.x = 1, .y = 2} == Vec2{1, 2});
    EXPECT(Vec3{.x = 1, .y = 2, .z = 3} == Vec3{1, 2, 3});
    EXPECT(Quaternion{.x = 0, .y = 0, .z = 0, .w = 1} == Quaternion{});
}

void places_to_spawn() {
    const SpawnPosition nowhere, origin{Vec3{}}, somewhere{1, 2, 3};
    EXPECT(!nowhere.is_given() && origin.is_given() && somewhere.is_given() && somewhere == Vec3{1, 2, 3});
    const SpawnSpace none, zero{SpaceId{}}, seventh{7};
    EXPECT(!none.is_given() && zero.is_given() && seventh.is_given() && seventh == SpaceId{7});

    SpawnOptions options;
    options.position.y = 2;
    options.space.value = 7;
    EXPECT(options.position.is_given() && options.space.is_given());
}

void names() {
    EXPECT(version() == PURVIEW_VERSION);
    EXPECT(to_string(Broadphase::automatic) == "auto" && to_string(Broadphase::grid) == "grid");
    EXPECT(to_string(Broadphase::kdtree) == "kdtree");
    EXPECT(to_string(Reason::parent_hidden) == "parent_hidden");

    EXPECT(to_string(StatusCode::ok) == "ok");
    EXPECT(to_string(StatusCode::unknown_identity) == "unknown_identity");
    EXPECT(to_string(StatusCode::unknown_player) == "unknown_player");
    EXPECT(to_string(StatusCode::unknown_rule_set) == "unknown_rule_set");
    EXPECT(to_string(StatusCode::duplicate_id) == "duplicate_id");
    EXPECT(to_string(StatusCode::invalid_argument) == "invalid_argument");
    EXPECT(to_string(StatusCode::hierarchy_cycle) == "hierarchy_cycle");
    EXPECT(to_string(StatusCode::limit_exceeded) == "limit_exceeded");
    EXPECT(to_string(StatusCode::out_of_memory) == "out_of_memory");
    EXPECT(to_string(StatusCode::internal_error) == "internal_error");
    EXPECT(to_string(StatusCode::rule_threw) == "rule_threw");
    EXPECT(to_string(StatusCode::busy) == "busy");
    EXPECT(to_string(StatusCode::io_error) == "io_error");
}

template <class Call>
StatusCode thrown_by(Call call) {
    try {
        call();
    } catch (const Error& error) {
        return error.code();
    }
    return StatusCode::ok;
}

void statuses() {
    const Status fine, taken{StatusCode::duplicate_id, "taken"};
    EXPECT(fine.ok() && thrown_by([&] { fine.check(); }) == StatusCode::ok);
    EXPECT(!taken.ok() && taken.code() == StatusCode::duplicate_id && taken.message() == "taken");
    EXPECT(thrown_by([&] { taken.check(); }) == StatusCode::duplicate_id);
    EXPECT(std::string{Error{StatusCode::busy, "later"}.what()} == "later");

    const Result<int> seven{7}, none{taken};
    EXPECT(seven.ok() && seven.value() == 7 && Result<int>{8}.value() == 8);
    EXPECT(none.status().code() == StatusCode::duplicate_id);
    EXPECT(none.value_or(3) == 3 && Result<int>{8}.value_or(3) == 8);
    EXPECT(thrown_by([&] { static_cast<void>(none.value()); }) == StatusCode::duplicate_id);

    const BadEntry entry{.index = 4, .code = StatusCode::duplicate_id};
    const BatchStatus clean, spoiled{taken, {entry}};
    EXPECT(clean.ok() && clean.bad_entries().empty());
    EXPECT(!spoiled.ok() && spoiled.bad_entries()[0] == entry);
    EXPECT(BatchStatus{spoiled}.bad_entries() == std::vector{entry});
}

/// As a user's own tests would make them.
void made_up_reports() {
    const std::vector<IdentityId> ids{wolf, tail};
    const std::vector<PlayerDelta> deltas{{.player = ann, .exited = {}, .entered = ids}};
    const Report nothing, refused{Status{StatusCode::busy}}, threw{deltas, ids, {}, Status{StatusCode::rule_threw}};
    EXPECT(nothing.empty() && nothing.status().ok());
    EXPECT(!refused.status().ok());
    EXPECT(refused.empty() && thrown_by([&] { static_cast<void>(refused.checked()); }) == StatusCode::busy);
    EXPECT(threw.checked().size() == 1 && are(threw.woke(), {20, 21}));
}

void kinds_of_rule() {
    EXPECT(Rule{AlwaysRule{}}.kind() == RuleKind::always && AlwaysRule::kind == RuleKind::always);
    EXPECT(Rule{NeverRule{}}.kind() == RuleKind::never && NeverRule::kind == RuleKind::never);
    EXPECT(Rule{DistanceRule{}}.kind() == RuleKind::distance && DistanceRule::kind == RuleKind::distance);
    EXPECT(Rule{VolumeRule{}}.kind() == RuleKind::volume && VolumeRule::kind == RuleKind::volume);
    EXPECT(Rule{ReachRule{}}.kind() == RuleKind::reach && ReachRule::kind == RuleKind::reach);
    EXPECT(Rule{CameraRule{}}.kind() == RuleKind::camera && CameraRule::kind == RuleKind::camera);
    EXPECT(Rule{SameSpaceRule{}}.kind() == RuleKind::same_space && SameSpaceRule::kind == RuleKind::same_space);
    EXPECT(Rule{SameGroupRule{}}.kind() == RuleKind::same_group && SameGroupRule::kind == RuleKind::same_group);
    EXPECT(Rule{InGroupRule{}}.kind() == RuleKind::in_group && InGroupRule::kind == RuleKind::in_group);
    EXPECT(Rule{CustomRule{}}.kind() == RuleKind::custom && CustomRule::kind == RuleKind::custom);
    EXPECT(Rule{AllOfRule{}}.kind() == RuleKind::all_of && AllOfRule::kind == RuleKind::all_of);
    EXPECT(Rule{AnyOfRule{}}.kind() == RuleKind::any_of && AnyOfRule::kind == RuleKind::any_of);
    EXPECT(Rule{NotRule{}}.kind() == RuleKind::negation && NotRule::kind == RuleKind::negation);

    const Rule rule = DistanceRule{};
    const DistanceRule* defaults = rule.as<DistanceRule>();
    EXPECT(rule.as<NeverRule>() == nullptr);
    EXPECT(defaults != nullptr && defaults->distance == 30 && defaults->dead_zone == 5 &&
           defaults->layer_mask == all_layers && defaults->axes == Axes::xyz);
}

}  // namespace

void use_values() {
    ids_and_points();
    places_to_spawn();
    names();
    statuses();
    made_up_reports();
    kinds_of_rule();
}

}  // namespace every_call
