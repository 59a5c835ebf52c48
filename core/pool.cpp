#include "core/pool.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <new>
#include <utility>

#include "core/hints.hpp"
#include "core/sanitizers.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t granule = 16;
constexpr std::size_t small_pool_bytes = 256 << 10;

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

void give_back(SystemMemory& system, std::span<std::byte> block) {
    system.deallocate(unpoisoned(block.data(), block.size()), block.size(), cache_line);
}

thread_local Pool::ThreadCache* innermost_cache = nullptr;

}  // namespace

Pool::~Pool() {
    for (const std::span<std::byte> block : from_system_) give_back(*system_, block);
}

Pool::ThreadCache::ThreadCache(Pool& pool) : pool_{pool}, outer_{std::exchange(innermost_cache, this)} {}

Pool::ThreadCache::~ThreadCache() {
    innermost_cache = outer_;
    if (bytes_ == 0) return;
    const std::lock_guard lock{pool_.mutex_};
    pool_.listed_bytes_ += bytes_;
    for (std::size_t size_class = 0; size_class < cached_classes; ++size_class) {
        if (free_[size_class] != nullptr)
            last_[size_class]->next = std::exchange(pool_.free_[size_class], free_[size_class]);
    }
}

Pool::ThreadCache* Pool::cache_for(std::size_t size_class) const {
    ThreadCache* const cache = innermost_cache;
    if (cache == nullptr || &cache->pool_ != this) return nullptr;
    return size_class < cached_classes && !is_lent(size_class) ? cache : nullptr;
}

void Pool::push(ThreadCache& cache, std::size_t size_class, void* block) {
    poison(block, size_of(size_class));
    FreeBlock*& first = cache.free_[size_class];
    first = new (unpoisoned(block, sizeof(FreeBlock))) FreeBlock{first};
    if (first->next == nullptr) cache.last_[size_class] = first;
    cache.bytes_ += size_of(size_class);
}

void* Pool::do_allocate(std::size_t bytes, std::size_t alignment) {
    const std::size_t size_class = class_of(round_up(bytes, alignment));
    ThreadCache* const cache = cache_for(size_class);
    if (cache == nullptr) {
        const std::lock_guard lock{mutex_};
        if (size_class >= size_classes) return unpoisoned(take_from_system(bytes).data(), bytes);
        // With its class's size, since the pool may be large by the time that it is freed, and keep it.
        return unpoisoned(is_lent(size_class) ? take_from_system(size_of(size_class)).data() : take(size_class), bytes);
    }
    if (cache->free_[size_class] == nullptr) {
        const std::lock_guard lock{mutex_};
        // A small engine takes few at a time, so that they do not add to its size.
        const std::size_t most = std::clamp<std::size_t>(slab_bytes_ / 256 / size_of(size_class), 1, 32);
        const std::size_t batch = std::min<std::size_t>((2U * cache->batches_[size_class]) + 1, most);
        cache->batches_[size_class] = static_cast<std::uint8_t>(batch);
        for (std::size_t count = 0; count < batch; ++count) push(*cache, size_class, take(size_class));
    }
    FreeBlock* const block = std::exchange(cache->free_[size_class], cache->free_[size_class]->next);
    cache->bytes_ -= size_of(size_class);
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
    if (size_class >= size_classes || is_lent(size_class)) {
        return_to_system(block);
    } else {
        poison(block, size_of(size_class));
        free_[size_class] = new (unpoisoned(block, sizeof(FreeBlock))) FreeBlock{free_[size_class]};
        listed_bytes_ += size_of(size_class);
    }
}

void* Pool::take(std::size_t size_class) {
    if (FreeBlock* const block = free_[size_class]) {
        free_[size_class] = block->next;
        listed_bytes_ -= size_of(size_class);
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
            listed_bytes_ -= size_of(larger);
            uncut_ = {reinterpret_cast<std::byte*>(block), size_of(larger)};
            return;
        }
    }
    uncut_ = take_from_system(std::max(size_of(size_class), next_slab()));
    slab_bytes_ += uncut_.size();
    // The first touch of a huge page can take milliseconds on a virtual machine. So while the pool grows slowly, a slab
    // has small pages until it is full, and the system then merges them in the background.
    system_->allow_huge_pages(std::exchange(last_slab_, uncut_), true);
    system_->allow_huge_pages(uncut_, std::exchange(is_in_burst_, true));
}

std::size_t Pool::next_slab() const {
    if (is_small()) return 2048;
    const std::size_t slab = std::max(slab_bytes_ / 4, std::size_t{4096});
    const std::size_t most = std::max(system_->most_slack(), std::size_t{4096});
    return std::min(slab < huge_page / 2 ? slab : huge_page, most);
}

std::span<std::byte> Pool::take_from_system(std::size_t bytes) {
    if (from_system_.size() == from_system_.capacity()) from_system_.reserve((2 * from_system_.size()) + 8);
    const std::span block{static_cast<std::byte*>(system_->allocate(bytes, cache_line)), bytes};
    poison(block.data(), bytes);
    from_system_.push_back(block);
    if (bytes_held_.fetch_add(bytes, std::memory_order_relaxed) + bytes > small_pool_bytes) is_small_ = false;
    return block;
}

void Pool::return_to_system(void* block) {
    const auto found = std::find_if(from_system_.rbegin(), from_system_.rend(),
                                    [&](std::span<std::byte> held) { return held.data() == block; });
    bytes_held_.fetch_sub(found->size(), std::memory_order_relaxed);
    give_back(*system_, *found);
    *found = from_system_.back();
    from_system_.pop_back();
}

}  // namespace purview::detail
