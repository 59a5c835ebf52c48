#include "bench/tuner/heat.hpp"

#include <algorithm>
#include <condition_variable>
#include <future>
#include <mutex>

namespace purview::bench {
namespace {

/// A queue of threads, of which the first runs.
class Turns {
public:
    /// From the start of a runner's first turn until it leaves the queue.
    class Place {
    public:
        Place(Turns& turns, std::size_t runner) : turns_{turns}, runner_{runner} { wait(); }
        Place(const Place&) = delete;
        Place& operator=(const Place&) = delete;
        ~Place() {
            turns_.edit([](std::vector<std::size_t>& queue) { queue.erase(queue.begin()); });
        }

        void give_way() {
            turns_.edit([](std::vector<std::size_t>& queue) { std::ranges::rotate(queue, queue.begin() + 1); });
            wait();
        }

    private:
        void wait() {
            std::unique_lock lock{turns_.mutex_};
            turns_.changed_.wait(lock, [&] { return !turns_.queue_.empty() && turns_.queue_.front() == runner_; });
        }

        Turns& turns_;
        std::size_t runner_;
    };

    explicit Turns(std::size_t runners) { queue_.reserve(runners); }

    void enter(std::size_t runner) {
        edit([&](std::vector<std::size_t>& queue) { queue.push_back(runner); });
    }

private:
    template <class Edit>
    void edit(Edit change) {
        const std::lock_guard lock{mutex_};
        change(queue_);
        changed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::size_t> queue_;
};

}  // namespace

// A workload keeps its place in the calls on its stack, so each gets a thread.
std::vector<Measurement> run_heat(const Workload& workload, std::span<const Config> configs, std::size_t ticks_a_turn,
                                  const AfterTick& go_on) {
    Turns turns{configs.size() + 1};
    const auto run = [&](std::size_t runner) {
        Turns::Place place{turns, runner};
        return workload(configs[runner], [&](std::size_t done) {
            if (done % ticks_a_turn == 0) place.give_way();
            return go_on(done);
        });
    };
    std::vector<std::future<Measurement>> runs;
    runs.reserve(configs.size());
    {
        turns.enter(configs.size());
        const Turns::Place starter{turns, configs.size()};
        for (std::size_t runner = 0; runner < configs.size(); ++runner) {
            runs.push_back(std::async(std::launch::async, run, runner));
            turns.enter(runner);
        }
    }
    std::vector<Measurement> measurements(runs.size());
    std::ranges::transform(runs, measurements.begin(), [](std::future<Measurement>& one) { return one.get(); });
    return measurements;
}

}  // namespace purview::bench
