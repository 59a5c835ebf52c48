// Takes the place of core/pool.cpp at link time, so that each of the engine's allocations reaches `operator new`.
#include <new>

#include "core/hints.hpp"
#include "core/pool.hpp"

namespace purview::detail {

Pool::~Pool() {
    for (const std::span<std::byte> block : from_system_) operator delete(block.data(), std::align_val_t{cache_line});
}

Pool::ThreadCache::ThreadCache(Pool& pool) : pool_{pool}, outer_{nullptr} {}
Pool::ThreadCache::~ThreadCache() {}  // NOLINT(modernize-use-equals-default): the real one is not trivial

void* Pool::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
    const std::lock_guard lock{mutex_};
    if (from_system_.size() == from_system_.capacity()) from_system_.reserve((2 * from_system_.size()) + 8);
    return from_system_.emplace_back(static_cast<std::byte*>(operator new(bytes, std::align_val_t{cache_line})), bytes)
        .data();
}

void Pool::do_deallocate(void* block, std::size_t /*bytes*/, std::size_t /*alignment*/) {
    const std::lock_guard lock{mutex_};
    std::erase_if(from_system_, [&](std::span<std::byte> held) { return held.data() == block; });
    operator delete(block, std::align_val_t{cache_line});
}

}  // namespace purview::detail
