// Many changes to a sorted array in one pass, so that a batch never costs more than a copy of the array.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>

namespace purview::detail {

template <class Container, class Key = std::identity>
void sort_unique(Container& items, Key key = {}) {
    std::ranges::sort(items, {}, key);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// `std::lower_bound` without a branch on the comparison, which would be mispredicted every other time.
template <class T, class Less>
T* first_not_below(T* first, T* last, const T& value, Less less) {
    if (first == last) return first;
    for (auto count = static_cast<std::size_t>(last - first); count > 1; count -= count / 2) {
        first += less(first[(count / 2) - 1], value) ? count / 2 : 0;
    }
    return first + (less(*first, value) ? 1 : 0);
}

/// Removes those of the sorted `unwanted` that are there, and returns how many elements are left.
template <class T, class Less>
std::size_t remove_sorted(std::span<T> array, std::span<const T> unwanted, Less less) {
    T* const last = array.data() + array.size();
    T* read = array.data();
    T* write = read;
    for (const T& value : unwanted) {
        T* const found = first_not_below(read, last, value, less);
        if (found == last || *found != value) continue;
        write = write == read ? found : std::copy(read, found, write);
        read = found + 1;
    }
    return write == read ? array.size() : static_cast<std::size_t>(std::copy(read, last, write) - array.data());
}

/// Merges in the sorted `added`, for which the end of `array` is the room.
template <class T, class Less>
void insert_sorted(std::span<T> array, std::span<const T> added, Less less) {
    T* write = array.data() + array.size();
    T* read = write - added.size();
    for (auto value = added.rbegin(); value != added.rend(); ++value) {
        T* const place = first_not_below(array.data(), read, *value, less);
        write = std::copy_backward(place, read, write);
        *--write = *value;
        read = place;
    }
}

}  // namespace purview::detail
