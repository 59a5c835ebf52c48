// The benchmark program replaces `operator new`, to count the calls.
#pragma once

#include <cstdint>

namespace purview::bench {

/// So far, on all threads.
[[nodiscard]] std::uint64_t allocations();

}  // namespace purview::bench
