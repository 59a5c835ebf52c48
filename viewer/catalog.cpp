#include "viewer/catalog.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "formats/figures.hpp"

namespace purview::viewer {

using formats::brief;

namespace {

/// `share` is of the page's size.
IdTable::NamePolicy name_policy(const CaptureOptions& options, double share) {
    return {options.withholds_names(), static_cast<std::size_t>(share * options.megabytes * 1e6)};
}

template <class GeometricRule>
Bytes& begin_outline(Bytes& out, std::string_view type, const GeometricRule& rule) {
    bool own_anchors = false;
    if constexpr (requires { rule.own_anchors; }) own_anchors = rule.own_anchors;
    return out.text(type).real(rule.dead_zone).whole(rule.layer_mask).flag(own_anchors);
}

template <class RangedRule>
void write_range(Bytes& out, const RangedRule& rule) {
    begin_outline(out, "distance", rule).real(rule.distance);
    out.whole(static_cast<unsigned>(rule.axes)).flag(rule.scaled);
}

/// The rules that have something to draw, however they are combined. There are none under `NotRule`.
void write_outlines(Bytes& out, const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) {
        if (const auto* all = rule.as<AllOfRule>()) write_outlines(out, all->rules);
        if (const auto* any = rule.as<AnyOfRule>()) write_outlines(out, any->rules);
        if (const auto* distance = rule.as<DistanceRule>()) write_range(out, *distance);
        if (const auto* cone = rule.as<ConeRule>()) write_range(out, *cone);
        if (const auto* sight = rule.as<SightRule>()) write_range(out, *sight);
        if (const auto* volume = rule.as<VolumeRule>()) begin_outline(out, "volume", *volume);
        if (const auto* reach = rule.as<ReachRule>()) begin_outline(out, "reach", *reach).whole(reach->level);
        if (const auto* camera = rule.as<CameraRule>()) begin_outline(out, "camera", *camera);
    }
}

std::string in_words(const Rule& rule);

std::string in_words(const std::vector<Rule>& rules) {
    std::string words;
    for (const Rule& rule : rules) words.append(words.empty() ? "" : ", ").append(in_words(rule));
    return words;
}

/// The limit on nesting bounds the recursion.
std::string in_words(const Rule& rule) {
    switch (rule.kind()) {
        case RuleKind::always: return "always";
        case RuleKind::never: return "never";
        case RuleKind::distance: return "distance " + brief(rule.as<DistanceRule>()->distance);
        case RuleKind::cone:
            return "cone " + brief(rule.as<ConeRule>()->distance) + " within " +
                   brief(rule.as<ConeRule>()->half_angle) + " degrees";
        case RuleKind::sight: return "sight " + brief(rule.as<SightRule>()->distance);
        case RuleKind::same_space: return "same space";
        case RuleKind::same_group: return "same group";
        case RuleKind::in_group: return "in group " + std::to_string(rule.as<InGroupRule>()->group.value);
        case RuleKind::all_of: return "all of (" + in_words(rule.as<AllOfRule>()->rules) + ")";
        case RuleKind::any_of: return "any of (" + in_words(rule.as<AnyOfRule>()->rules) + ")";
        case RuleKind::negation: return "not " + in_words(rule.as<NotRule>()->rule);
        case RuleKind::custom: return "custom";
        case RuleKind::volume: return "volume";
        case RuleKind::reach: return "reach at level " + std::to_string(rule.as<ReachRule>()->level);
        case RuleKind::camera: return "camera";
    }
    return "unknown";
}

void write_volume(Bytes& out, const Volume& volume) {
    const auto* box = std::get_if<BoxVolume>(&volume);
    out.flag(box != nullptr);
    if (box != nullptr) {
        const Quaternion& turn = box->rotation;
        out.point(box->center).point(box->half_size).real(turn.x).real(turn.y).real(turn.z).real(turn.w);
    } else {
        const auto& sphere = std::get<SphereVolume>(volume);
        out.point(sphere.center).real(sphere.radius);
    }
}

Bytes shapes_record(const ShapeInfo& shapes) {
    Bytes out;
    out.whole(shapes.volumes.size());
    for (const Volume& volume : shapes.volumes) write_volume(out, volume);
    out.whole(shapes.networks.size());
    for (const auto& [id, network] : shapes.networks) {
        out.flag(network.plane == Plane::xz).whole(network.levels.size());
        for (const Polygon& polygon : network.levels) {
            out.whole(polygon.size());
            for (const Vec2 corner : polygon) out.point(corner);
        }
    }
    out.flag(shapes.surface.has_value());
    if (shapes.surface) out.point(shapes.surface->min).point(shapes.surface->max);
    return out;
}

}  // namespace

Catalog::Catalog(const Engine& engine, RuleSetNamer name_of, const CaptureOptions& options)
    : engine_{engine},
      name_of_{std::move(name_of)},
      identities_{name_policy(options, 0.4), [&engine](std::uint64_t id) { return engine.contains(IdentityId{id}); }},
      players_{name_policy(options, 0.05), [&engine](std::uint64_t id) { return engine.contains(PlayerId{id}); }},
      spaces_{name_policy(options, 0.05), [](std::uint64_t /*id*/) { return true; }} {}

void Catalog::disclose(IdentityId id) {
    identities_.disclose(id.value);
    disclose(engine_.describe(id).value().space);
}

void Catalog::finish_names(bool run_goes_on, std::vector<std::string>& omissions) {
    const std::array tables{&identities_, &players_, &spaces_};
    for (IdTable* table : tables) {
        if (!run_goes_on) table->take_late_names();
    }
    if (std::ranges::any_of(tables, &IdTable::withheld_a_name)) {
        omissions.emplace_back(
            "Names are left out, but for those of the kept players and of what they saw. --all-names keeps them all.");
    }
    if (std::ranges::any_of(tables, &IdTable::ran_out_of_room))
        omissions.emplace_back("Some names are left out, because they would fill the page. --size MB allows more.");
}

std::uint32_t Catalog::rule_set_place(RuleSetId id) {
    if (const auto known = rule_sets_now_.find(id); known != rule_sets_now_.end()) return known->second;
    const RuleSet rule_set = engine_.rule_set(id).value();
    Bytes record;
    record.text(name_of_(id)).whole(rule_set.rules.size());
    for (const Rule& rule : rule_set.rules) record.text(in_words(rule));
    record.whole(rule_set.tiers.size());
    for (const Tier& tier : rule_set.tiers) record.real(tier.distance);
    record.flag(rule_set.own_tiers).flag(rule_set.scale_tiers);
    write_outlines(record, rule_set.rules);
    return rule_sets_now_[id] = rule_sets_.place_of(record.data());
}

std::uint32_t Catalog::kind_of(IdentityId id, const IdentityInfo& info) {
    const ShapeInfo shapes = engine_.shapes_of(id).value();
    const bool has_shapes = !shapes.volumes.empty() || !shapes.networks.empty() || shapes.surface;
    kind_.clear();
    kind_.whole(number(info.space)).whole(info.layer).flag(info.anchor).flag(info.object != id).real(info.range_scale);
    kind_.whole(info.owner ? number(*info.owner) + 1 : 0);
    kind_.whole(info.effective_rule_set ? rule_set_place(*info.effective_rule_set) + 1 : 0);
    kind_.whole(has_shapes ? shapes_.place_of(shapes_record(shapes).data()) + 1 : 0);
    return kinds_.place_of(kind_.data());
}

void Catalog::write(Bytes& out) const {
    for (const IdTable* table : {&identities_, &players_, &spaces_}) table->write(out);
    for (const RecordTable* table : {&rule_sets_, &shapes_, &kinds_}) table->write(out);
}

std::size_t Catalog::bytes() const {
    return identities_.bytes() + players_.bytes() + spaces_.bytes() + rule_sets_.bytes() + shapes_.bytes() +
           kinds_.bytes();
}

}  // namespace purview::viewer
