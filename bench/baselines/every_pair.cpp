// No index at all: each search measures to every point in its space.
#include "bench/baselines/point_list.hpp"

namespace purview::bench::baseline {
namespace {

class EveryPair final : public PointList {
public:
    void search(Space space, Vec3 centre, float limit, std::vector<Hit>& hits) const override {
        for (const Point& point : points(space)) {
            const float squared = squared_distance(point.position, centre);
            if (squared <= limit) hits.push_back({point.slot, squared});
        }
    }
};

}  // namespace

std::unique_ptr<Index> make_every_pair(float /*range*/) { return std::make_unique<EveryPair>(); }

}  // namespace purview::bench::baseline
