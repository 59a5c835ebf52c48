// What a build with AddressSanitizer or ThreadSanitizer needs to be told. In other builds all of it is nothing.
#pragma once

#include <cstddef>

#if defined(__has_feature)
#define PURVIEW_HAS_FEATURE(feature) __has_feature(feature)
#else
#define PURVIEW_HAS_FEATURE(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || PURVIEW_HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

namespace purview::detail {

#if defined(__SANITIZE_THREAD__) || PURVIEW_HAS_FEATURE(thread_sanitizer)
inline constexpr bool under_thread_sanitizer = true;
#else
inline constexpr bool under_thread_sanitizer = false;
#endif

/// Makes it an error to touch these bytes: AddressSanitizer cannot see which parts of a slab are handed out.
inline void poison([[maybe_unused]] const void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(ASAN_POISON_MEMORY_REGION)
    ASAN_POISON_MEMORY_REGION(block, bytes);
#endif
}

inline void* unpoisoned(void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(ASAN_UNPOISON_MEMORY_REGION)
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
#endif
    return block;
}

}  // namespace purview::detail
