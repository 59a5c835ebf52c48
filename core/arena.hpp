// Memory that lives for one step, such as a tick, and is then dropped all at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <span>

#include "core/pool.hpp"

namespace purview::detail {

/// One block that is sized to what steps keep needing. A single burst, such as the first tick, spills into
/// memory that goes back at the next `reset`. Allocation is thread-safe, and starts on a cache line.
class Arena final : public std::pmr::memory_resource {
public:
    explicit Arena(Pool& pool) : pool_{pool}, spills_{&pool} {}

    /// Uninitialised room for trivial objects.
    template <class T>
    std::span<T> array(std::size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): `T` may be a pointer
        return {static_cast<T*>(do_allocate(count * sizeof(T), alignof(T))), count};
    }

    /// Ends the life of everything that was handed out.
    void reset();

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* /*block*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    void* spill(std::size_t bytes);
    void resize_for(std::size_t demand);

    Pool& pool_;
    std::span<std::byte> block_;
    std::atomic<std::size_t> used_ = 0;

    std::mutex spill_mutex_;
    Vector<std::span<std::byte>> spills_;
    std::span<std::byte> spill_room_;

    /// The demand of a step that filled the block, until a second one shows that it was no burst.
    std::size_t burst_ = 0;
    std::size_t recent_peak_ = 0;
    unsigned recent_steps_ = 0;
};

}  // namespace purview::detail
