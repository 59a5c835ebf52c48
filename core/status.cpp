#include "purview/status.hpp"

#include "core/refusals.hpp"
#include "purview/lookups.hpp"

namespace purview {

std::string_view to_string(StatusCode code) noexcept {
    switch (code) {
        case StatusCode::ok: return "ok";
        case StatusCode::unknown_identity: return "unknown_identity";
        case StatusCode::unknown_player: return "unknown_player";
        case StatusCode::unknown_rule_set: return "unknown_rule_set";
        case StatusCode::duplicate_id: return "duplicate_id";
        case StatusCode::invalid_argument: return "invalid_argument";
        case StatusCode::hierarchy_cycle: return "hierarchy_cycle";
        case StatusCode::limit_exceeded: return "limit_exceeded";
        case StatusCode::out_of_memory: return "out_of_memory";
        case StatusCode::internal_error: return "internal_error";
        case StatusCode::rule_threw: return "rule_threw";
        case StatusCode::busy: return "busy";
        case StatusCode::io_error: return "io_error";
        case StatusCode::over_memory_cap: return "over_memory_cap";
    }
    return "unknown";
}

Status detail::LookupOutcome::status() const {
    if (code == StatusCode::unknown_identity) return unknown(IdentityId{id});
    if (code == StatusCode::unknown_player) return unknown(PlayerId{id});
    return code == StatusCode::busy ? busy() : Status{code};
}

}  // namespace purview
