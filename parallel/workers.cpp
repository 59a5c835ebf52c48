#include "parallel/workers.hpp"

#include <atomic>
#include <exception>
#include <future>
#include <optional>
#include <vector>

#include "core/hints.hpp"
#include "core/sanitizers.hpp"
#include "parallel/process.hpp"
#include "parallel/stopwatch.hpp"
#include "purview/limits.hpp"

namespace purview::detail {
namespace {

/// ThreadSanitizer sees races only in work that is split, so under it small work is split too.
constexpr std::size_t eagerness = under_thread_sanitizer ? 100 : 1;
/// Below this, waking a thread and moving the data to its core cost more than they save.
constexpr std::size_t least_parallel_nanoseconds = 200'000 / eagerness;
/// For threads that are still spinning, from the last step.
constexpr std::size_t least_nanoseconds_when_awake = 20'000 / eagerness;
constexpr std::size_t least_task_nanoseconds = 10'000 / eagerness;
/// Enough that the threads finish together although tasks differ.
constexpr std::size_t most_tasks_a_thread = 16;
/// Counting the cores is a system call.
constexpr unsigned calls_between_counts = 256;

// oneTBB reads a container's quota only from 2022.3.
unsigned default_threads() {
    static const std::optional<unsigned> quota = cpu_quota();
    return std::min({allowed_cores(), quota.value_or(limits::threads), limits::threads});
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

/// One job a worker. Each starts on its own share of the step's tasks, and so finds in its cache what it left there in
/// the last step. Then it helps with the others' shares, so a job that comes late, or never, just leaves more to do.
class Workers::Step {
public:
    Step(Pool& pool, std::span<Share> shares, std::size_t tasks, void* body, Call call)
        : pool_{pool}, shares_{shares}, body_{body}, call_{call} {
        for (std::size_t worker = 0; worker < shares.size(); ++worker) {
            const Slice slice = Slice::of(tasks, worker, shares.size());
            shares[worker] = {slice.begin, slice.end};
        }
    }

    /// No exception may pass through a job system.
    static void job(void* step, std::uint32_t worker) noexcept {
        // The game's code may wait on its job system, which may then start a job here, under a lock that this holds.
        thread_local const void* running = nullptr;
        if (running == step) return;
        const void* const outer = std::exchange(running, step);
        Step& self = *static_cast<Step*>(step);
        try {
            self.work(worker);
        } catch (...) {
            if (!self.has_failed_.exchange(true)) self.failure_ = std::current_exception();
        }
        running = outer;
    }

    /// Comes when no job is running, and does what they have left.
    void finish() {
        if (failure_) std::rethrow_exception(failure_);
        if (std::ranges::any_of(shares_, [](const Share& share) { return share.next < share.end; })) work(0);
    }

private:
    void work(unsigned worker) {
        const DefaultFloatEnvironment environment;
        const Pool::ThreadCache cache{pool_};
        for (std::size_t turn = 0; turn < shares_.size(); ++turn) {
            Share& share = shares_[(worker + turn) % shares_.size()];
            const std::atomic_ref next{share.next};
            for (std::size_t task = next++; task < share.end; task = next++) call_(body_, task, worker);
        }
    }

    Pool& pool_;
    std::span<Share> shares_;
    void* body_;
    Call call_;
    std::atomic<bool> has_failed_ = false;
    std::exception_ptr failure_;
};

void Workers::configure(unsigned threads, const JobSystem& jobs) {
    follows_cores_ = threads == 0;
    threads_ = follows_cores_ ? default_threads() : threads;
    jobs_ = jobs;
    calls_ = 0;
}

void Workers::begin_call() {
    host_flags_ = FloatEnvironment::current();
    // A process that was pinned to one core has the most to gain from being seen to have more.
    if (follows_cores_ && (calls_++ % calls_between_counts == 0 || (threads_ == 1 && engaged_)))
        threads_ = default_threads();
}

ThreadCount Workers::in_force() const {
    return jobs_.parallel_for != nullptr ? ThreadCount{threads_} : TbbJobs::available(threads_);
}

void Workers::expect(std::size_t nanoseconds) { engaged_ = nanoseconds >= least_parallel_nanoseconds; }

std::size_t Workers::tasks_for(std::size_t nanoseconds) const {
    if (threads_ == 1 || nanoseconds < (engaged_ ? least_nanoseconds_when_awake : least_parallel_nanoseconds)) return 1;
    return std::min(nanoseconds / least_task_nanoseconds, most_tasks_a_thread * threads_);
}

void Workers::run_on_threads(std::size_t tasks, void* body, Call call) {
    Stopwatch stopwatch;
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(threads_, tasks));
    if (under_thread_sanitizer && jobs_.parallel_for == nullptr) {
        run_on_plain_threads(tasks, workers, [&](std::size_t task, unsigned worker) {
            const Pool::ThreadCache cache{pool_};
            call(body, task, worker);
        });
    } else {
        shares_.resize(workers);
        Step step{pool_, shares_, tasks, body, call};
        if (jobs_.parallel_for != nullptr) {
            // The job system may run the game's other jobs here while it waits, or start threads.
            const FloatEnvironment environment{host_flags_};
            jobs_.parallel_for(jobs_.context, workers, Step::job, &step);
        } else {
            tbb_.run(threads_, workers, Step::job, &step, host_flags_);
        }
        step.finish();
    }
    parallel_milliseconds_ += stopwatch.lap();
}

}  // namespace purview::detail
