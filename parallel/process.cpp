#include "parallel/process.hpp"

#include <algorithm>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace purview::detail {
namespace {

/// Version 2 has both numbers in one file, and version 1 a file for each. No quota is "max" or -1.
std::optional<unsigned> quota_in(const std::string& folder) {
    long long quota = 0;
    long long period = 0;
    if (!(std::ifstream{folder + "/cpu.max"} >> quota >> period)) {
        std::ifstream{folder + "/cpu.cfs_quota_us"} >> quota;
        std::ifstream{folder + "/cpu.cfs_period_us"} >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<unsigned>(std::min((quota - 1) / period, 1'000'000LL) + 1);
}

}  // namespace

unsigned allowed_cores() {
#ifdef __linux__
    // As TBB does, this asks about the main thread: a game may pin the one that ticks, and leave the rest to workers.
    if (cpu_set_t cores; sched_getaffinity(getpid(), sizeof cores, &cores) == 0)
        return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
    return std::max(std::thread::hardware_concurrency(), 1U);
}

std::optional<unsigned> cpu_quota(const std::string& root) {
    std::optional<unsigned> least;
    std::ifstream groups{root + "/proc/self/cgroup"};
    // Each line is "number:controllers:path". Version 2 names no controller.
    for (std::string number, controllers, path;
         std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
        const std::string mount = root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
        // A container may see its own group at the top, and a group above may have the tighter quota.
        for (;; path.erase(path.rfind('/'))) {
            if (const auto quota = quota_in(mount + path); quota && (!least || quota < least)) least = quota;
            if (!path.starts_with('/')) break;
        }
    }
    return least;
}

void prepare_for_exceptions() {
    const volatile int asked = std::uncaught_exceptions();
    static_cast<void>(asked);
}

#ifdef _WIN32
unsigned count_startable_threads(unsigned wanted, std::size_t stack_bytes) {
    std::vector<HANDLE> started;
    started.reserve(wanted);
    constexpr DWORD flags = CREATE_SUSPENDED | STACK_SIZE_PARAM_IS_A_RESERVATION;
    while (started.size() < wanted) {
        const HANDLE thread =
            CreateThread(nullptr, stack_bytes, [](void* /*nothing*/) -> DWORD { return 0; }, nullptr, flags, nullptr);
        if (thread == nullptr) break;
        started.push_back(thread);
    }
    for (const HANDLE thread : started) {
        ResumeThread(thread);
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
    return static_cast<unsigned>(started.size());
}

void pin_module() {
    static const wchar_t here = 0;
    HMODULE pinned = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &here, &pinned);
}

SignalShield::SignalShield() = default;
SignalShield::~SignalShield() = default;
#else
unsigned count_startable_threads(unsigned wanted, std::size_t stack_bytes) {
    std::vector<pthread_t> started;
    started.reserve(wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    std::mutex gate;
    const auto wait_at = [](void* shut) -> void* {
        const std::lock_guard passing{*static_cast<std::mutex*>(shut)};
        return nullptr;
    };
    {
        const std::lock_guard shut{gate};
        for (pthread_t thread{}; started.size() < wanted && pthread_create(&thread, &attributes, wait_at, &gate) == 0;)
            started.push_back(thread);
    }
    for (const pthread_t thread : started) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return static_cast<unsigned>(started.size());
}

void pin_module() {
    static const char here = 0;
    // For the program itself this finds nothing, and nothing is needed.
    if (Dl_info module{}; dladdr(&here, &module) != 0)
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    dlerror();
}

SignalShield::SignalShield() {
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int number :
         {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGCHLD, SIGPIPE, SIGTSTP, SIGWINCH, SIGIO})
        sigaddset(&blocked, number);
    pthread_sigmask(SIG_BLOCK, &blocked, &before_);
}

SignalShield::~SignalShield() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
#endif

}  // namespace purview::detail
