#include "parallel/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <vector>

#include "core/hints.hpp"
#include "core/sanitizers.hpp"
#include "parallel/float_environment.hpp"
#include "parallel/stopwatch.hpp"

namespace purview::detail {
namespace {

/// ThreadSanitizer sees races only in work that is split, so under it small work is split too.
constexpr std::size_t eagerness = under_thread_sanitizer ? 100 : 1;
/// Below this, waking a thread and moving the data to its core cost more than they save.
constexpr std::size_t least_parallel_nanoseconds = 200'000 / eagerness;
/// For threads that are still spinning, from the last step.
constexpr std::size_t least_nanoseconds_when_awake = 10'000 / eagerness;
constexpr std::size_t least_task_nanoseconds = 5'000 / eagerness;
/// Enough that the threads finish together although tasks differ.
constexpr std::size_t most_tasks_a_thread = 16;

// TBB prints a warning if an arena asks for more threads than the process may have.
int allowed(unsigned threads) {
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

}  // namespace

/// One TBB task a worker. Each starts on its own share of the step's tasks, and so finds in its cache what it left
/// there in the last step. Then it helps with the others' shares, so a thread that comes late just finds less to do.
class Workers::Crew {
public:
    explicit Crew(unsigned threads) : arena_{allowed(threads)}, shares_(threads) {}

    void run(std::size_t tasks, unsigned workers, const auto& run_task) {
        for (unsigned worker = 0; worker < workers; ++worker) {
            const Slice slice = Slice::of(tasks, worker, workers);
            shares_[worker].next = slice.begin;
            shares_[worker].end = slice.end;
        }
        fork(workers, [&](unsigned worker) {
            const DefaultFloatEnvironment environment;
            for (unsigned turn = 0; turn < workers; ++turn) {
                Share& share = shares_[(worker + turn) % workers];
                for (std::size_t task = share.next++; task < share.end; task = share.next++) run_task(task, worker);
            }
        });
    }

private:
    struct alignas(cache_line) Share {
        std::atomic<std::size_t> next = 0;
        std::size_t end = 0;
    };

    // Threads are slow to change arenas, so the caller's is used if it has the right size. Its tasks and its
    // cancellation are kept out.
    void fork(unsigned workers, const auto& work) {
        const auto run_all = [&] {
            tbb::task_group_context context{tbb::task_group_context::isolated};
            tbb::parallel_for(0U, workers, work, tbb::static_partitioner{}, context);
        };
        if (tbb::this_task_arena::max_concurrency() == arena_.max_concurrency()) {
            tbb::this_task_arena::isolate(run_all);
        } else {
            arena_.execute(run_all);
        }
    }

    tbb::task_arena arena_;
    std::vector<Share> shares_;
};

Workers::Workers(Pool& pool) : pool_{pool} {}
Workers::~Workers() = default;

void Workers::set_threads(unsigned threads) {
    if (threads == 0) threads = static_cast<unsigned>(tbb::info::default_concurrency());
    if (std::exchange(threads_, threads) != threads) crew_.reset();
}

void Workers::expect(std::size_t nanoseconds) { engaged_ = nanoseconds >= 2 * least_parallel_nanoseconds; }

std::size_t Workers::tasks_for(std::size_t nanoseconds) const {
    if (threads_ == 1 || nanoseconds < (engaged_ ? least_nanoseconds_when_awake : least_parallel_nanoseconds)) return 1;
    return std::min(nanoseconds / least_task_nanoseconds, most_tasks_a_thread * threads_);
}

void Workers::run_on_threads(std::size_t tasks, void* body, Call call) {
    Stopwatch stopwatch;
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(threads_, tasks));
    const auto run_task = [&](std::size_t task, unsigned worker) {
        const Pool::ThreadCache cache{pool_};
        call(body, task, worker);
    };
    if constexpr (under_thread_sanitizer) {
        run_on_plain_threads(tasks, workers, run_task);
    } else {
        if (!crew_) crew_ = std::make_unique<Crew>(threads_);
        crew_->run(tasks, workers, run_task);
    }
    parallel_milliseconds_ += stopwatch.lap();
}

}  // namespace purview::detail
