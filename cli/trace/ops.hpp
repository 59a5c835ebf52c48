// The ops of the trace format, and how the line of each is read.
#pragma once

#include <string_view>

#include "bench/input/arguments.hpp"
#include "cli/trace/call.hpp"

namespace purview::cli {

struct Op {
    std::string_view name;
    /// It leaves `Call::op` empty. Null for the lines that `CallQueue` joins or splits.
    Call (*read)(const bench::JsonValue& line, bench::ArgumentReader& arguments) = nullptr;
};

/// Throws `InputError` if there is none.
[[nodiscard]] const Op& op_named(const bench::JsonValue& name);

}  // namespace purview::cli
