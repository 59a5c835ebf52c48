// Small tools for code that waits on memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace purview::detail {

inline constexpr std::size_t cache_line = 64;

/// For a hint, which need not be valid.
inline const void* address_past(const void* address, std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the object
    return reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset);
}

/// Starts loading the line at `address + offset`, which need not be valid.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__)
    __builtin_prefetch(address_past(address, offset));
    // GCC deletes a loop or a function that does nothing but prefetch.
    asm volatile("");
#endif
}

/// Also takes the line from the other cores that have it, which a store would otherwise wait for.
inline void prefetch_to_write([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__) && defined(__x86_64__)
    // The builtin gives a plain prefetch unless the whole build asks for a newer processor.
    asm volatile("prefetchw (%0)" : : "r"(address_past(address, offset)));
#elif defined(__GNUC__)
    __builtin_prefetch(address_past(address, offset), 1);
    asm volatile("");
#endif
}

inline void prefetch_range(const void* address, std::size_t bytes) {
    for (std::size_t offset = 0; offset < bytes; offset += cache_line) prefetch(address, offset);
}

/// A hash whose high bits depend on every bit of `word`.
constexpr std::uint64_t scramble(std::uint64_t word) {
    word *= 0x9E3779B97F4A7C15ULL;
    return (word ^ (word >> 32)) * 0xD6E8FEB86659FD93ULL;
}

constexpr std::size_t divide_up(std::size_t count, std::size_t size) { return (count + size - 1) / size; }
constexpr std::size_t round_up(std::size_t count, std::size_t size) { return divide_up(count, size) * size; }

}  // namespace purview::detail
