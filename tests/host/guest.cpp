// What the engine must not do to the process that it lives in. Each case needs a process in which TBB is still unused.
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "core/sanitizers.hpp"
#include "parallel/process.hpp"
#include "purview/purview.hpp"
#include "tests/host/require.hpp"
#include "tests/record/folder.hpp"

namespace {

std::atomic<int> threads_started = 0, most_threads = 1'000, threads_alive = 0;

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): a sanitizer's own, if there is one
extern "C" [[gnu::weak]] decltype(pthread_create) __interceptor_pthread_create;

/// Stands in for a limit on processes, which does not bind root. The count is of all threads that are alive.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                              void* data) noexcept {
    if (++threads_alive > most_threads) {
        --threads_alive;
        return EAGAIN;
    }
    ++threads_started;
    using Start = std::pair<void* (*)(void*), void*>;
    const auto counted = [](void* given) {
        const std::unique_ptr<Start> start{static_cast<Start*>(given)};
        void* const result = start->first(start->second);
        --threads_alive;
        return result;
    };
    auto* real = __interceptor_pthread_create;
    if (real == nullptr) real = reinterpret_cast<decltype(real)>(dlsym(RTLD_NEXT, "pthread_create"));
    return real(thread, attributes, counted, std::make_unique<Start>(run, data).release());
}

namespace purview::test {
namespace {

using Limit = tbb::global_control;

/// Enough players that each tick is split. Its custom rule notes which threads ask it.
class Crowd {
public:
    explicit Crowd(const Config& config) : engine{Engine::create(config).value()} {
        const CustomRule note{[this](PlayerId /*player*/, IdentityId /*id*/, bool /*was_seen*/) {
            const std::scoped_lock lock{mutex_};
            threads_.insert(std::this_thread::get_id());
            return true;
        }};
        engine.set_default_rule_set(engine.add_rule_set({.rules = {AllOfRule{{DistanceRule{}, note}}}}).value())
            .check();
        for (std::uint64_t id = 0; id < 600; ++id) {
            engine.add_player({id}).check();
            engine.spawn({id}, {.position = {static_cast<float>(id), 0, 0}, .owner = PlayerId{id}}).check();
        }
    }

    /// Returns how many threads took part.
    std::size_t tick() {
        threads_.clear();
        engine.tick().status().check();
        REQUIRE(engine.visible({300}).size() == 61);
        return threads_.size();
    }

    /// On a busy machine a worker may be late for many ticks.
    void tick_on_several_threads() {
        for (int tries = 0; tick() == 1; ++tries) REQUIRE(tries < 1'000);
    }

    Engine engine;

private:
    std::mutex mutex_;
    std::set<std::thread::id> threads_;
};

std::size_t status_of(const std::string& key) {
    std::ifstream status{"/proc/self/status"};
    std::size_t kilobytes = 0;
    for (std::string word; status >> word && !(word == key && status >> kilobytes);) {
    }
    return kilobytes * 1024;
}

void float_flags() {
    std::fesetround(FE_UPWARD);
    Crowd{{.threads = 2}}.tick_on_several_threads();
    std::atomic<int> lost = 0;
    tbb::parallel_for(0, 1'000, [&](int /*index*/) {
        const volatile float one = 1, tiny = 1e-20F;
        lost += one + tiny > one ? 0 : 1;
    });
    REQUIRE(lost == 0);
}

void temporary_limit() {
    Crowd crowd{{.threads = 2}};
    {
        const Limit limit{Limit::max_allowed_parallelism, 1};
        REQUIRE(crowd.tick() == 1 && crowd.engine.stats().threads == 1 &&
                !crowd.engine.stats().thread_shortage.empty());
    }
    crowd.tick_on_several_threads();
    REQUIRE(crowd.engine.stats().threads == 2 && crowd.engine.stats().thread_shortage.empty());
}

void temporary_pinning() {
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
    Crowd fixed{{.threads = 2}}, following{{}};
    for (Crowd* crowd : {&fixed, &following}) REQUIRE(crowd->tick() == 1 && crowd->engine.stats().threads == 1);
    sched_setaffinity(0, sizeof all, &all);
    fixed.tick_on_several_threads();
    if (detail::cpu_quota() != 1U) following.tick_on_several_threads();
}

void play_short_of_threads() {
    const Limit limit{Limit::max_allowed_parallelism, 16};
    Crowd crowd{{.threads = 16}}, other{{.threads = 8}};
    for (int round = 0; round < 5; ++round) REQUIRE(crowd.tick() < 16 && other.tick() < 8);
    REQUIRE(crowd.engine.stats().threads < 8 && crowd.engine.stats().thread_shortage.starts_with("the system refused"));
}

void no_threads() {
    most_threads = 0;
    play_short_of_threads();
}

void few_threads() {
    most_threads = 4;
    const Limit limit{Limit::max_allowed_parallelism, 16};
    play_short_of_threads();
    Crowd{{.threads = 8}}.tick_on_several_threads();
}

void little_address_space() {
    skip_under_sanitizers();
    const rlimit room{status_of("VmSize:") + (48 << 20), RLIM_INFINITY};
    REQUIRE(setrlimit(RLIMIT_AS, &room) == 0);
    play_short_of_threads();
}

void starts_no_thread() {
    const JobSystem in_turn{[](void* /*context*/, std::uint32_t count, void (*job)(void*, std::uint32_t), void* data) {
        for (std::uint32_t index = 0; index < count; ++index) job(data, index);
    }};
    Crowd{{.threads = 1}}.tick();
    Crowd{{.threads = 4, .jobs = in_turn}}.tick();
    REQUIRE(threads_started == 0);
}

void signals() {
    const Limit limit{Limit::max_allowed_parallelism, 6};
    Crowd crowd{{.threads = 6}};
    crowd.tick_on_several_threads();
    sigset_t term, before;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &term, &before);
    REQUIRE(sigismember(&before, SIGTERM) == 0);
    kill(getpid(), SIGTERM);
    crowd.tick();
    int taken = 0;
    REQUIRE(sigwait(&term, &taken) == 0 && taken == SIGTERM);
}

void children() {
    const Folder folder;
    std::optional engine{Engine::create({.threads = 1, .record_to = folder.path("trace")}).value()};
    engine->spawn({77}).check();
    const std::string listing = "ls -l /proc/self/fd >" + folder.path("descriptors");
    REQUIRE(std::system(listing.c_str()) == 0);  // NOLINT(cert-env33-c,concurrency-mt-unsafe): a child is the point
    REQUIRE(folder.text("descriptors").find("trace") == std::string::npos);
    const pid_t child = fork();
    engine.reset();
    if (child == 0) _exit(0);
    waitpid(child, nullptr, 0);
    REQUIRE(folder.text("trace").find("77") != std::string::npos &&
            folder.text("trace").find("77") == folder.text("trace").rfind("77"));
}

void failed_save() {
    const Folder folder;
    Crowd crowd{{.threads = 1}};
    crowd.engine.save_file(folder.path("world")).check();
    const std::string earlier = folder.text("world");
    crowd.tick();
    REQUIRE(std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    const rlimit room{earlier.size(), RLIM_INFINITY};
    setrlimit(RLIMIT_FSIZE, &room);
    REQUIRE(crowd.engine.save_file(folder.path("world")).code() == StatusCode::io_error);
    REQUIRE(folder.text("world") == earlier && folder.names().size() == 1);
}

void memory_goes_back() {
    skip_under_sanitizers();
    // From here on malloc keeps blocks of this size in its heap, as it does in any server that has run for a while.
    std::vector<char>(std::size_t{30} << 20U).clear();
    const std::size_t before = status_of("VmRSS:");
    Engine engine = Engine::create({.threads = 1}).value();
    constexpr std::uint64_t count = 400'000;
    for (std::uint64_t id = 0; id < count; ++id)
        engine.spawn({id}, {.position = {static_cast<float>(id), 0, 0}}).check();
    engine.tick().status().check();
    const std::size_t peak = status_of("VmRSS:") - before;
    for (std::uint64_t id = 0; id < count; ++id) {
        if (id % 10 != 0) engine.despawn({id}).check();
    }
    for (int tick = 0; tick < 2; ++tick) engine.tick().status().check();
    REQUIRE(status_of("VmRSS:") - before < peak / 2);
}

void quotas() {
    const auto quota_of = [](const std::map<std::string, std::string>& files) {
        const Folder root;
        for (const auto& [name, text] : files) {
            std::filesystem::create_directories(std::filesystem::path{root.path(name)}.parent_path());
            root.write(name, text);
        }
        return detail::cpu_quota(root.path("."));
    };
    const std::string groups = "proc/self/cgroup", top = "sys/fs/cgroup/";
    REQUIRE(!quota_of({}) && !quota_of({{groups, "0::/\n"}, {top + "cpu.max", "max 100000\n"}}));
    REQUIRE(quota_of({{groups, "0::/\n"}, {top + "cpu.max", "150000 100000\n"}}) == 2U);
    REQUIRE(quota_of({{groups, "0::/pod/game\n"},
                      {top + "pod/cpu.max", "3000 1000"},
                      {top + "pod/game/cpu.max", "8000 1000"}}) == 3U);
    REQUIRE(quota_of({{groups, "3:cpuset:/\n2:cpu,cpuacct:/docker/1\n"},
                      {top + "cpu/cpu.cfs_quota_us", "400000\n"},
                      {top + "cpu/cpu.cfs_period_us", "100000\n"}}) == 4U);
}

}  // namespace
}  // namespace purview::test

int main(int argc, char** argv) try {
    using namespace purview::test;
    const std::map<std::string, void (*)()> cases{{"float_flags", float_flags},
                                                  {"temporary_limit", temporary_limit},
                                                  {"temporary_pinning", temporary_pinning},
                                                  {"no_threads", no_threads},
                                                  {"few_threads", few_threads},
                                                  {"little_address_space", little_address_space},
                                                  {"starts_no_thread", starts_no_thread},
                                                  {"signals", signals},
                                                  {"children", children},
                                                  {"failed_save", failed_save},
                                                  {"memory_goes_back", memory_goes_back},
                                                  {"quotas", quotas}};
    // ThreadSanitizer's build does not use TBB.
    if (purview::detail::under_thread_sanitizer || purview::detail::allowed_cores() == 1) return skipped;
    cases.at(argc == 2 ? argv[1] : "")();
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
