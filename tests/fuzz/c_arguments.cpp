#include "tests/fuzz/c_arguments.hpp"

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace purview::fuzz {
namespace {

/// Gives every kind of answer, and makes a call that a rule may make and one that it may not.
purview_answer meddle(void* context, purview_player_id player, purview_identity_id id, bool was_seen) {
    auto* const engine = static_cast<purview_engine*>(context);
    bool exists = false;
    // An exception would count as no answer.
    if (purview_has_identity(engine, id, &exists) != PURVIEW_OK || !exists) std::abort();
    if (purview_despawn(engine, id) != PURVIEW_BUSY) std::abort();
    const std::uint64_t whim = (player + id + (was_seen ? 1 : 0)) % 8;
    return whim == 7 ? PURVIEW_NO_ANSWER : static_cast<purview_answer>(whim % 2);
}

bool cast_at_whim(void* context, const purview_raycast_batch* batch) {
    for (std::size_t nth = 0; nth < batch->count; ++nth)
        batch->clear[nth] =
            meddle(context, 0, batch->ids[nth], batch->positions[nth].x > batch->from.x) == PURVIEW_PASSES;
    return batch->ids[0] != 7;
}

}  // namespace

void CArguments::fill(bool& flag) { flag = bytes_.one_in(2); }

/// Few are common, so that calls meet.
void CArguments::fill(std::uint64_t& id) {
    const std::uint8_t choice = bytes_.byte();
    id = choice < 224 ? choice % 8 : bytes_.one_of<std::uint64_t>({choice, 1ULL << 32U, 1ULL << 63U, UINT64_MAX});
}

void CArguments::fill(std::uint32_t& count) {
    const std::uint8_t choice = bytes_.byte();
    count = choice < 224 ? choice % 4 : bytes_.one_of<std::uint32_t>({7, 8, 31, 32, 255, 256, UINT32_MAX});
}

void CArguments::fill(std::int32_t& choice) {
    const std::uint8_t byte = bytes_.byte();
    choice = byte < 224 ? byte % 2 : bytes_.one_of<std::int32_t>({2, 3, 31, 32, 256, -1, INT32_MIN});
}

void CArguments::fill(float& number) {
    using Float = std::numeric_limits<float>;
    const std::uint8_t choice = bytes_.byte();
    if (choice < 248) {
        number = static_cast<float>(choice < 208 ? choice % 52 : 207 - choice);
    } else if (choice < 252) {
        number = bytes_.one_of({0.5F, -0.0F, 1e-3F, Float::denorm_min(), Float::min(), 1024.0F, 1e7F, 1e12F, -1e12F,
                                Float::max(), Float::infinity(), Float::quiet_NaN()});
    } else {
        number = std::bit_cast<float>(static_cast<std::uint32_t>(bytes_.number(4)));
    }
}

void CArguments::fill(purview_vec2& point) { fill_each(point.x, point.y); }
void CArguments::fill(purview_vec3& point) { fill_each(point.x, point.y, point.z); }

void CArguments::fill(purview_ids& ids) {
    if (bytes_.one_in(4)) fill_array(ids.items, ids.count, 4);
}

/// `record_to` stays null, so that no input writes a file.
void CArguments::fill(purview_config& config) {
    config.threads = bytes_.one_of<std::uint32_t>({1, 1, 1, 0, 3, PURVIEW_MAX_THREADS + 1});
    config.broadphase = static_cast<purview_broadphase>(bytes_.below(4));
    fill(config.cell_size);
}

void CArguments::fill(purview_report_options& options) {
    fill_each(options.objects, options.waking);
    fill_flags(options.parents);
}

void CArguments::fill(purview_rule& rule) {
    if (rules_left_ == 0) return;
    --rules_left_;
    rule.kind = static_cast<purview_rule_kind>(bytes_.below(PURVIEW_RULE_SIGHT + 2));
    if (rule.kind == PURVIEW_RULE_CUSTOM) {
        rule.passes = bytes_.one_in(32) ? nullptr : meddle;
        rule.context = engine_;
        fill(rule.complexity);
    } else if (rule.kind < PURVIEW_RULE_ALL_OF || rule.kind > PURVIEW_RULE_NOT) {
        fill_each(rule.distance, rule.dead_zone, rule.ignored_layers, rule.axes, rule.level, rule.group);
        fill_flags(rule.own_anchors, rule.unscaled);
        if (rule.kind == PURVIEW_RULE_CONE) fill_each(rule.half_angle, rule.angle_dead_zone);
        if (rule.kind == PURVIEW_RULE_SIGHT) fill_sight(rule);
    } else if (bytes_.one_in(32)) {
        auto* const cycle = room<purview_rule>(1);
        auto* const itself = room<const purview_rule*>(1);
        *itself = cycle;
        rule.struct_size = sizeof rule;
        rule.rules = itself;
        rule.rule_count = 1;
        *cycle = rule;
    } else {
        fill_array(rule.rules, rule.rule_count, 3);
    }
}

void CArguments::fill_sight(purview_rule& rule) {
    fill_array(rule.eyes, rule.eye_count, bytes_.one_of({2, 2, PURVIEW_MAX_SIGHT_OFFSETS + 1}));
    fill_array(rule.targets, rule.target_count, 3);
    fill_each(rule.ignored_occluders, rule.is_static);
    rule.raycast = bytes_.one_in(2) ? nullptr : cast_at_whim;
    rule.context = engine_;
}

void CArguments::fill(purview_mesh& mesh) {
    fill_array(mesh.vertices, mesh.vertex_count, 8);
    fill_array(mesh.triangles, mesh.triangle_count, 3);
}

void CArguments::fill(purview_occluder& occluder) {
    fill_each(occluder.mesh, occluder.space, occluder.position, occluder.layer, occluder.rotation);
    fill_flags(occluder.one_sided, occluder.disabled);
}

void CArguments::fill(purview_tier& tier) { fill_each(tier.distance, tier.dead_zone); }
void CArguments::fill(purview_cap& cap) { fill_each(cap.count, cap.dead_zone); }

void CArguments::fill(purview_rule_set& rule_set) {
    fill_array(rule_set.rules, rule_set.rule_count, 3);
    if (bytes_.one_in(2)) fill_array(rule_set.tiers, rule_set.tier_count, bytes_.one_of({2, PURVIEW_MAX_TIERS + 1}));
    fill_each(rule_set.linger, rule_set.not_inherited, rule_set.cap);
    fill_flags(rule_set.own_tiers, rule_set.scale_tiers);
    if (bytes_.one_in(4)) fill_array(rule_set.pace, rule_set.pace_count, PURVIEW_MAX_TIERS + 2);
}

void CArguments::fill(purview_add_player_options& options) { fill_each(options.paused, options.seen); }
void CArguments::fill(purview_remove_player_options& options) { fill(options.despawn_owned); }

void CArguments::fill(purview_viewpoint& viewpoint) {
    fill_each(viewpoint.position, viewpoint.layer, viewpoint.space);
    fill_flags(viewpoint.lends);
    if (bytes_.one_in(2)) fill(viewpoint.facing);
}

void CArguments::fill(purview_join_options& options) { fill(options.watches); }
void CArguments::fill(purview_identity_join_options& options) { fill(options.gives_sight); }

void CArguments::fill(purview_camera& camera) {
    fill_each(camera.viewport, camera.plane, camera.padding);
    camera.smoothing = 1 / (1 + make<float>());
}

void CArguments::fill(purview_parent_options& options) {
    fill_each(options.follows_parent, options.survives_parent, options.reveals_ancestors);
}

void CArguments::fill(purview_spawn_options& options) {
    fill_each(options.position, options.owner);
    if (bytes_.one_in(2)) fill_each(options.layer, options.space, options.not_anchor);
    if (bytes_.one_in(4)) fill_each(options.whitelist, options.blacklist, options.rule_set, options.traffic);
    if (bytes_.one_in(4))
        fill_each(options.parent, options.follows_parent, options.survives_parent, options.reveals_ancestors);
}

void CArguments::fill(purview_component_options& options) {
    fill_each(options.owner, options.whitelist, options.blacklist, options.rule_set, options.not_anchor);
    if (bytes_.one_in(4)) fill(options.traffic);
}

void CArguments::fill(purview_list_options& options) { fill(options.tree); }
void CArguments::fill(purview_stats_options& options) {
    options.costliest = bytes_.one_of<std::size_t>({0, 2, SIZE_MAX});
}

void CArguments::fill(purview_prefab_node& node) {
    node.on = static_cast<std::uint32_t>(bytes_.below(3));
    fill_each(node.is_child, node.range_scale, node.groups);
    fill_flags(node.not_anchor, node.unowned);
    if (bytes_.one_in(2)) fill_each(node.rule_set, node.offset, node.layer, node.follows_parent, node.survives_parent);
    if (bytes_.one_in(4)) fill(node.traffic);
}

void CArguments::fill(purview_prefab& prefab) {
    fill_array(prefab.nodes, prefab.node_count, 3);
    fill_each(prefab.range_scale, prefab.groups);
}

void CArguments::fill(purview_whitelist_options& options) { fill_each(options.tree, options.ticks); }
void CArguments::fill(purview_query_options& options) { fill_each(options.space, options.ignored_layers); }

/// Random corners seldom make a simple polygon, so half are put in order around a point.
void CArguments::fill(purview_polygon& polygon) {
    if (bytes_.one_in(2)) {
        fill_array(polygon.corners, polygon.count, 8);
        return;
    }
    polygon.count = 3 + bytes_.below(10);
    auto* const corners = room<purview_vec2>(polygon.count);
    const auto centre = make<purview_vec2>();
    const float size = 1 + make<float>();
    for (std::size_t nth = 0; nth < polygon.count; ++nth) {
        const float angle = 6.2831853F * static_cast<float>(nth) / static_cast<float>(polygon.count);
        const auto radius = static_cast<float>(4 + bytes_.below(12));
        corners[nth] = {centre.x + (size * std::round(radius * std::cos(angle))),
                        centre.y + (size * std::round(radius * std::sin(angle)))};
    }
    polygon.corners = corners;
}

void CArguments::fill(purview_volume& volume) {
    purview_quaternion& turn = volume.rotation;
    fill_each(volume.kind, volume.center, volume.radius, volume.half_size, turn.x, turn.y, turn.z, turn.w);
}

void CArguments::fill(purview_reach_network& network) {
    fill_array(network.levels, network.level_count, 3);
    fill(network.plane);
}

void CArguments::fill(purview_surface& surface) { fill_each(surface.min, surface.max); }

void CArguments::fill(purview_jump& jump) {
    fill_each(jump.run_speed, jump.jump_speed, jump.gravity, jump.max_drop, jump.segments);
}

}  // namespace purview::fuzz
