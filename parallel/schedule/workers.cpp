#include "parallel/schedule/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <vector>

#include "core/sanitizers.hpp"
#include "parallel/schedule/float_environment.hpp"
#include "parallel/schedule/stopwatch.hpp"

namespace purview::detail {
namespace {

/// ThreadSanitizer sees races only in work that is split, so under it small work is split too.
constexpr std::size_t eagerness = under_thread_sanitizer ? 100 : 1;
/// Below this, waking a thread and moving the data to its core cost more than they save.
constexpr std::size_t least_parallel_nanoseconds = 200'000 / eagerness;
/// Between the steps of a large tick the threads are still spinning, and less work pays.
constexpr std::size_t least_nanoseconds_when_engaged = 30'000 / eagerness;
constexpr std::size_t least_task_nanoseconds = 15'000 / eagerness;
/// Enough that the threads finish together although tasks differ.
constexpr std::size_t most_tasks_a_thread = 32;

// TBB prints a warning if an arena asks for more threads than the process may have.
[[maybe_unused]] int allowed(unsigned threads) {
    const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return static_cast<int>(std::min<std::size_t>(threads, limit));
}

// For ThreadSanitizer, which cannot see a prebuilt TBB fork and join. The shares are fixed, because a shared
// counter would order the tasks and hide their races.
void run_on_plain_threads(std::size_t tasks, unsigned workers, const auto& run_task) {
    const auto work = [&](unsigned worker) {
        const DefaultFloatEnvironment environment;
        for (std::size_t task = worker; task < tasks; task += workers) run_task(task, worker);
    };
    std::vector<std::future<void>> others;
    for (unsigned worker = 1; worker < workers; ++worker)
        others.push_back(std::async(std::launch::async, work, worker));
    work(0);
    for (std::future<void>& other : others) other.get();
}

// One TBB task a worker, each drawing from a shared counter: a thread that wakes late just finds less to do.
void run_in_arena(tbb::task_arena& arena, std::size_t tasks, unsigned workers, const auto& run_task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&](unsigned worker) {
        const DefaultFloatEnvironment environment;
        for (std::size_t task = next++; task < tasks; task = next++) run_task(task, worker);
    };
    arena.execute([&] { tbb::parallel_for(0U, workers, work, tbb::simple_partitioner{}); });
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

void Workers::run_on_threads(std::size_t tasks, void* body, Call call) {
    Stopwatch stopwatch;
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(threads_, tasks));
    const auto run_task = [&](std::size_t task, unsigned worker) { call(body, task, worker); };
    if constexpr (under_thread_sanitizer) {
        run_on_plain_threads(tasks, workers, run_task);
    } else {
        if (!arena_) arena_ = std::make_unique<TaskArena>(TaskArena{tbb::task_arena{allowed(threads_)}});
        run_in_arena(arena_->tbb, tasks, workers, run_task);
    }
    parallel_milliseconds_ += stopwatch.lap();
}

}  // namespace purview::detail
