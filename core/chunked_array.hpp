// An array with an element for each identity or page, which never has to be copied to grow.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/hints.hpp"
#include "core/pool.hpp"

namespace purview::detail {

/// A chunk exists only once something in it was edited, so an array that few identities use stays small. The first
/// chunk starts small too, which is the one case in which `edit` moves elements.
template <class T, class Key = std::size_t>
class ChunkedArray {
public:
    explicit ChunkedArray(Pool& pool) : starts_{&pool}, chunks_{&pool} {}

    /// The element must have been edited, or one after it in its chunk.
    T& operator[](Key index) { return starts_[index / chunk_size][index % chunk_size]; }
    const T& operator[](Key index) const { return starts_[index / chunk_size][index % chunk_size]; }

    /// `operator[]` for a hot loop: a copy stays in a register, whatever the loop stores. `edit` ends its life.
    template <class Element>
    struct Access {
        Element* const* starts;
        Element& operator[](Key index) const { return starts[index / chunk_size][index % chunk_size]; }
    };
    Access<T> access() { return {starts_.data()}; }
    [[nodiscard]] Access<const T> access() const { return {starts_.data()}; }

    /// Whether `operator[]` may be used.
    [[nodiscard]] bool has(Key index) const {
        return index < end_ && index % chunk_size < chunks_[index / chunk_size].size();
    }
    [[nodiscard]] T get(Key index) const { return has(index) ? (*this)[index] : T{}; }
    /// Any index will do.
    void prefetch(Key index) const {
        if (index < end_) detail::prefetch(starts_[index / chunk_size], index % chunk_size * sizeof(T));
    }

    T& edit(Key index) {
        if (!has(index)) [[unlikely]]
            extend(index);
        return (*this)[index];
    }

    void clear() {
        end_ = 0;
        starts_.clear();
        chunks_.clear();
    }

private:
    static constexpr std::size_t chunk_size = std::bit_floor(65'536 / sizeof(T));

    [[gnu::noinline]] void extend(std::size_t index) {
        constexpr std::size_t step = 32;
        if (index / chunk_size >= chunks_.size()) {
            starts_.resize((index / chunk_size) + 1);
            chunks_.resize(starts_.size());
        }
        Vector<T>& chunk = chunks_[index / chunk_size];
        chunk.reserve(index < chunk_size ? std::bit_ceil(index + 1) : chunk_size);
        chunk.resize(std::min((index % chunk_size) + step, chunk.capacity()));
        starts_[index / chunk_size] = chunk.data();
        end_ = std::max(end_, index - (index % chunk_size) + chunk.size());
    }

    /// Past the last element of all, so that an array which nothing uses costs one comparison.
    std::size_t end_ = 0;
    /// Of each chunk, packed so that a lookup is short.
    Vector<T*> starts_;
    Vector<Vector<T>> chunks_;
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
