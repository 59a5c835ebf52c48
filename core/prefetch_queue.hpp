// Memory to load a little at a time. A core has only some twenty cache misses in flight, and a burst of more stalls it.
#pragma once

#include <array>

#include "core/hints.hpp"

namespace purview::detail {

class PrefetchQueue {
public:
    void add(const void* address, std::size_t bytes) {
        if (count_ == ranges_.size()) load(1);
        ranges_[count_++] = {address, bytes};
    }

    /// Starts loading one of so many equal parts of what is left.
    void load(std::size_t parts) {
        for (const std::size_t kept = count_ - divide_up(count_, parts); count_ > kept; --count_)
            prefetch_range(ranges_[count_ - 1].address, ranges_[count_ - 1].bytes);
    }

private:
    struct Range {
        const void* address = nullptr;
        std::size_t bytes = 0;
    };
    std::array<Range, 16> ranges_;
    std::size_t count_ = 0;
};

}  // namespace purview::detail
