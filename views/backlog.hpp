// The whole lanes that wait for a player's budget.
//
// Most of a budget goes to lanes whose order among themselves does not matter. Counting the squared distances below a
// threshold finds those without a sort, and leaves only the few at the edge to be taken one by one.
#pragma once

#include <array>
#include <memory_resource>
#include <span>

#include "views/nearness.hpp"
#include "views/view_update.hpp"

namespace purview::detail {

class Backlog {
public:
    struct Waiting {
        /// Its index in `View::pages`.
        std::uint32_t at = 0;
        float squared_distance = 0;
        Mask lanes = 0, admitted = 0;
    };
    struct Lane {
        float square;
        /// Its page is an index into `pages`.
        Place place;
    };
    struct Cut {
        /// How many are in the admitted lanes.
        std::uint32_t objects = 0;
        /// The lanes that come next, in no order.
        std::span<const Lane> next{};
        /// Whether there are more. Their squares are not below `floor`, and those of the others are.
        bool has_rest = false;
        float floor = 0;
    };

    Backlog(ViewUpdate& update, Nearness& nearness, std::pmr::memory_resource& memory)
        : update_{update}, memory_{memory}, pages_{&memory}, nearness_{nearness} {
        pages_.reserve(probe_batch);
    }

    void add(std::uint32_t at, Mask lanes) {
        if (lanes != 0) pages_.push_back({.at = at, .lanes = lanes});
    }
    /// Admits the nearest lanes that fit into the budget, depend on no other lane, and have a square below `limit`.
    Cut cut(std::uint32_t budget, float limit);
    [[nodiscard]] std::span<const Waiting> pages() const { return pages_; }

private:
    /// The pages that are worth measuring now, which stand first.
    struct Opened {
        std::size_t pages = 0, lanes = 0;
        /// No lane of the others has a smaller square.
        float horizon = infinity;
    };

    [[nodiscard]] const Page& page_at(std::size_t index) const;
    Opened choose_pages(std::uint32_t budget);
    /// Adds the pages that may have a smaller square.
    Opened open_below(Opened opened, float square);
    /// Fills in `squares_`, and returns the waiting lanes' in whole octets. Lowers `limit` to the squares of the lanes
    /// that depend on others.
    std::span<const float> measure(const Opened& opened, float& limit);
    /// Admits the lanes below the square, and returns how many objects they have beyond one each.
    std::size_t admit_below(float square);
    std::span<const Lane> list_rest_below(float square, std::size_t count);

    ViewUpdate& update_;
    std::pmr::memory_resource& memory_;
    Vector<Waiting> pages_;
    Nearness& nearness_;
    /// Of the opened pages.
    std::span<LaneValues> squares_;
};

}  // namespace purview::detail
