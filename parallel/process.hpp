// What the engine must know of the process that it runs in, and the care that it takes of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#ifndef _WIN32
#include <csignal>
#endif

namespace purview::detail {

/// The cores that the process may run on now.
unsigned allowed_cores();
/// The tightest CPU quota of the process's control groups, in cores rounded up. `root` stands for "/".
std::optional<unsigned> cpu_quota(const std::string& root = "");

/// Starts up to `wanted` threads at once, lets them end, and returns how many started.
unsigned count_startable_threads(unsigned wanted, std::size_t stack_bytes);

/// Keeps the library or plugin that holds this code loaded for good, and with it TBB, whose workers outlive any engine.
void pin_module();

/// In a library that came by `dlopen`, a thread's first exception takes memory, and the process ends if there is none.
void prepare_for_exceptions();

/// While it lives, this thread blocks the signals that are sent to a process, and so does each thread that it starts.
/// Faults, and the signals by which profilers and garbage collectors stop a thread, are left as they are.
class SignalShield {
public:
    SignalShield();
    SignalShield(const SignalShield&) = delete;
    SignalShield& operator=(const SignalShield&) = delete;
    ~SignalShield();

private:
#ifndef _WIN32
    sigset_t before_{};
#endif
};

}  // namespace purview::detail
