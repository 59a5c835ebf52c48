// Square columns on the ground, as wide as the range, in a hash map for each space. A cell holds its points'
// positions, so that a search reads memory in a row, and a point knows its cell, so that most moves look nothing up.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <unordered_map>

#include "bench/baselines/index.hpp"

namespace purview::bench::baseline {
namespace {

class HashGrid final : public Index {
public:
    // A little wider than the range, so that rounding cannot put a point in range outside the cells searched.
    explicit HashGrid(float range) : reach_{std::max(range, 1.0F) * 1.001}, cells_per_unit_{1 / reach_} {}

    void insert(Space space, Point point) override {
        if (space >= cells_.size()) cells_.resize(space + 1);
        if (point.slot >= homes_.size()) homes_.resize(point.slot + 1);
        const Key key = key_of(point.position);
        Cell& cell = cells_[space][key];
        homes_[point.slot] = {&cell, key, static_cast<std::uint32_t>(cell.size()), space};
        cell.push_back(point);
    }

    void erase(Slot slot) override {
        const Home home = homes_[slot];
        (*home.cell)[home.place] = home.cell->back();
        homes_[home.cell->back().slot].place = home.place;
        home.cell->pop_back();
    }

    void move_in_place(std::span<const Point> points, std::vector<Point>& strays) override {
        for (const Point& point : points) {
            const Home& home = homes_[point.slot];
            if (home.key == key_of(point.position)) {
                (*home.cell)[home.place] = point;
            } else {
                strays.push_back(point);
            }
        }
    }

    void relocate(std::span<const Point> strays) override {
        for (const Point& point : strays) {
            erase(point.slot);
            insert(homes_[point.slot].space, point);
        }
    }

    void search(Space space, Vec3 centre, float limit, std::vector<Hit>& hits) const override {
        if (space >= cells_.size()) return;
        const auto& cells = cells_[space];
        if (limit > reach_ * reach_) {
            // A scaled range may span far more cells than there are.
            const double columns = (2 * std::sqrt(double{limit}) * cells_per_unit_) + 1;
            if (columns * columns > static_cast<double>(cells.size())) {
                for (const auto& [key, cell] : cells) search(cell, centre, limit, hits);
            } else {
                search_columns(cells, centre, std::sqrt(double{limit}) * 1.001, limit, hits);
            }
        } else {
            search_columns(cells, centre, reach_, limit, hits);
        }
    }

private:
    using Key = std::uint64_t;
    using Cell = std::vector<Point>;

    struct Home {
        Cell* cell = nullptr;
        Key key = 0;
        std::uint32_t place = 0;
        Space space = 0;
    };

    void search_columns(const std::unordered_map<Key, Cell>& cells, Vec3 centre, double reach, float limit,
                        std::vector<Hit>& hits) const {
        for (std::int64_t x = line(centre.x - reach); x <= line(centre.x + reach); ++x) {
            for (std::int64_t z = line(centre.z - reach); z <= line(centre.z + reach); ++z) {
                const auto found = cells.find(key_of(x, z));
                if (found != cells.end()) search(found->second, centre, limit, hits);
            }
        }
    }

    /// About a third of the points are hits, which no branch predictor can guess. So all are written, and few kept.
    static void search(const Cell& cell, Vec3 centre, float limit, std::vector<Hit>& hits) {
        std::size_t count = hits.size();
        hits.resize(count + cell.size());
        for (const Point& point : cell) {
            const float squared = squared_distance(point.position, centre);
            hits[count] = {point.slot, squared};
            count += squared <= limit ? 1 : 0;
        }
        hits.resize(count);
    }

    [[nodiscard]] std::int64_t line(double coordinate) const {
        // Truncating a positive number rounds it down, for much less than `std::floor` costs without SSE4.
        constexpr double above_any_line = 0x1p41;
        return static_cast<std::int64_t>(coordinate * cells_per_unit_ + above_any_line);
    }
    /// Cells 2^32 apart share a key, which costs time and nothing else.
    static Key key_of(std::int64_t x, std::int64_t z) {
        return static_cast<Key>(x) << 32U | static_cast<std::uint32_t>(z);
    }
    [[nodiscard]] Key key_of(Vec3 position) const { return key_of(line(position.x), line(position.z)); }

    double reach_, cells_per_unit_;
    /// By space. A deque, so that no cell ever moves.
    std::deque<std::unordered_map<Key, Cell>> cells_;
    /// By slot.
    std::vector<Home> homes_;
};

}  // namespace

std::unique_ptr<Index> make_hash_grid(float range) { return std::make_unique<HashGrid>(range); }

}  // namespace purview::bench::baseline
