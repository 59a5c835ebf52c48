// Tells the game's profiler which phase is running.
#pragma once

#include <optional>

#include "purview/host.hpp"

namespace purview::detail {

/// One phase at a time, which ends with this object however the call does.
class Phases {
public:
    Phases() = default;
    Phases(const PhaseHooks& own_hooks, Phase phase) : hooks{own_hooks} { enter(phase); }
    Phases(const Phases&) = delete;
    Phases& operator=(const Phases&) = delete;
    ~Phases() { leave(); }

    /// Ends the one before, unless it is the same.
    void enter(Phase phase) {
        if (current_ == phase) return;
        leave();
        current_ = phase;
        if (hooks.begin != nullptr) hooks.begin(hooks.context, phase);
    }
    void leave() {
        if (current_ && hooks.end != nullptr) hooks.end(hooks.context, *current_);
        current_.reset();
    }

    PhaseHooks hooks;

private:
    std::optional<Phase> current_;
};

}  // namespace purview::detail
