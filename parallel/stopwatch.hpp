#pragma once

#include <chrono>
#include <utility>

namespace purview::detail {

class Stopwatch {
public:
    /// Milliseconds since the last lap, or since it was made.
    double lap() {
        const Clock::time_point now = Clock::now();
        return std::chrono::duration<double, std::milli>{now - std::exchange(start_, now)}.count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace purview::detail
