// A test that replaces `operator new` counts on this form calling it. AddressSanitizer's own does not.
#include <cstddef>
#include <new>

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return operator new(bytes);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}
