// Points in one flat array, for the indexes that keep no structure from tick to tick.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/baselines/index.hpp"

namespace purview::bench::baseline {

class PointList : public Index {
public:
    void insert(Point point) final {
        if (point.slot >= places_.size()) places_.resize(point.slot + 1);
        places_[point.slot] = static_cast<std::uint32_t>(points_.size());
        points_.push_back(point);
    }

    void erase(Slot slot) final {
        const std::uint32_t place = places_[slot];
        points_[place] = points_.back();
        places_[points_[place].slot] = place;
        points_.pop_back();
    }

    void move(std::span<const Point> points) final {
        for (const Point& point : points) points_[places_[point.slot]] = point;
    }

    [[nodiscard]] const std::vector<Point>& points() const { return points_; }

private:
    std::vector<Point> points_;
    /// By slot.
    std::vector<std::uint32_t> places_;
};

}  // namespace purview::bench::baseline
