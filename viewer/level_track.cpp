#include "viewer/level_track.hpp"

#include <utility>

#include "viewer/player_view.hpp"

namespace purview::viewer {
namespace {

/// Indices are stored as steps, which are short and repeat.
Bytes mesh_record(const Mesh& mesh) {
    Bytes out;
    out.whole(mesh.vertices.size());
    for (const Vec3 vertex : mesh.vertices) out.point(vertex);
    out.whole(mesh.triangles.size());
    std::int64_t last = 0;
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::int64_t corner : triangle) out.integer(corner - std::exchange(last, corner));
    }
    return out;
}

}  // namespace

LevelTrack::LevelTrack(const Engine& engine, Catalog& catalog, const CaptureOptions& options)
    : engine_{engine}, catalog_{catalog}, most_mesh_bytes_{static_cast<std::size_t>(0.4 * options.megabytes * 1e6)} {}

void LevelTrack::note(const formats::Call& call) {
    if (const auto* setting = call.as<command::SetOccluder>()) {
        noted_.push_back(setting->id);
    } else if (const auto* removal = call.as<command::RemoveOccluder>()) {
        noted_.push_back(removal->id);
    } else if (const auto* mesh = call.as<command::RemoveMesh>()) {
        mesh_places_.erase(mesh->id);
    } else if (call.as<command::Load>() != nullptr) {
        mesh_places_.clear();
        invalidate();
    }
    // Frames may be far apart, and past this all occluders are read sooner than the notes are.
    if (noted_.size() > (4 * placements_.size()) + 1'000) invalidate();
}

void LevelTrack::invalidate() {
    is_valid_ = false;
    noted_.clear();
}

std::optional<std::uint32_t> LevelTrack::mesh_place(MeshId id) {
    const auto [place, is_new] = mesh_places_.try_emplace(id);
    if (!is_new) return place->second;
    const Bytes record = mesh_record(engine_.mesh(id).value());
    if (meshes_.bytes() + record.size() <= most_mesh_bytes_ || meshes_.contains(record.data())) {
        place->second = meshes_.place_of(record.data());
    } else {
        left_out_a_mesh_ = true;
    }
    return place->second;
}

std::optional<LevelTrack::Placement> LevelTrack::read(OccluderId id) {
    const Result<Occluder> occluder = engine_.describe(id);
    if (!occluder.ok()) return std::nullopt;
    const std::optional<std::uint32_t> mesh = mesh_place(occluder.value().mesh);
    if (!mesh) return std::nullopt;
    return Placement{occluder.value(), *mesh};
}

std::vector<OccluderId> LevelTrack::catch_up() {
    std::vector<OccluderId> ids = std::exchange(noted_, {}), changed;
    if (!std::exchange(is_valid_, true)) {
        ids = engine_.occluders().value();
        for (const auto& [id, placement] : placements_) ids.push_back(id);
    }
    sort_and_drop_repeats(ids);
    for (const OccluderId id : ids) {
        const std::optional<Placement> now = read(id);
        const auto old = placements_.find(id);
        if (old == placements_.end() ? !now : now == old->second) continue;
        changed.push_back(id);
        if (now) {
            placements_.insert_or_assign(id, *now);
        } else {
            placements_.erase(old);
        }
    }
    return changed;
}

void LevelTrack::write(std::uint32_t frame, OccluderId id) {
    const auto found = placements_.find(id);
    reel_.whole(frame).text(std::to_string(id.value)).flag(found != placements_.end());
    if (found == placements_.end()) return;
    const auto& [occluder, mesh] = found->second;
    const Quaternion& turn = occluder.rotation;
    reel_.whole(mesh).whole(catalog_.number(occluder.space)).flag(occluder.one_sided).flag(occluder.enabled);
    reel_.point(occluder.position).real(turn.x).real(turn.y).real(turn.z).real(turn.w);
}

void LevelTrack::add_frame(std::uint32_t frame) {
    const std::vector<OccluderId> changed = catch_up();
    if (frame == 0) {
        for (const auto& [id, placement] : placements_) write(frame, id);
    } else {
        for (const OccluderId id : changed) write(frame, id);
    }
}

Bytes LevelTrack::take_reel() { return std::exchange(reel_, {}); }

void LevelTrack::add_omissions(std::vector<std::string>& omissions) const {
    if (!left_out_a_mesh_) return;
    omissions.emplace_back(
        "Some occluders are left out, because their meshes would fill the page. --size MB allows more.");
}

}  // namespace purview::viewer
