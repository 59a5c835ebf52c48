// A list of small items that is usually very short, and then needs no second cache line.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "core/pool.hpp"

namespace purview::detail {

/// Sixteen bytes, with up to twelve of items in place. It does not remember its pool, and copies share the storage, so
/// its one owner must `resize` it to 0 before dropping it, unless the pool ends too.
template <class Item>
class SmallList {
public:
    using value_type = Item;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Item* data() { return size_ <= in_place ? reinterpret_cast<Item*>(bytes_.data()) : heap(); }
    [[nodiscard]] const Item* data() const {
        return size_ <= in_place ? reinterpret_cast<const Item*>(bytes_.data()) : heap();
    }
    [[nodiscard]] const Item* begin() const { return data(); }
    [[nodiscard]] const Item* end() const { return data() + size_; }
    Item operator[](std::size_t index) const { return data()[index]; }

    /// New items are uninitialised.
    void resize(Pool& pool, std::size_t size) {
        const bool stays =
            size_ <= in_place ? size <= in_place : size > in_place && size <= capacity() && size > capacity() / 4;
        if (!stays) reallocate(pool, size);
        size_ = static_cast<std::uint32_t>(size);
    }

    void push_back(Pool& pool, Item item) { insert(pool, size_, item); }
    void insert(Pool& pool, std::size_t index, Item item) {
        resize(pool, size() + 1);
        std::copy_backward(data() + index, data() + size_ - 1, data() + size_);
        data()[index] = item;
    }
    void erase(Pool& pool, std::size_t index) {
        std::copy(data() + index + 1, data() + size_, data() + index);
        resize(pool, size() - 1);
    }
    /// The last takes its place, and is returned.
    Item erase_unordered(Pool& pool, std::size_t index) {
        const Item last = data()[index] = data()[size_ - 1];
        resize(pool, size() - 1);
        return last;
    }

private:
    static constexpr std::size_t room = 12, in_place = room / sizeof(Item);
    static_assert(std::is_trivially_copyable_v<Item> && in_place > 0);

    // Past `in_place` items, the bytes hold the capacity and then the address.
    [[nodiscard]] std::size_t capacity() const {
        std::uint32_t count = 0;
        std::memcpy(&count, bytes_.data(), sizeof count);
        return count;
    }
    [[nodiscard]] Item* heap() const {
        Item* address = nullptr;
        std::memcpy(static_cast<void*>(&address), &bytes_[sizeof(std::uint32_t)], sizeof(Item*));
        return address;
    }

    [[gnu::noinline]] void reallocate(Pool& pool, std::size_t size) {
        const SmallList old = *this;
        auto* address = reinterpret_cast<Item*>(bytes_.data());
        if (size > in_place) {
            const auto count = static_cast<std::uint32_t>((size + (size / 4) + 4) / 4 * 4);
            address = static_cast<Item*>(pool.allocate(count * sizeof(Item), alignof(Item)));
            std::memcpy(bytes_.data(), &count, sizeof count);
            std::memcpy(&bytes_[sizeof count], static_cast<const void*>(&address), sizeof(Item*));
        }
        std::copy_n(old.data(), std::min(size, old.size()), address);
        if (old.size() > in_place) pool.deallocate(old.heap(), old.capacity() * sizeof(Item), alignof(Item));
    }

    std::uint32_t size_ = 0;
    alignas(Item) std::array<std::byte, room> bytes_{};
};

static_assert(sizeof(SmallList<std::uint32_t>) == 16);

}  // namespace purview::detail
