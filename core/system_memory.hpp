// Where all of one engine's pools get their blocks: the game's allocator, or the system.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include "purview/host.hpp"

namespace purview::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Thread-safe. Each block starts on a cache line.
class SystemMemory final : public std::pmr::memory_resource {
public:
    /// While it lives, a block that would pass so many bytes is refused. It is for work that can be thrown away.
    class Limit {
    public:
        Limit(SystemMemory& memory, std::size_t bytes) : memory_{memory} {
            memory.limit_ = bytes;
            memory.met_limit_ = false;
        }
        Limit(const Limit&) = delete;
        Limit& operator=(const Limit&) = delete;
        ~Limit() { memory_.limit_ = SIZE_MAX; }

        [[nodiscard]] bool was_met() const { return memory_.met_limit_; }

    private:
        SystemMemory& memory_;
    };

    explicit SystemMemory(const Allocator& allocator = {}) : allocator_{allocator} {}

    [[nodiscard]] const Allocator& allocator() const { return allocator_; }
    [[nodiscard]] std::size_t bytes_held() const { return bytes_held_.load(std::memory_order_relaxed); }

    /// 0 is none. It refuses nothing here, but keeps what is taken in reserve small.
    void set_cap(std::size_t bytes) { cap_ = bytes == 0 ? SIZE_MAX : bytes; }
    /// The most that a block may be larger than is needed now.
    [[nodiscard]] std::size_t most_slack() const { return cap_ / 64; }
    /// Whether a block that only saves time may be taken.
    [[nodiscard]] bool can_spare(std::size_t bytes) const { return bytes_held() + bytes <= cap_ - (cap_ / 4); }

    /// For a whole block of this one's. A large one starts with them.
    void allow_huge_pages(std::span<std::byte> block, bool allow) const;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    Allocator allocator_;
    std::size_t cap_ = SIZE_MAX, limit_ = SIZE_MAX;
    std::atomic<bool> met_limit_ = false;
    std::atomic<std::size_t> bytes_held_ = 0;
};

}  // namespace purview::detail
