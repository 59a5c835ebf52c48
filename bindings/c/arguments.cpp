#include "bindings/c/arguments.hpp"

#include <algorithm>
#include <cstring>

#include "purview/status.hpp"

namespace purview::c {

void refuse(std::string_view name, std::string_view fault) {
    throw Error{StatusCode::invalid_argument, std::string{name} + " " + std::string{fault}};
}

void check_array(const void* items, std::size_t count, std::size_t item_size, std::string_view name) {
    if (items == nullptr && count > 0) refuse(name, "is null, but its count is " + std::to_string(count));
    if (count > PTRDIFF_MAX / item_size)
        refuse(name, "has a count of " + std::to_string(count) + ", which no array can have");
}

void copy_sized(void* known, std::size_t known_size, const void* given, std::string_view name) {
    // Far beyond what a struct will grow to, so that a size that was never set is caught before it is followed.
    constexpr std::size_t largest = 1024;
    if (given == nullptr) refuse(name, "is null");
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    if (size == 0 || size > largest || size % alignof(std::size_t) != 0)
        refuse(name, "has a struct_size of " + std::to_string(size) + ": set it to the sizeof the struct");

    const std::span bytes{static_cast<const unsigned char*>(given), size};
    const std::size_t shared = std::min(size, known_size);
    if (std::ranges::any_of(bytes.subspan(shared), [](unsigned char byte) { return byte != 0; }))
        refuse(name, "sets a field past byte " + std::to_string(known_size) + ", which needs a later release");
    std::memcpy(known, given, shared);
}

}  // namespace purview::c
