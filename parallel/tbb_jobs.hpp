// The default job system. TBB appears nowhere else.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "parallel/float_environment.hpp"

namespace purview::detail {

struct ThreadCount {
    unsigned threads = 1;
    /// Why there are no more. Empty if that is all that were wanted.
    std::string_view shortage{};
};

/// TBB is the whole process's, and keeps for good much of what it finds on its first use. So nothing here touches it
/// until more than one thread can be had.
class TbbJobs {
public:
    using Job = void (*)(void* data, std::uint32_t index);

    TbbJobs();
    TbbJobs(const TbbJobs&) = delete;
    TbbJobs& operator=(const TbbJobs&) = delete;
    ~TbbJobs();

    /// How many of `wanted` could run now, the caller's included.
    static ThreadCount available(unsigned wanted);

    /// Runs at most `count` jobs, numbered from 0, on at most `wanted` threads. It may run none, so the jobs must share
    /// their work, and the caller must finish it. `job` must not throw. `host_flags` are those of the game's thread.
    void run(unsigned wanted, unsigned count, Job job, void* data, const FloatEnvironment::Flags& host_flags);

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

}  // namespace purview::detail
