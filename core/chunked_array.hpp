// An array with an element for each identity or page, which never has to be copied to grow.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <memory>

#include "core/chunks.hpp"
#include "core/hints.hpp"

namespace purview::detail {

/// A chunk exists only once something in it was edited, so an array that few identities use stays small. The first
/// chunk starts small too, which is the one case in which `edit` moves elements.
template <class T, class Key = std::size_t>
class ChunkedArray {
public:
    explicit ChunkedArray(Pool& pool) : chunks_{pool, kind} {}

    /// The element must have been edited, or one after it in its chunk.
    T& operator[](Key index) {
        assert(has(index));
        return access()[index];
    }
    const T& operator[](Key index) const {
        assert(has(index));
        return access()[index];
    }

    /// `operator[]` for a hot loop: a copy stays in a register, whatever the loop stores. `edit` ends its life.
    template <class Element>
    struct Access {
        void* const* starts;
        Element& operator[](Key index) const {
            return static_cast<Element*>(starts[index / chunk_size])[index % chunk_size];
        }
    };
    Access<T> access() { return {chunks_.starts()}; }
    [[nodiscard]] Access<const T> access() const { return {chunks_.starts()}; }

    /// Whether `operator[]` may be used.
    [[nodiscard]] bool has(Key index) const {
        return index < chunks_.end() && index % chunk_size < chunks_.size(index / chunk_size);
    }
    [[nodiscard]] T get(Key index) const { return has(index) ? (*this)[index] : T{}; }
    /// Any index will do.
    void prefetch(Key index) const {
        if (index < chunks_.end())
            detail::prefetch(chunks_.starts()[index / chunk_size], index % chunk_size * sizeof(T));
    }

    T& edit(Key index) {
        if (!has(index)) [[unlikely]]
            chunks_.extend(index);
        return (*this)[index];
    }

    void clear() { chunks_.clear(); }

private:
    static void construct(void* first, std::size_t count, std::pmr::memory_resource& memory) {
        std::pmr::polymorphic_allocator<> allocator{&memory};
        for (std::size_t nth = 0; nth < count; ++nth) allocator.construct(static_cast<T*>(first) + nth);
    }
    static void move_out(void* first, std::size_t count, void* to) {
        if (to != nullptr) std::uninitialized_move_n(static_cast<T*>(first), count, static_cast<T*>(to));
        std::destroy_n(static_cast<T*>(first), count);
    }

    static constexpr std::size_t chunk_size = std::bit_floor(65'536 / sizeof(T));
    static constexpr Chunks::Kind kind{sizeof(T), alignof(T), chunk_size, construct, move_out};

    Chunks chunks_;
};

/// A stack on a `ChunkedArray`.
template <class T>
class ChunkedStack {
public:
    explicit ChunkedStack(Pool& pool) : items_{pool} {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    void push(const T& item) {
        items_.edit(size_) = item;
        ++size_;
    }
    [[nodiscard]] const T& below_top(std::size_t depth) const { return items_[size_ - 1 - depth]; }
    T pop() { return items_[--size_]; }

private:
    ChunkedArray<T> items_;
    std::size_t size_ = 0;
};

}  // namespace purview::detail
