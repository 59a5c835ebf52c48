// The storage of a `ChunkedArray`. It is no template, since the engine has dozens of such arrays.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/pool.hpp"

namespace purview::detail {

class Chunks {
public:
    /// What it must know of the elements.
    struct Kind {
        std::size_t bytes = 0, alignment = 0, chunk_size = 0;
        void (*construct)(void* first, std::size_t count, std::pmr::memory_resource& memory) = nullptr;
        /// Ends their lives. Unless `to` is null, they are moved there first.
        void (*move_out)(void* first, std::size_t count, void* to) = nullptr;
    };

    Chunks(Pool& pool, const Kind& kind);
    Chunks(const Chunks&) = delete;
    Chunks& operator=(const Chunks&) = delete;
    ~Chunks();

    /// Past the last element of all, so that an array which nothing uses costs one comparison.
    [[nodiscard]] std::size_t end() const { return end_; }
    /// By chunk, for those up to `end`. One without elements is null.
    [[nodiscard]] void* const* starts() const { return starts_.data(); }
    [[nodiscard]] std::size_t size(std::size_t chunk) const { return sizes_[chunk]; }

    /// Makes the element, which must be new, and all before it in its chunk.
    void extend(std::size_t index);
    void clear();

private:
    /// In elements.
    [[nodiscard]] std::size_t capacity(std::size_t chunk, std::size_t size) const;
    void release(std::size_t chunk, void* move_to);
    [[nodiscard]] std::pmr::memory_resource& memory() const { return *starts_.get_allocator().resource(); }

    std::size_t end_ = 0;
    Vector<void*> starts_;
    Vector<std::uint32_t> sizes_;
    const Kind& kind_;
};

}  // namespace purview::detail
