#include "tests/sequences/picker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace purview::test {
namespace {

constexpr auto farthest = static_cast<float>(limits::coordinate);
constexpr float infinity = std::numeric_limits<float>::infinity();

Vec3 legal(Vec3 point) {
    const auto clamped = [](float value) { return std::clamp(value, -farthest, farthest); };
    return {clamped(point.x), clamped(point.y), clamped(point.z)};
}

}  // namespace

Picker::Picker(std::uint64_t seed, Style style, const Reference& world)
    : random_{seed},
      style_{std::move(style)},
      world_{world},
      first_id_{one_of<std::uint64_t>({0, 0, 1'000'000, ~std::uint64_t{0} - 9})},
      id_step_{one_of<std::uint64_t>({1, 1, 1, 37, std::uint64_t{1} << 32U, 0x9E3779B97F4A7C15})},
      lattice_{chance(0.4)},
      height_{one_of({0.0F, 0.05F, 0.3F})} {}

// Ids come from a small pool, so that they are often used again.
template <class Id>
Id Picker::pick(std::size_t pool, bool existing) {
    const int tries = blunder() ? 1 : 20;
    Id id;
    for (int tried = 0; tried < tries; ++tried) {
        id = {first_id_ + below(pool + pool / 2 + 1) * id_step_};
        if (world_.contains(id) == existing) break;
    }
    return id;
}

IdentityId Picker::identity() { return pick<IdentityId>(style_.identities, true); }
IdentityId Picker::new_identity() { return pick<IdentityId>(style_.identities, false); }
PlayerId Picker::player() { return pick<PlayerId>(style_.players, true); }
PlayerId Picker::new_player() { return pick<PlayerId>(style_.players, false); }

RuleSetId Picker::rule_set_id() {
    return {blunder() ? one_of({0U, 99U}) : 1 + static_cast<std::uint32_t>(below(rule_sets))};
}

float Picker::offset(float extent) {
    const float value = (static_cast<float>(below(1U << 24U)) * 0x1p-24F - 0.5F) * extent;
    return lattice_ ? std::round(value) : value;
}

Vec3 Picker::around(Vec3 centre, float extent) {
    return legal({centre.x + offset(extent), centre.y + offset(extent * height_), centre.z + offset(extent)});
}

Vec3 Picker::position() { return around(style_.centre, style_.extent); }

Vec3 Picker::on_an_edge() {
    const IdentityId other = identity();
    if (!world_.contains(other)) return position();
    Vec3 point = world_.describe(other).position;
    float& along = point.*one_of({&Vec3::x, &Vec3::y, &Vec3::z});
    along += one_of({30.0F, 35.0F, 10.0F, 15.0F, 0.0F, -30.0F, -35.0F, -10.0F, -15.0F});
    if (chance(0.5)) along = std::nextafter(along, one_of({infinity, -infinity}));
    return legal(point);
}

Vec3 Picker::destination(IdentityId object) {
    if (!world_.contains(object) || chance(0.1)) return position();
    if (chance(0.1)) return on_an_edge();
    if (chance(0.005)) return around({}, one_of({1e5F, 1e9F, 4e12F}));
    return around(world_.describe(object).position, one_of({0.0F, 1.0F, 4.0F, 20.0F}));
}

float Picker::wild_number() {
    return one_of(
        {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, -1e30F, std::nextafter(farthest, infinity)});
}

Vec3 Picker::wild_position() {
    Vec3 point = position();
    const float wild = wild_number();
    point.*one_of({&Vec3::x, &Vec3::y, &Vec3::z}) = wild;
    return point;
}

int Picker::layer() { return blunder() ? one_of({-1, 32}) : one_of({0, 0, 1, 2, 31}); }

DistanceRule Picker::distance_rule() {
    DistanceRule rule{.distance = one_of({30.0F, 30.0F, 10.0F, 21.7F, 55.0F}),
                      .dead_zone = one_of({5.0F, 5.0F, 0.0F, 12.3F})};
    if (chance(0.08)) rule.distance = one_of({0.0F, 1e-3F, 2.0F, 200.0F});
    // A range that covers a large world would make the reference slow.
    if (style_.identities < 1'000 && chance(0.06))
        rule.*one_of({&DistanceRule::distance, &DistanceRule::dead_zone}) = farthest;
    if (chance(0.2)) rule.layer_mask = one_of<LayerMask>({0, 1, 2, 0b101, 0x80000001});
    if (chance(0.3)) rule.axes = one_of({Axes::xz, Axes::xy});
    return rule;
}

Rule Picker::rule() {
    if (blunder()) return chance(0.5) ? DistanceRule{.distance = wild_number()} : DistanceRule{.dead_zone = -1};
    if (chance(0.75)) return distance_rule();
    return chance(0.5) ? Rule{AlwaysRule{}} : Rule{NeverRule{}};
}

RuleSet Picker::rule_set() {
    RuleSet made{.children_inherit = chance(0.7)};
    for (int count = one_of({0, 1, 1, 1, 1, 1, 2, 2, 3}); count > 0; --count) made.rules.push_back(rule());
    return made;
}

std::vector<PlayerId> Picker::list() {
    std::vector<PlayerId> players(chance(style_.featured / 2) ? 1 + below(3) : 0);
    for (PlayerId& listed : players) listed = player();
    return players;
}

ComponentOptions Picker::component_options() {
    return {.owner = maybe(style_.owned, player()),
            .rule_set = maybe(style_.featured, rule_set_id()),
            .anchor = !chance(style_.featured),
            .whitelist = list(),
            .blacklist = list()};
}

SpawnOptions Picker::spawn_options() {
    const ComponentOptions first = component_options();
    SpawnOptions options{.position = blunder() ? wild_position() : position(),
                         .layer = chance(style_.featured) ? layer() : 0,
                         .parent = maybe(style_.featured, identity()),
                         .owner = first.owner,
                         .rule_set = first.rule_set,
                         .anchor = first.anchor,
                         .whitelist = first.whitelist,
                         .blacklist = first.blacklist};
    if (options.parent && chance(0.7)) options.position = destination(*options.parent);
    return options;
}

Config Picker::config() {
    return {.threads = one_of({0U, 1U, 2U, 3U}),
            .broadphase = one_of({Broadphase::automatic, Broadphase::grid, Broadphase::kdtree}),
            .cell_size = one_of({0.0F, 0.0F, 1e-6F, 5.0F, 35.0F, 128.0F, 1e9F})};
}

}  // namespace purview::test
