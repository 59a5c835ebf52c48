// The ops of the trace format, and how the line of each is read.
#pragma once

#include <string_view>

#include "formats/arguments.hpp"
#include "formats/trace/call.hpp"

namespace purview::formats {

struct Op {
    std::string_view name;
    /// It leaves `Call::op` empty. Null for the lines that `CallQueue` joins or splits.
    Call (*read)(const JsonValue& line, ArgumentReader& arguments) = nullptr;
};

/// Throws `InputError` if there is none.
[[nodiscard]] const Op& op_named(const JsonValue& name);

}  // namespace purview::formats
