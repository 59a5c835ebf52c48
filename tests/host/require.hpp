// For the tests that need a process to themselves. The first failure ends it.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "core/sanitizers.hpp"

#define REQUIRE(...) purview::test::require(__VA_ARGS__, #__VA_ARGS__, __LINE__)

namespace purview::test {

/// The exit status that CTest is told means so.
inline constexpr int skipped = 77;

inline void require(bool holds, const char* text, int line) {
    if (holds) return;
    static_cast<void>(std::fprintf(stderr, "line %d: expected %s\n", line, text));
    std::_Exit(EXIT_FAILURE);
}

/// They bring their own malloc, and reserve terabytes of address space. List such a test in scripts/check-packages.
inline void skip_under_sanitizers() {
#ifdef ASAN_POISON_MEMORY_REGION
    std::_Exit(skipped);
#endif
    if (detail::under_thread_sanitizer) std::_Exit(skipped);
}

}  // namespace purview::test
