// Commits the fault that its argument names, in the engine's own parallel loop or memory pool.
#include <cstddef>
#include <cstdio>
#include <limits>
#include <string_view>

#include "core/pool.hpp"
#include "parallel/workers.hpp"

namespace {

volatile std::size_t raced_over = 0;

// The work is claimed to be small, to show that the tasks of a small test world run on threads too.
void race_between_tasks() {
    purview::detail::Pool pool{std::make_shared<purview::detail::SystemMemory>()};
    purview::detail::Workers workers{pool};
    workers.configure(2, {});
    workers.begin_call();
    workers.run(2, 5'000, [](std::size_t task, unsigned /*worker*/) { raced_over = task; });
}

int read_a_returned_block() {
    constexpr std::size_t bytes = 64;
    purview::detail::Pool pool{std::make_shared<purview::detail::SystemMemory>()};
    void* block = pool.allocate(bytes);
    pool.deallocate(block, bytes);
    return static_cast<const volatile char*>(block)[bytes / 2];
}

int overflow() {
    const volatile int greatest = std::numeric_limits<int>::max();
    return greatest + 1;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string_view fault = count == 2 ? arguments[1] : "";
    int result = 0;
    if (fault == "race") race_between_tasks();
    if (fault == "stale-read") result = read_a_returned_block();
    if (fault == "overflow") result = overflow();
    std::printf("The program went on, with %d\n", result);
}
