// An engine's long-lived memory. Freed blocks are reused, so a world that has stopped growing asks the
// system for nothing, and the total is known to the byte.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "core/hints.hpp"
#include "core/system_memory.hpp"

namespace purview::detail {

template <class T>
using Vector = std::pmr::vector<T>;

/// Lengthens an array that has an element for each identity or page. Doubling would waste up to half of
/// the engine's memory.
template <class T>
void grow_to(Vector<T>& array, std::size_t size, const T& fill = {}) {
    if (size <= array.size()) [[likely]]
        return;
    if (size > array.capacity()) array.reserve(size + std::max(size / 8, std::min(size, std::size_t{4096})));
    array.resize(size, fill);
}

/// Empties a list that is filled on each tick. The room that one burst needed goes back: at once if it is much, and
/// otherwise after a tick that used little of it.
template <class T>
void clear_and_trim(Vector<T>& list) {
    const std::size_t kept_bytes = 8 * list.size() < list.capacity() ? 512 : 65'536;
    list.clear();
    // NOLINTNEXTLINE(bugprone-sizeof-expression): `T` may be a pointer
    if (list.capacity() * sizeof(T) > kept_bytes) list.shrink_to_fit();
}

/// Thread-safe. Alignments of up to a cache line are honoured.
class Pool final : public std::pmr::memory_resource {
    struct FreeBlock {
        FreeBlock* next;
    };
    /// They end at 128 kB, 2 kB and 384 bytes.
    static constexpr std::size_t size_classes = 48, cached_classes = 24, unlent_classes = 14;

public:
    /// While it lives, this thread keeps small blocks of its own, and takes the pool's lock only once for many.
    class ThreadCache {
    public:
        explicit ThreadCache(Pool& pool);
        ThreadCache(const ThreadCache&) = delete;
        ThreadCache& operator=(const ThreadCache&) = delete;
        ~ThreadCache();

    private:
        friend Pool;
        Pool& pool_;
        ThreadCache* outer_;
        std::array<FreeBlock*, cached_classes> free_{};
        /// The end of each list, while it is not empty.
        std::array<FreeBlock*, cached_classes> last_;
        /// How many it took last time. Each is likely a cache miss, so it starts with few.
        std::array<std::uint8_t, cached_classes> batches_{};
        /// In those lists.
        std::size_t bytes_ = 0;
    };

    explicit Pool(std::shared_ptr<SystemMemory> system) : system_{std::move(system)} {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    /// Frees the blocks that are still out too, so that their owners need no destructor.
    ~Pool() override;

    [[nodiscard]] std::size_t bytes_held() const { return bytes_held_.load(std::memory_order_relaxed); }
    /// The part of that which waits to be reused. No other thread may be using the pool.
    [[nodiscard]] std::size_t bytes_free() const { return listed_bytes_ + uncut_.size(); }

    /// Until it has once held more than a little.
    [[nodiscard]] bool is_small() const { return is_small_.load(std::memory_order_relaxed); }
    /// Starts loading all that it holds. No other thread may be using the pool.
    void prefetch_all() const {
        for (const std::span<std::byte> block : from_system_) prefetch_range(block.data(), block.size());
    }

    /// Comes between ticks. See `refill`.
    void end_burst() { is_in_burst_ = false; }

    [[nodiscard]] const std::shared_ptr<SystemMemory>& system() const { return system_; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    /// Null unless this thread has one that takes the class.
    [[nodiscard]] ThreadCache* cache_for(std::size_t size_class) const;
    static void push(ThreadCache& cache, std::size_t size_class, void* block);

    /// What a small engine frees is of more use to the system, which can merge it and give it to other engines.
    [[nodiscard]] bool is_lent(std::size_t size_class) const { return size_class >= unlent_classes && is_small(); }

    // These need the lock.

    void* take(std::size_t size_class);
    void* carve(std::size_t size_class);
    void refill(std::size_t size_class);
    [[nodiscard]] std::size_t next_slab() const;
    std::span<std::byte> take_from_system(std::size_t bytes);
    void return_to_system(void* block);

    std::shared_ptr<SystemMemory> system_;
    std::mutex mutex_;
    std::array<FreeBlock*, size_classes> free_{};
    std::span<std::byte> uncut_;
    std::vector<std::span<std::byte>> from_system_;
    std::size_t slab_bytes_ = 0, listed_bytes_ = 0;
    std::span<std::byte> last_slab_;
    /// Whether it has taken a slab since `end_burst`.
    bool is_in_burst_ = false;
    std::atomic<bool> is_small_ = true;
    std::atomic<std::size_t> bytes_held_ = 0;
};

}  // namespace purview::detail
