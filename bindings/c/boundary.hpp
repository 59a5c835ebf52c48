// The handle behind the C interface, and the guard that turns every outcome into a code and a message.
#pragma once

#include <memory>
#include <vector>

#include "bindings/c/arguments.hpp"
#include "bindings/c/parcel.hpp"
#include "purview/engine.hpp"
#include "purview/purview.h"

namespace purview::c {

/// A report as C reads it. The ids stay in the engine.
struct ReportBuffer {
    purview_report report{};
    std::vector<purview_delta> deltas;
    /// One for each delta. They point into `parent_changes`.
    std::vector<purview_parent_changes> reparented;
    std::vector<purview_parent_change> parent_changes;
    /// One for each delta.
    std::vector<purview_updates> updates;
};

/// C's hooks take a wider phase than the engine's.
struct Hooks {
    purview_phase_hook begin = nullptr, end = nullptr;
    void* context = nullptr;
};

}  // namespace purview::c

struct purview_engine {  // NOLINT(readability-identifier-naming): C names it
    purview_engine(std::unique_ptr<purview::c::Hooks> own_hooks, purview::Engine created)
        : hooks{std::move(own_hooks)}, engine{std::move(created)} {}

    /// The engine points to them.
    std::unique_ptr<purview::c::Hooks> hooks;
    purview::Engine engine;
    purview::c::ReportBuffer ticked, evaluated;
    /// The engine gave deltas, or a list of what it changed, that could not be handed on. So all later ones would
    /// mislead.
    bool lost_deltas = false;
};

namespace purview::c {

/// In a library that came by `dlopen`, a thread's first message takes memory, and the process ends if there is none.
void prepare_for_messages() noexcept;
/// Keeps the message for this thread, and gives the code.
purview_status refusal(const Status& status) noexcept;
/// The same for the exception that is being handled.
purview_status current_refusal() noexcept;

/// Runs a call that returns a `Status`. Bad arguments are thrown, as they are rare and found deep in conversions.
template <class Call>
purview_status guard(Call call) noexcept {
    try {
        const Status status = call();
        return status.ok() ? PURVIEW_OK : refusal(status);
    } catch (...) {
        return current_refusal();
    }
}

/// The engine of a handle, as const as the handle is.
template <class Handle>
auto& engine_of(Handle* handle) {
    if (required(handle, "engine").lost_deltas) throw Error{StatusCode::out_of_memory, "a report could not be stored"};
    return handle->engine;
}

/// Runs a lookup that cannot be refused.
template <class Out, class Call>
purview_status guard_answer(Out* out, Call call) noexcept {
    return guard([&] {
        required(out, "the pointer for the result") = call();
        return Status{};
    });
}

/// Runs a call that returns a `Result<bool>`, for a caller that may not want the value.
template <class Call>
purview_status guard_change(bool* changed, Call call) noexcept {
    if (changed != nullptr) *changed = false;
    return guard([&] {
        const Result<bool> result = call();
        if (changed != nullptr) *changed = result.value_or(false);
        return result.status();
    });
}

/// Runs a call that returns a `Result`, and gives the caller what `pack(parcel, value)` makes of the value.
template <class Out, class Call, class Pack>
purview_status guard_result(Out** out, Call call, Pack pack) noexcept {
    return guard([&] {
        required(out, "the pointer for the result") = nullptr;
        const auto result = call();
        if (result.ok()) {
            Parcel parcel{sizeof(Out)};
            *out = parcel.release<Out>(pack(parcel, result.value()));
        }
        return result.status();
    });
}

template <class Call>
purview_status guard_ids(purview_ids** out, Call call) noexcept {
    return guard_result(out, call, [](Parcel& parcel, const auto& ids) { return parcel.ids(ids); });
}

/// Runs a change that returns a `Status`, and fills in a list of the identities that it spawned or despawned.
template <class Call>
purview_status guard_listing(purview_engine* engine, purview_ids** out, Call call) noexcept {
    return guard([&] {
        required(out, "the pointer for the result") = nullptr;
        std::vector<IdentityId> ids;
        if (Status status = call(ids); !status.ok()) return status;
        engine->lost_deltas = true;
        Parcel parcel{sizeof(purview_ids)};
        *out = parcel.release(parcel.ids(ids));
        engine->lost_deltas = false;
        return Status{};
    });
}

}  // namespace purview::c
