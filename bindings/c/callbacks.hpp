// C's functions, as the engine calls them.
#pragma once

#include <stdexcept>
#include <string>

#include "purview/ids.hpp"
#include "purview/purview.h"
#include "purview/rules.hpp"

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

/// The same for a C raycast. Ids and points have one layout in both languages.
struct RaycastCallback {
    purview_raycast cast;
    void* context;

    void operator()(const RaycastBatch& batch) const {
        const auto points = [](std::span<const Vec3> all) { return reinterpret_cast<const purview_vec3*>(all.data()); };
        const purview_raycast_batch packed{.struct_size = sizeof(purview_raycast_batch),
                                           .space = batch.space.value,
                                           .anchor = batch.anchor ? &batch.anchor->value : nullptr,
                                           .player = batch.player.value,
                                           .viewpoint = batch.viewpoint.value,
                                           .from = {batch.from.x, batch.from.y, batch.from.z},
                                           .ignored_occluders = ~batch.occluder_mask,
                                           .eyes = points(batch.eyes),
                                           .eye_count = batch.eyes.size(),
                                           .targets = points(batch.targets),
                                           .target_count = batch.targets.size(),
                                           .count = batch.ids.size(),
                                           .ids = reinterpret_cast<const purview_identity_id*>(batch.ids.data()),
                                           .positions = points(batch.positions),
                                           .clear = batch.clear.data()};
        if (!cast(context, &packed)) throw std::runtime_error{"its function returned false"};
    }
};

}  // namespace purview::c
