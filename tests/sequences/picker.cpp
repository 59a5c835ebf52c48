#include "tests/sequences/picker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace purview::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

}  // namespace

Picker::Picker(std::uint64_t seed, Style style, const Reference& world, Weather& weather)
    : random_{seed},
      style_{std::move(style)},
      world_{world},
      weather_{weather},
      first_id_{one_of<std::uint64_t>({0, 0, 1'000'000, ~std::uint64_t{0} - 9})},
      id_step_{one_of<std::uint64_t>({1, 1, 1, 37, std::uint64_t{1} << 32U, 0x9E3779B97F4A7C15})},
      lattice_{chance(0.4)},
      height_{one_of({0.0F, 0.05F, 0.3F})},
      features_{style_.features.begin(), style_.features.end()} {
    const std::size_t wanted = std::min(feature_count, features_.size() + style_.random_features);
    while (features_.size() < wanted) features_.insert(static_cast<Feature>(below(feature_count)));
}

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

SpaceId Picker::space() { return {chance(Feature::spaces, 0.35) ? name(2) : 0}; }
GroupId Picker::group() { return {name(3)}; }
ViewpointId Picker::viewpoint_id() { return {name(3)}; }

IdentityId Picker::subject() {
    if (pinned_) return *pinned_;
    if (!world_.contains(last_subject_) || chance(0.6)) last_subject_ = identity();
    return last_subject_;
}

RuleSetId Picker::rule_set_id() {
    return {blunder() ? one_of({0U, 99U}) : 1 + static_cast<std::uint32_t>(below(rule_sets))};
}

float Picker::offset(float extent) {
    const float value = (static_cast<float>(below(1U << 24U)) * 0x1p-24F - 0.5F) * extent;
    return lattice_ ? std::round(value) : value;
}

Vec3 Picker::legal(Vec3 point) {
    const auto clamped = [](float value) { return std::clamp(value, -farthest, farthest); };
    return {clamped(point.x), clamped(point.y), clamped(point.z)};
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
    const float scale = chance(Feature::range_scales, 0.5) ? one_of({0.5F, 2.0F}) : 1;
    along += scale * one_of({30.0F, 35.0F, 10.0F, 15.0F, 0.0F, -30.0F, -35.0F, -10.0F, -15.0F});
    if (chance(0.5)) along = std::nextafter(along, one_of({infinity, -infinity}));
    return legal(point);
}

Vec3 Picker::nudged(Vec3 point) {
    float& along = point.*one_of({&Vec3::x, &Vec3::y, &Vec3::z});
    if (chance(0.3)) along = std::nextafter(along, one_of({infinity, -infinity}));
    return legal(point);
}

Vec3 Picker::destination(IdentityId object) {
    if (!world_.contains(object) || chance(0.1)) return position();
    if (uses_shapes() && chance(is_small() ? 0.3 : 0.005)) {
        if (const std::optional<Vec3> place = on_a_shape(object)) return nudged(*place);
    }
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

float Picker::range_scale() {
    if (blunder()) return chance(0.5) ? wild_number() : one_of({-1e-3F, std::nextafter(limits::range_scale, infinity)});
    if (chance(0.15)) return one_of({0.0F, 1e-30F, 100.0F, limits::range_scale});
    return one_of({1.0F, 1.0F, 0.5F, 2.0F, 0.3F, 1.1F, 4.7F});
}

Vec3 Picker::facing(IdentityId object) {
    if (blunder()) return chance(0.5) ? wild_position() : Vec3{0, -0.0F, 0};
    const IdentityId target = identity();
    if (chance(0.3) && world_.contains(object) && world_.contains(target))
        return world_.describe(target).position - world_.describe(object).position;
    if (chance(0.5)) return {offset(20), offset(chance(0.5) ? 20 : 2), offset(20)};
    const float size = chance(0.8) ? 1 : one_of({1e-45F, 1e-30F, 3.7F, farthest});
    return {size * one_of({-1.0F, 0.0F, 1.0F}), size * one_of({0.0F, 0.0F, 1.0F}), size * one_of({-1.0F, 0.0F, 1.0F})};
}

Viewpoint Picker::viewpoint() {
    return {.position = blunder() ? wild_position() : destination(identity()),
            .layer = layer(),
            .space = space(),
            .lends = chance(0.5),
            .facing = chance(Feature::cones, 0.7) ? std::optional{facing(identity())} : std::nullopt};
}

ParentOptions Picker::parent_options(bool has_parent) {
    const double often = has_parent ? 0.45 : 0.01;
    return {.follows_parent = chance(Feature::following, often),
            .survives_parent = chance(Feature::surviving, often),
            .reveals_ancestors = chance(Feature::riding, often)};
}

WhitelistOptions Picker::whitelist_options() {
    WhitelistOptions options{.tree = list_options().tree};
    if (chance(Feature::timed_reveals, 0.7)) options.ticks = blunder() ? 0 : one_of({1U, 1U, 2U, 3U, 9U, 70U, ~0U});
    return options;
}

AddPlayerOptions Picker::add_player_options() {
    AddPlayerOptions options{.paused = chance(Feature::pausing, 0.15)};
    if (chance(Feature::hand_off, 0.6)) options.seen.resize(below(12));
    for (IdentityId& id : options.seen) id = chance(0.8) ? identity() : new_identity();
    return options;
}

std::vector<PlayerId> Picker::list(PlayerId (Picker::*listed)()) {
    std::vector<PlayerId> players(chance(style_.featured / 2) ? 1 + below(3) : 0);
    for (PlayerId& id : players) id = (this->*listed)();
    return players;
}

ComponentOptions Picker::component_options() {
    return {.owner = maybe(style_.owned, player()),
            .rule_set = maybe(style_.featured, rule_set_id()),
            .anchor = !chance(style_.featured),
            .whitelist = list(&Picker::player),
            .blacklist = list(&Picker::any_player),
            .traffic = traffic()};
}

/// Each of the position and the space is left out, given as zero, given by its fields, or given whole.
void Picker::place(SpawnOptions& options) {
    const Vec3 where = options.parent && chance(0.7) ? destination(*options.parent) : position();
    const bool may_be_zero = options.parent || (is_small() && chance(0.1));
    if (may_be_zero && chance(0.4)) {
        if (chance(0.2)) options.position = Vec3{};
    } else if (chance(0.1)) {
        static_cast<Vec3&>(options.position) = where;
    } else {
        options.position = blunder() ? wild_position() : where;
    }
    if (may_be_zero && chance(0.6)) return;
    const SpaceId within = space();
    if (chance(0.1)) {
        options.space.value = within.value;
    } else {
        options.space = within;
    }
}

SpawnOptions Picker::spawn_options() {
    const ComponentOptions first = component_options();
    SpawnOptions options{.layer = chance(style_.featured) ? layer() : 0,
                         .parent = maybe(style_.featured, identity()),
                         .owner = first.owner,
                         .rule_set = first.rule_set,
                         .anchor = first.anchor,
                         .whitelist = first.whitelist,
                         .blacklist = first.blacklist,
                         .traffic = first.traffic};
    place(options);
    const ParentOptions ties = parent_options(options.parent.has_value());
    options.follows_parent = ties.follows_parent;
    options.survives_parent = ties.survives_parent;
    options.reveals_ancestors = ties.reveals_ancestors;
    return options;
}

Config Picker::config() {
    return {.threads = one_of({0U, 1U, 2U, 3U}),
            .broadphase = one_of({Broadphase::automatic, Broadphase::grid, Broadphase::kdtree}),
            .cell_size = one_of({0.0F, 0.0F, 1e-6F, 5.0F, 35.0F, 128.0F, 1e9F})};
}

}  // namespace purview::test
