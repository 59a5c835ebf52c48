#include "core/system_memory.hpp"

#include <memory>
#include <new>

#include "core/hints.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#include <cstdint>
#endif

namespace purview::detail {
namespace {

// Aligned by hand, with the offset in the byte before. An aligned allocation asks malloc for more than its size, so it
// cannot reuse the hole that one of that size has left, and many small engines leave many.
void* take_small(std::size_t bytes) {
    auto* const start = static_cast<unsigned char*>(operator new(bytes + cache_line));
    const std::size_t offset = cache_line - (reinterpret_cast<std::uintptr_t>(start) % cache_line);
    start[offset - 1] = static_cast<unsigned char>(offset);
    return start + offset;
}

void give_back_small(void* block) {
    auto* const aligned = static_cast<unsigned char*>(block);
    operator delete(aligned - aligned[-1]);
}

#ifdef __linux__
std::size_t in_whole_pages(std::size_t bytes) { return round_up(bytes, static_cast<std::size_t>(getpagesize())); }

// The position writes land all over the pages, and with small ones would miss the TLB on nearly every one.
void advise(void* block, std::size_t bytes, bool huge) {
    madvise(block, bytes / huge_page * huge_page, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

// Large blocks bypass malloc, which serves them from its heap once one has been freed, and then never gives them back.
void* take_large(std::size_t bytes) {
    const std::size_t size = in_whole_pages(bytes);
    std::size_t space = size + huge_page;
    void* const mapped = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    void* block = mapped;
    std::align(huge_page, size, block, space);
    if (block != mapped) munmap(mapped, size + huge_page - space);
    munmap(static_cast<std::byte*>(block) + size, space - size);
    advise(block, size, true);
    return block;
}

void give_back_large(void* block, std::size_t bytes) { munmap(block, in_whole_pages(bytes)); }
#else
void advise(void* /*block*/, std::size_t /*bytes*/, bool /*huge*/) {}
void* take_large(std::size_t bytes) { return take_small(bytes); }
void give_back_large(void* block, std::size_t /*bytes*/) { give_back_small(block); }
#endif

}  // namespace

void SystemMemory::allow_huge_pages(std::span<std::byte> block, bool allow) const {
    if (allocator_.allocate == nullptr && block.size() >= huge_page) advise(block.data(), block.size(), allow);
}

void* SystemMemory::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
    void* block = nullptr;
    if (bytes_held() + bytes > limit_) {
        met_limit_ = true;
    } else if (allocator_.allocate != nullptr) {
        block = allocator_.allocate(allocator_.context, bytes, cache_line);
    } else {
        block = bytes >= huge_page ? take_large(bytes) : take_small(bytes);
    }
    if (block == nullptr) throw std::bad_alloc{};
    bytes_held_.fetch_add(bytes, std::memory_order_relaxed);
    return block;
}

void SystemMemory::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
    bytes_held_.fetch_sub(bytes, std::memory_order_relaxed);
    if (allocator_.deallocate != nullptr) {
        allocator_.deallocate(allocator_.context, block, bytes, cache_line);
    } else if (bytes >= huge_page) {
        give_back_large(block, bytes);
    } else {
        give_back_small(block);
    }
}

}  // namespace purview::detail
