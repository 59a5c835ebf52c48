#include "cli/view/catalog.hpp"

#include <algorithm>
#include <vector>

namespace purview::cli::viewer {
namespace {

template <class GeometricRule>
Bytes& begin_outline(Bytes& out, std::string_view type, const GeometricRule& rule) {
    return out.text(type).real(rule.dead_zone).whole(rule.layer_mask);
}

/// The rules that have something to draw, however they are combined. There are none under `NotRule`.
void write_outlines(Bytes& out, const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) {
        if (const auto* all = rule.as<AllOfRule>()) write_outlines(out, all->rules);
        if (const auto* any = rule.as<AnyOfRule>()) write_outlines(out, any->rules);
        if (const auto* distance = rule.as<DistanceRule>()) {
            begin_outline(out, "distance", *distance).real(distance->distance);
            out.whole(static_cast<unsigned>(distance->axes));
        }
        if (const auto* volume = rule.as<VolumeRule>()) begin_outline(out, "volume", *volume);
        if (const auto* reach = rule.as<ReachRule>()) begin_outline(out, "reach", *reach).whole(reach->level);
        if (const auto* camera = rule.as<CameraRule>()) begin_outline(out, "camera", *camera);
    }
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

std::uint32_t IdTable::number_of(std::uint64_t id) {
    const auto [entry, is_new] = numbers_.try_emplace(id, static_cast<std::uint32_t>(numbers_.size()));
    if (is_new) {
        const auto low_half = static_cast<std::uint32_t>(id);
        ids_.integer(static_cast<std::int32_t>(low_half - last_low_half_)).whole(id >> 32U);
        last_low_half_ = low_half;
    }
    return entry->second;
}

void IdTable::write(Bytes& out) const {
    std::map<std::uint32_t, std::string_view> named;
    for (const auto& [id, name] : names_) {
        if (const auto known = numbers_.find(id); known != numbers_.end()) named.emplace(known->second, name);
    }
    out.whole(numbers_.size()).append(ids_.data()).whole(named.size());
    for (const auto& [number, name] : named) out.whole(number).text(name);
}

std::uint32_t Catalog::rule_set_place(RuleSetId id) {
    if (const auto known = rule_sets_now_.find(id); known != rule_sets_now_.end()) return known->second;
    const RuleSet rule_set = engine_.rule_set(id).value();
    Bytes record;
    record.text(name_of_(id)).whole(rule_set.tiers.size());
    for (const Tier& tier : rule_set.tiers) record.real(tier.distance);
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

}  // namespace purview::cli::viewer
