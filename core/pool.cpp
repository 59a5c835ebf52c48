#include "core/pool.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <new>
#include <utility>

#include "core/hints.hpp"
#include "core/sanitizers.hpp"

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace purview::detail {
namespace {

constexpr std::size_t granule = 16;
constexpr std::size_t huge_page = std::size_t{2} << 20;

// Classes go up by 16 bytes to 128, and from there by four steps to each doubling.
constexpr std::size_t class_of(std::size_t bytes) {
    const std::size_t last = (std::max(bytes, granule) - 1) / granule;
    const std::size_t shift = last < 8 ? 0 : static_cast<std::size_t>(std::bit_width(last)) - 3;
    return (4 * shift) + (last >> shift);
}

constexpr std::size_t size_of(std::size_t size_class) {
    if (size_class < 8) return (size_class + 1) * granule;
    return (((size_class % 4) + 5) << ((size_class / 4) - 1)) * granule;
}

static_assert(size_of(class_of(129)) == 160 && size_of(class_of(896)) == 896 && size_of(class_of(1025)) == 1280);

constexpr std::size_t alignment_of_block(std::size_t bytes) { return bytes % cache_line == 0 ? cache_line : granule; }

std::align_val_t system_alignment(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

// The position writes land all over the pages, and would miss the TLB on nearly every one.
void ask_for_huge_pages([[maybe_unused]] std::span<std::byte> block) {
#if defined(MADV_HUGEPAGE)
    if (block.size() >= huge_page) madvise(block.data(), block.size() / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

thread_local Pool::ThreadCache* innermost_cache = nullptr;

}  // namespace

Pool::~Pool() {
    for (const std::span<std::byte> block : from_system_) operator delete(block.data(), system_alignment(block.size()));
}

Pool::ThreadCache::ThreadCache(Pool& pool) : pool_{pool}, outer_{std::exchange(innermost_cache, this)} {}

Pool::ThreadCache::~ThreadCache() {
    innermost_cache = outer_;
    if (!used_) return;
    const std::lock_guard lock{pool_.mutex_};
    for (std::size_t size_class = 0; size_class < cached_classes; ++size_class) {
        if (free_[size_class] != nullptr)
            last_[size_class]->next = std::exchange(pool_.free_[size_class], free_[size_class]);
    }
}

Pool::ThreadCache* Pool::cache_for(std::size_t size_class) const {
    ThreadCache* const cache = innermost_cache;
    return cache != nullptr && &cache->pool_ == this && size_class < cached_classes ? cache : nullptr;
}

void Pool::push(ThreadCache& cache, std::size_t size_class, void* block) {
    poison(block, size_of(size_class));
    FreeBlock*& first = cache.free_[size_class];
    first = new (unpoisoned(block, sizeof(FreeBlock))) FreeBlock{first};
    if (first->next == nullptr) cache.last_[size_class] = first;
    cache.used_ = true;
}

void* Pool::do_allocate(std::size_t bytes, std::size_t alignment) {
    const std::size_t size_class = class_of(round_up(bytes, alignment));
    ThreadCache* const cache = cache_for(size_class);
    if (cache == nullptr) {
        const std::lock_guard lock{mutex_};
        return unpoisoned(size_class >= size_classes ? take_from_system(bytes).data() : take(size_class), bytes);
    }
    if (cache->free_[size_class] == nullptr) {
        const std::lock_guard lock{mutex_};
        // A small engine takes few at a time, so that they do not add to its size.
        const std::size_t batch = std::clamp<std::size_t>(slab_bytes_ / 256 / size_of(size_class), 1, 32);
        for (std::size_t count = 0; count < batch; ++count) push(*cache, size_class, take(size_class));
    }
    FreeBlock* const block = std::exchange(cache->free_[size_class], cache->free_[size_class]->next);
    prefetch(cache->free_[size_class]);
    return unpoisoned(block, bytes);
}

void Pool::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    const std::size_t size_class = class_of(round_up(bytes, alignment));
    if (ThreadCache* const cache = cache_for(size_class)) {
        push(*cache, size_class, block);
        return;
    }
    const std::lock_guard lock{mutex_};
    if (size_class >= size_classes) {
        return_to_system(block);
    } else {
        poison(block, size_of(size_class));
        free_[size_class] = new (unpoisoned(block, sizeof(FreeBlock))) FreeBlock{free_[size_class]};
    }
}

void* Pool::take(std::size_t size_class) {
    if (FreeBlock* const block = free_[size_class]) {
        free_[size_class] = block->next;
        return block;
    }
    void* block = carve(size_class);
    while (block == nullptr) {
        refill(size_class);
        block = carve(size_class);
    }
    return block;
}

void* Pool::carve(std::size_t size_class) {
    const std::size_t bytes = size_of(size_class);
    void* block = uncut_.data();
    std::size_t space = uncut_.size();
    if (std::align(alignment_of_block(bytes), bytes, block, space) == nullptr) return nullptr;
    uncut_ = uncut_.last(space - bytes);
    return block;
}

// Cutting up a free block of a larger class keeps memory from being stranded in sizes that went out of use.
void Pool::refill(std::size_t size_class) {
    const std::size_t least = class_of((2 * size_of(size_class)) + cache_line);
    for (std::size_t larger = size_classes; larger-- > least;) {
        if (FreeBlock* block = free_[larger]) {
            free_[larger] = block->next;
            uncut_ = {reinterpret_cast<std::byte*>(block), size_of(larger)};
            return;
        }
    }
    const std::size_t least_slab = std::max(size_of(size_class), std::size_t{8192});
    const std::size_t slab = std::max(slab_bytes_ / 4, least_slab);
    uncut_ = take_from_system(slab < huge_page / 2 ? slab : round_up(slab / 8, huge_page));
    slab_bytes_ += uncut_.size();
}

std::span<std::byte> Pool::take_from_system(std::size_t bytes) {
    if (from_system_.size() == from_system_.capacity()) from_system_.reserve((2 * from_system_.size()) + 8);
    const std::span block{static_cast<std::byte*>(operator new(bytes, system_alignment(bytes))), bytes};
    ask_for_huge_pages(block);
    poison(block.data(), bytes);
    from_system_.push_back(block);
    bytes_held_.fetch_add(bytes, std::memory_order_relaxed);
    return block;
}

void Pool::return_to_system(void* block) {
    const auto found = std::find_if(from_system_.rbegin(), from_system_.rend(),
                                    [&](std::span<std::byte> held) { return held.data() == block; });
    bytes_held_.fetch_sub(found->size(), std::memory_order_relaxed);
    operator delete(block, system_alignment(found->size()));
    *found = from_system_.back();
    from_system_.pop_back();
}

}  // namespace purview::detail
