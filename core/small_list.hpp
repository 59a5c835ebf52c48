// A list of 32-bit numbers that is usually very short.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/pool.hpp"

namespace purview::detail {

/// Sixteen bytes, with up to three numbers in place. It does not remember its pool, and copies share the
/// storage, so its one owner must `resize` it to 0 before dropping it.
template <class Number>
class SmallList {
public:
    using value_type = Number;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] value_type* data() { return size_ <= in_place ? words_.data() : heap(); }
    [[nodiscard]] const value_type* data() const { return size_ <= in_place ? words_.data() : heap(); }
    [[nodiscard]] const value_type* begin() const { return data(); }
    [[nodiscard]] const value_type* end() const { return data() + size_; }
    value_type operator[](std::size_t index) const { return data()[index]; }

    /// New elements are uninitialised.
    void resize(Pool& pool, std::size_t size) {
        const bool stays =
            size_ <= in_place ? size <= in_place : size > in_place && size <= capacity() && size > capacity() / 4;
        if (!stays) reallocate(pool, size);
        size_ = static_cast<std::uint32_t>(size);
    }

    void push_back(Pool& pool, value_type value) {
        resize(pool, size() + 1);
        data()[size_ - 1] = value;
    }

private:
    static constexpr std::size_t in_place = 3;

    // Past `in_place` elements, the words hold the capacity and then the address.
    [[nodiscard]] std::size_t capacity() const { return words_[0]; }
    [[nodiscard]] value_type* heap() const {
        value_type* address = nullptr;
        std::memcpy(static_cast<void*>(&address), &words_[1], sizeof(value_type*));
        return address;
    }

    void reallocate(Pool& pool, std::size_t size) {
        const SmallList old = *this;
        value_type* address = words_.data();
        if (size > in_place) {
            const std::size_t room = (size + (size / 4) + 4) / 4 * 4;
            address = static_cast<value_type*>(pool.allocate(room * sizeof(value_type), alignof(value_type)));
            words_[0] = static_cast<Number>(room);
            std::memcpy(&words_[1], static_cast<const void*>(&address), sizeof(value_type*));
        }
        std::copy_n(old.data(), std::min(size, old.size()), address);
        if (old.size() > in_place)
            pool.deallocate(old.heap(), old.capacity() * sizeof(value_type), alignof(value_type));
    }

    std::uint32_t size_ = 0;
    std::array<Number, in_place> words_{};
};

static_assert(sizeof(SmallList<std::uint32_t>) == 16);

}  // namespace purview::detail
