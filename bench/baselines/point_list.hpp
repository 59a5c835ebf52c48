// Points in a flat array for each space, for the indexes that keep no structure from tick to tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/baselines/index.hpp"

namespace purview::bench::baseline {

class PointList : public Index {
public:
    void insert(Space space, Point point) final {
        if (point.slot >= homes_.size()) homes_.resize(point.slot + 1);
        if (space >= points_.size()) points_.resize(space + 1);
        homes_[point.slot] = {space, static_cast<std::uint32_t>(points_[space].size())};
        points_[space].push_back(point);
    }

    void erase(Slot slot) final {
        const Home home = homes_[slot];
        std::vector<Point>& points = points_[home.space];
        points[home.place] = points.back();
        homes_[points.back().slot] = home;
        points.pop_back();
    }

    void move_in_place(std::span<const Point> points, std::vector<Point>& /*strays*/) final {
        for (const Point& point : points) points_[homes_[point.slot].space][homes_[point.slot].place] = point;
    }

    [[nodiscard]] std::size_t spaces() const { return points_.size(); }
    [[nodiscard]] std::span<const Point> points(Space space) const {
        return space < spaces() ? points_[space] : std::span<const Point>{};
    }

private:
    struct Home {
        Space space = 0;
        std::uint32_t place = 0;
    };

    std::vector<std::vector<Point>> points_;
    /// By slot.
    std::vector<Home> homes_;
};

}  // namespace purview::bench::baseline
