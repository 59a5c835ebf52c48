// A way for a library to stand between a game and its engine, as `purview::zones` does.
#pragma once

#include <span>

#include "purview/command.hpp"
#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/status.hpp"

namespace purview {

/// It is asked before each change, tick, evaluation and load, and its refusal is the call's. The engine may still
/// refuse what it admits. It may make const calls of the engine. If it throws, the call has broken off.
class Gate {
public:
    Gate() = default;
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;
    virtual ~Gate() = default;

    /// For all but moves.
    virtual Status admit(const Command& command) = 0;
    /// For `set_position` and `set_positions`, whose arguments are not copied. The positions are not checked yet.
    virtual Status admit_moves(std::span<const IdentityId> objects, StridedPositions positions) = 0;
};

}  // namespace purview
