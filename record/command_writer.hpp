// Writes a command as a line of a trace.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "purview/command.hpp"
#include "record/line.hpp"

namespace purview::record {

/// The most ids, or moves, on one line.
inline constexpr std::size_t longest_list = 4'096;

/// Starts `line` and leaves it open. The first parts of a long list or batch go to `send_ahead`, on lines of their own.
void write_command(Line& line, Command command, RuleSetId next_rule_set,
                   const std::function<void(const Line&)>& send_ahead);

/// A copy of the batch. It has no positions if they cannot be read.
[[nodiscard]] command::SetPositions copy_batch(std::span<const IdentityId> objects, StridedPositions positions);

}  // namespace purview::record
