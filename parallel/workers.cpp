#include "parallel/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "parallel/float_environment.hpp"
#include "parallel/stopwatch.hpp"

namespace purview::detail {
namespace {

/// Below this, waking a thread and moving the data to its core cost more than they save.
constexpr std::size_t least_parallel_nanoseconds = 200'000;
/// Between the steps of a large tick the threads are still spinning, and less work pays.
constexpr std::size_t least_nanoseconds_when_engaged = 30'000;
constexpr std::size_t least_task_nanoseconds = 15'000;
/// Enough that the threads finish together although tasks differ.
constexpr std::size_t most_tasks_a_thread = 32;

// TBB prints a warning if an arena asks for more threads than the process may have.
int allowed(unsigned threads) {
    const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return static_cast<int>(std::min<std::size_t>(threads, limit));
}

}  // namespace

struct Workers::TaskArena {
    tbb::task_arena tbb;
};

Workers::Workers() = default;
Workers::~Workers() = default;

void Workers::set_threads(unsigned threads) {
    if (threads == 0) threads = static_cast<unsigned>(tbb::info::default_concurrency());
    if (std::exchange(threads_, threads) != threads) arena_.reset();
}

void Workers::expect(std::size_t nanoseconds) { engaged_ = nanoseconds >= 4 * least_parallel_nanoseconds; }

std::size_t Workers::tasks_for(std::size_t nanoseconds) const {
    if (threads_ == 1 || nanoseconds < (engaged_ ? least_nanoseconds_when_engaged : least_parallel_nanoseconds))
        return 1;
    return std::min(nanoseconds / least_task_nanoseconds, most_tasks_a_thread * threads_);
}

// One TBB task a worker, each drawing from a shared counter: a thread that wakes late just finds less to do.
void Workers::run_on_threads(std::size_t tasks, void* body, Call call) {
    if (!arena_) arena_ = std::make_unique<TaskArena>(TaskArena{tbb::task_arena{allowed(threads_)}});
    Stopwatch stopwatch;
    std::atomic<std::size_t> next = 0;
    const auto work = [&](unsigned worker) {
        const DefaultFloatEnvironment environment;
        for (std::size_t task = next++; task < tasks; task = next++) call(body, task, worker);
    };
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(threads_, tasks));
    arena_->tbb.execute([&] { tbb::parallel_for(0U, workers, work, tbb::simple_partitioner{}); });
    parallel_milliseconds_ += stopwatch.lap();
}

}  // namespace purview::detail
