// All scheduling: how work is split, and whose threads run it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "core/hints.hpp"
#include "core/pool.hpp"
#include "parallel/tbb_jobs.hpp"
#include "purview/host.hpp"

namespace purview::detail {

/// A range of indices.
struct Slice {
    std::size_t begin = 0, end = 0;

    /// The `part`th of `parts` even shares of `count`.
    static Slice of(std::size_t count, std::size_t part, std::size_t parts) {
        return {count * part / parts, count * (part + 1) / parts};
    }
    template <class T>
    [[nodiscard]] std::span<T> in(std::span<T> items) const {
        return items.subspan(begin, end - begin);
    }
};

class Workers {
public:
    explicit Workers(Pool& pool) : pool_{pool}, shares_{&pool} {}

    /// 0 is one a core. No thread is involved until some work is worth it.
    void configure(unsigned threads, const JobSystem& jobs);
    /// Comes before each call that may use threads, while the game's floating-point flags are still in place.
    void begin_call();
    /// What work is split for. It changes only in the two calls above.
    [[nodiscard]] unsigned threads() const { return threads_; }
    /// How many of them can be had now.
    [[nodiscard]] ThreadCount in_force() const;

    /// Comes once a tick, with about how long the next would take one thread.
    void expect(std::size_t nanoseconds);
    /// How many tasks to make of work that would take one thread about so long: 1 if a split would not pay.
    [[nodiscard]] std::size_t tasks_for(std::size_t nanoseconds) const;

    /// Calls `body(task, worker)` for each task. `worker` is below `threads()`, and runs one task at a time.
    /// `nanoseconds` is for all tasks together.
    template <class Body>
    void run(std::size_t tasks, std::size_t nanoseconds, Body body) {
        if (tasks == 1 || tasks_for(nanoseconds) == 1) {
            for (std::size_t task = 0; task < tasks; ++task) body(task, 0U);
            return;
        }
        run_on_threads(tasks, &body, [](void* erased, std::size_t task, unsigned worker) {
            (*static_cast<Body*>(erased))(task, worker);
        });
    }

    /// Calls `body(part, worker)` for consecutive parts of `items`.
    template <class T, class Body>
    void split(std::span<T> items, std::size_t nanoseconds_each, Body body) {
        if (items.empty()) return;
        const std::size_t nanoseconds = items.size() * nanoseconds_each;
        const std::size_t tasks = std::min(items.size(), tasks_for(nanoseconds));
        run(tasks, nanoseconds,
            [&](std::size_t task, unsigned worker) { body(Slice::of(items.size(), task, tasks).in(items), worker); });
    }

    /// The time spent on more than one thread since the last call.
    double take_parallel_milliseconds() { return std::exchange(parallel_milliseconds_, 0); }

private:
    using Call = void (*)(void* body, std::size_t task, unsigned worker);
    void run_on_threads(std::size_t tasks, void* body, Call call);

    class Step;
    struct alignas(cache_line) Share {
        std::size_t next = 0, end = 0;
    };

    Pool& pool_;
    Vector<Share> shares_;
    JobSystem jobs_;
    TbbJobs tbb_;
    FloatEnvironment::Flags host_flags_ = FloatEnvironment::current();
    unsigned threads_ = 1, calls_ = 0;
    bool follows_cores_ = false;
    /// Whether the ticks are so large that the threads stay awake from step to step.
    bool engaged_ = false;
    double parallel_milliseconds_ = 0;
};

}  // namespace purview::detail
