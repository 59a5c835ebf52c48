#include "bindings/c/boundary.hpp"

#include <algorithm>
#include <array>
#include <new>

namespace purview::c {
namespace {

// A plain array needs no memory when there is none left, and no destructor that would outlive an unloaded library.
thread_local std::array<char, 2048> last_message{};

purview_status keep_message(StatusCode code, std::string_view message) noexcept {
    std::size_t length = std::min(message.size(), last_message.size() - 1);
    const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < message.size() && continues_character(message[length])) --length;
    message.copy(last_message.data(), length);
    last_message[length] = '\0';
    return static_cast<purview_status>(code);
}

}  // namespace

void prepare_for_messages() noexcept {
    const volatile char* const first = last_message.data();
    const char read = *first;
    static_cast<void>(read);
}

purview_status refusal(const Status& status) noexcept { return keep_message(status.code(), status.message()); }

purview_status current_refusal() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return keep_message(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return keep_message(StatusCode::out_of_memory, "there is no memory for the call's arguments or its result");
    } catch (const std::exception& error) {
        return keep_message(StatusCode::internal_error, error.what());
    } catch (...) {
        return keep_message(StatusCode::internal_error, "something that is no std::exception was thrown");
    }
}

}  // namespace purview::c

const char* purview_message(void) { return purview::c::last_message.data(); }
