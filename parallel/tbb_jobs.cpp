#include "parallel/tbb_jobs.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

#include "parallel/process.hpp"

namespace purview::detail {
namespace {

constexpr unsigned no_shortage = ~0U;

/// What is known of TBB's workers, which all engines share.
struct TbbWorkers {
    /// The greatest limit on threads for which they have been tried. 0 until TBB is first used.
    std::atomic<unsigned> tried = 0;
    /// The threads, with a caller's, that are safe to ask for once the system has refused some.
    std::atomic<unsigned> safe = no_shortage;
    /// Those that have run a job of ours, and so are known to have started.
    std::atomic<unsigned> seen = 0;
    std::mutex mutex;
} tbb_workers;

unsigned tbb_limit() {
    return static_cast<unsigned>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

// TBB's workers start each other, and end the process if one cannot start. So the threads are first tried here.
void try_workers(unsigned limit) {
    const std::lock_guard lock{tbb_workers.mutex};
    if (limit <= tbb_workers.tried) return;
    pin_module();
    const SignalShield shield;
    const std::size_t stack = tbb::global_control::active_value(tbb::global_control::thread_stack_size);
    const unsigned started = count_startable_threads(limit - 1, stack);
    // Half is left to the game, and to the memory that each worker takes.
    if (started < limit - 1) tbb_workers.safe = std::min(tbb_workers.safe.load(), 1 + (started / 2));
    tbb_workers.tried = limit;
}

/// TBB starts workers for the sum of all arenas' demands, so in a shortage all engines share this one.
tbb::task_arena& shortage_arena() {
    // Never destroyed: TBB may be gone by the time that statics are.
    static auto* const arena = new tbb::task_arena{static_cast<int>(tbb_workers.safe.load())};
    return *arena;
}

// A thread's first use of TBB makes the arena for the game's own loops there, which keeps the thread's flags.
void enter_tbb(const FloatEnvironment::Flags& host_flags) {
    if (tbb::this_task_arena::current_thread_index() != tbb::task_arena::not_initialized) return;
    const FloatEnvironment environment{host_flags};
    tbb::this_task_arena::isolate([] {});
}

/// Only a worker gets here without having called `TbbJobs::run`.
void note_thread(bool is_caller) {
    thread_local bool is_known = false;
    if (!std::exchange(is_known, true) && !is_caller && tbb::this_task_arena::current_thread_index() > 0)
        ++tbb_workers.seen;
}

}  // namespace

struct TbbJobs::Arena : tbb::task_arena {
    explicit Arena(unsigned count) : task_arena{static_cast<int>(count)}, threads{count} {}
    unsigned threads;
};

TbbJobs::TbbJobs() = default;
TbbJobs::~TbbJobs() = default;

ThreadCount TbbJobs::available(unsigned wanted) {
    if (wanted == 1) return {};
    if (tbb_workers.tried == 0 && allowed_cores() == 1) return {1, "the process may run on one core only"};
    // TBB prints a warning if an arena asks for more threads than the process may have.
    const unsigned limit = tbb_limit();
    if (const unsigned safe = tbb_workers.safe; safe < std::min(wanted, limit))
        return {safe, "the system refused to start more threads; see its limits on processes and on address space"};
    if (limit < wanted) return {limit, "TBB allows no more: one a core, unless a tbb::global_control says otherwise"};
    return {wanted};
}

void TbbJobs::run(unsigned wanted, unsigned count, Job job, void* data, const FloatEnvironment::Flags& host_flags) {
    unsigned threads = available(wanted).threads;
    if (threads == 1) return;
    const unsigned limit = tbb_limit();
    try {
        if (limit > tbb_workers.tried) try_workers(limit);
        threads = std::min(threads, tbb_workers.safe.load());
        if (threads == 1) return;
        note_thread(true);
        std::optional<SignalShield> shield;
        if (tbb_workers.seen + 1 < limit) shield.emplace();
        enter_tbb(host_flags);
        const auto run_job = [&](unsigned index) {
            note_thread(false);
            job(data, index);
        };
        // The caller's own tasks and its cancellation are kept out.
        const auto run_all = [&] {
            tbb::task_group_context context{tbb::task_group_context::isolated};
            tbb::parallel_for(0U, std::min(count, threads), run_job, tbb::static_partitioner{}, context);
        };
        if (tbb_workers.safe != no_shortage) {
            shortage_arena().execute(run_all);
        } else if (tbb::this_task_arena::max_concurrency() == static_cast<int>(threads)) {
            // Threads are slow to change arenas, so the caller's is used if it has the right size.
            tbb::this_task_arena::isolate(run_all);
        } else {
            if (!arena_ || arena_->threads != threads) arena_ = std::make_unique<Arena>(threads);
            arena_->execute(run_all);
        }
    } catch (const std::bad_alloc&) {
        // The caller does the work this time.
        arena_.reset();
    } catch (const std::exception&) {
        // TBB could not start a worker after all, and never tries that one again.
        tbb_workers.safe = 1;
    }
}

}  // namespace purview::detail
