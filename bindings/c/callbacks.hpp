// C's functions, as the engine calls them.
#pragma once

#include <stdexcept>
#include <string>

#include "purview/ids.hpp"
#include "purview/purview.h"

namespace purview::c {

/// A C predicate as the engine calls it. The engine takes an exception as the lack of an answer.
struct Callback {
    purview_predicate passes;
    void* context;

    bool operator()(PlayerId player, IdentityId id, bool was_seen) const {
        const purview_answer answer = passes(context, player.value, id.value, was_seen);
        if (answer != PURVIEW_PASSES && answer != PURVIEW_FAILS)
            throw std::runtime_error{"its function gave no answer, but " + std::to_string(answer)};
        return answer == PURVIEW_PASSES;
    }
};

}  // namespace purview::c
