#include "bench/suite/embree_sight.hpp"

#include <embree3/rtcore.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include <string>
#include <unordered_map>
#include <vector>

#include "bench/baselines/baselines.hpp"
#include "reference/geometry.hpp"
#include "reference/occluders.hpp"

namespace purview::bench {
namespace {

/// All triangles in one tree of the highest quality, which is Embree's best case.
class EmbreeLevel {
public:
    explicit EmbreeLevel(unsigned threads) : device_{rtcNewDevice(("threads=" + std::to_string(threads)).c_str())} {
        rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    }
    EmbreeLevel(const EmbreeLevel&) = delete;
    EmbreeLevel& operator=(const EmbreeLevel&) = delete;
    ~EmbreeLevel() {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    void add(const std::vector<Vec3>& vertices, const std::vector<Triangle>& triangles) {
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        std::ranges::copy(
            vertices, static_cast<Vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 sizeof(Vec3), vertices.size())));
        std::ranges::copy(
            triangles, static_cast<Triangle*>(rtcSetNewGeometryBuffer(
                           geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(Triangle), triangles.size())));
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
    }

    void commit() { rtcCommitScene(scene_); }

    /// The first ray goes alone, since it settles most of what is seen. The rest go as coherent packets, which
    /// takes about half as long as one by one.
    [[nodiscard]] bool sees(Vec3 eye, Vec3 position, std::span<const Vec3> targets) const {
        using reference::operator+, reference::operator-;
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        const Vec3 first = (position + targets.front()) - eye;
        RTCRay ray{eye.x, eye.y, eye.z, 0, first.x, first.y, first.z, 0, 1, ~0U, 0, 0};
        rtcOccluded1(scene_, &context, &ray);
        if (ray.tfar >= 0) return true;

        targets = targets.subspan(1);
        context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        constexpr std::size_t width = 8;
        for (; !targets.empty(); targets = targets.subspan(std::min(width, targets.size()))) {
            alignas(32) std::array<int, width> valid{};
            RTCRay8 rays{};
            const std::size_t count = std::min(width, targets.size());
            for (std::size_t at = 0; at < count; ++at) {
                const Vec3 step = (position + targets[at]) - eye;
                valid[at] = -1;
                rays.org_x[at] = eye.x;
                rays.org_y[at] = eye.y;
                rays.org_z[at] = eye.z;
                rays.dir_x[at] = step.x;
                rays.dir_y[at] = step.y;
                rays.dir_z[at] = step.z;
                rays.tfar[at] = 1;
                rays.mask[at] = ~0U;
            }
            rtcOccluded8(valid.data(), scene_, &context, &rays);
            if (std::any_of(rays.tfar, rays.tfar + count, [](float end) { return end >= 0; })) return true;
        }
        return false;
    }

private:
    RTCDevice device_;
    RTCScene scene_ = rtcNewScene(device_);
};

class EmbreeSight final : public Contender {
public:
    explicit EmbreeSight(unsigned threads) : level_{threads}, arena_{static_cast<int>(threads)} {}

    void apply(const Step& step) override {
        for (const Command& change : step.changes) std::visit([this](const auto& one) { this->make(one); }, change);
        if (!step.changes.empty()) level_.commit();
        for (std::size_t nth = 0; nth < step.moved.size(); ++nth)
            positions_[step.moved[nth].value] = step.positions[nth];
    }

    Report evaluate(const Command& /*evaluation*/) override { throw Unsupported{"evaluations"}; }

    Report tick() override {
        for (auto& [cell, objects] : cells_) objects.clear();
        for (std::size_t id = 0; id < positions_.size(); ++id)
            cells_[cell_of(positions_[id], 0, 0)].push_back({positions_[id], {id}});
        arena_.execute([this] {
            tbb::parallel_for(std::size_t{0}, viewers_.size(), [this](std::size_t nth) { look(viewers_[nth]); });
        });
        deltas_.clear();
        for (std::size_t nth = 0; nth < viewers_.size(); ++nth) {
            if (!viewers_[nth].exited.empty() || !viewers_[nth].entered.empty())
                deltas_.push_back({{nth}, viewers_[nth].exited, viewers_[nth].entered});
        }
        return {deltas_, {}, {}, {}};
    }

private:
    struct Viewer {
        IdentityId avatar;
        /// By id.
        std::vector<bool> has;
        std::vector<IdentityId> seen, now, entered, exited;
    };

    void make(const command::AddRuleSet& call) {
        rule_ = *call.rule_set.rules.at(0).as<SightRule>();
        rule_.eyes = reference::offset_points({}, rule_.eyes);
        rule_.targets = reference::offset_points({}, rule_.targets);
    }
    void make(const command::SetDefaultRuleSet& /*call*/) {}
    void make(const command::AddPlayer& /*call*/) { viewers_.emplace_back(); }
    void make(const command::AddMesh& call) { meshes_[call.id] = call.mesh; }
    void make(const command::SetOccluder& call) {
        if (!positions_.empty()) throw Unsupported{"doors that move"};
        const Mesh& mesh = meshes_.at(call.occluder.mesh);
        level_.add(reference::PlacedOccluder{call.occluder, mesh}.vertices, mesh.triangles);
    }
    void make(const command::Spawn& call) {
        positions_.push_back(call.options.position);
        if (call.options.owner) viewers_.at(call.options.owner->value).avatar = call.id;
    }
    static void make(const auto& /*call*/) { throw Unsupported{"more than line of sight"}; }

    [[nodiscard]] std::int64_t cell_of(Vec3 point, int east, int north) const {
        const auto index = [&](float coordinate) {
            return static_cast<std::int64_t>(std::floor(coordinate / (rule_.distance + rule_.dead_zone)));
        };
        return ((index(point.x) + east) * 1'000'003) + index(point.z) + north;
    }

    void look(Viewer& viewer) const {
        using reference::operator+, reference::operator-;
        const Vec3 from = positions_[viewer.avatar.value];
        viewer.has.resize(positions_.size());
        viewer.now.clear();
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            const auto cell = cells_.find(cell_of(from, (neighbour / 3) - 1, (neighbour % 3) - 1));
            if (cell == cells_.end()) continue;
            for (const auto& [position, id] : cell->second) {
                const Vec3 gap = position - from;
                const float range = viewer.has[id.value] ? rule_.distance + rule_.dead_zone : rule_.distance;
                if ((gap.x * gap.x) + (gap.y * gap.y) + (gap.z * gap.z) > range * range) continue;
                const auto sees = [&, to = position](Vec3 eye) { return level_.sees(from + eye, to, rule_.targets); };
                if (id == viewer.avatar || std::ranges::any_of(rule_.eyes, sees)) viewer.now.push_back(id);
            }
        }

        std::ranges::sort(viewer.now);
        viewer.entered.clear();
        viewer.exited.clear();
        std::ranges::set_difference(viewer.now, viewer.seen, std::back_inserter(viewer.entered));
        std::ranges::set_difference(viewer.seen, viewer.now, std::back_inserter(viewer.exited));
        std::ranges::reverse(viewer.exited);
        for (const IdentityId id : viewer.entered) viewer.has[id.value] = true;
        for (const IdentityId id : viewer.exited) viewer.has[id.value] = false;
        viewer.seen.swap(viewer.now);
    }

    EmbreeLevel level_;
    tbb::task_arena arena_;
    SightRule rule_;
    std::unordered_map<MeshId, Mesh> meshes_;
    /// Ids count up from 0, so these two are by id.
    std::vector<Vec3> positions_;
    std::vector<Viewer> viewers_;
    std::unordered_map<std::int64_t, std::vector<std::pair<Vec3, IdentityId>>> cells_;
    std::vector<PlayerDelta> deltas_;
};

}  // namespace

std::unique_ptr<Contender> make_embree_sight(unsigned threads) { return std::make_unique<EmbreeSight>(threads); }

}  // namespace purview::bench
