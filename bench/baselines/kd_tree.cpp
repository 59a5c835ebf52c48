// nanoflann used directly. Its tree cannot move a point, so every tick builds it anew.
#include <tbb/parallel_for.h>

#include <array>
#include <cstddef>
#include <deque>
#include <nanoflann.hpp>
#include <span>

#include "bench/baselines/point_list.hpp"

namespace purview::bench::baseline {
namespace {

/// nanoflann's result set. The tree rounds in its own way, so it searches a little too far and this measures again.
struct Results {
    using DistanceType = float;

    [[nodiscard]] float worstDist() const { return limit * 1.001F + 1e-6F; }
    [[nodiscard]] static bool full() { return true; }
    static void sort() {}
    bool addPoint(float /*squared*/, std::uint32_t place) {
        const float squared = squared_distance(points[place].position, centre);
        if (squared <= limit) hits.push_back({points[place].slot, squared});
        return true;
    }

    std::span<const Point> points;
    Vec3 centre;
    float limit;
    std::vector<Hit>& hits;
};

/// The tree of one space.
class SpaceTree {
public:
    void build(std::span<const Point> points) {
        points_ = points;
        tree_.buildIndex();
    }

    void search(Vec3 centre, float limit, std::vector<Hit>& hits) const {
        Results results{points_, centre, limit, hits};
        const std::array query{centre.x, centre.y, centre.z};
        tree_.findNeighbors(results, query.data(), {});
    }

    // What nanoflann asks of its data.
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points_.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t place, std::size_t axis) const {
        const Vec3& position = points_[place].position;
        if (axis == 0) return position.x;
        return axis == 1 ? position.y : position.z;
    }
    static bool kdtree_get_bbox(auto& /*box*/) { return false; }

private:
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, SpaceTree>, SpaceTree, 3,
                                                     std::uint32_t>;
    /// Larger than nanoflann's default, because building is most of a tick.
    static constexpr std::size_t leaf_size = 32;

    std::span<const Point> points_;
    Tree tree_{3, *this, nanoflann::KDTreeSingleIndexAdaptorParams{leaf_size}};
};

class KdTree final : public PointList {
public:
    void prepare() override {
        while (trees_.size() < spaces()) trees_.emplace_back();
        tbb::parallel_for(Space{0}, static_cast<Space>(spaces()),
                          [this](Space space) { trees_[space].build(points(space)); });
    }

    void search(Space space, Vec3 centre, float limit, std::vector<Hit>& hits) const override {
        if (!points(space).empty()) trees_[space].search(centre, limit, hits);
    }

private:
    std::deque<SpaceTree> trees_;
};

}  // namespace

std::unique_ptr<Index> make_kd_tree(float /*range*/) { return std::make_unique<KdTree>(); }

}  // namespace purview::bench::baseline
