// An array with an element for each identity or page, which never has to be copied to grow.
#pragma once

#include <bit>
#include <cstddef>

#include "core/pool.hpp"

namespace purview::detail {

/// A chunk exists only once something in it was edited, so an array that few identities use stays small. The first
/// chunk starts small too, which is the one case in which `edit` moves elements.
template <class T, class Key = std::size_t>
class ChunkedArray {
public:
    explicit ChunkedArray(Pool& pool) : chunks_{&pool}, starts_{&pool} {}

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

    /// Null where `operator[]` may not be used.
    [[nodiscard]] const T* find(Key index) const {
        if (index / chunk_size >= chunks_.size()) return nullptr;
        const Vector<T>& chunk = chunks_[index / chunk_size];
        return index % chunk_size < chunk.size() ? &chunk[index % chunk_size] : nullptr;
    }

    [[nodiscard]] T get(Key index) const {
        const T* const found = find(index);
        return found == nullptr ? T{} : *found;
    }

    T& edit(Key index) {
        if (find(index) == nullptr) extend(index);
        return (*this)[index];
    }

    void clear() {
        chunks_.clear();
        starts_.clear();
    }

private:
    static constexpr std::size_t chunk_size = std::bit_floor(65'536 / sizeof(T));

    void extend(std::size_t index) {
        constexpr std::size_t step = 32;
        if (index / chunk_size >= chunks_.size()) {
            starts_.resize((index / chunk_size) + 1);
            chunks_.resize(starts_.size());
        }
        Vector<T>& chunk = chunks_[index / chunk_size];
        chunk.reserve(index < chunk_size ? std::bit_ceil(index + 1) : chunk_size);
        chunk.resize(std::min((index % chunk_size) + step, chunk.capacity()));
        starts_[index / chunk_size] = chunk.data();
    }

    Vector<Vector<T>> chunks_;
    /// Of each chunk, packed so that a lookup is short.
    Vector<T*> starts_;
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
