// The names of values, and the proof that C's constants are the engine's.
#include <cstdint>

#include "purview/polygon.hpp"
#include "purview/purview.h"
#include "purview/purview.hpp"

namespace purview::c {
namespace {

template <class T>
constexpr bool is_numbered(T value, int number) {
    return static_cast<std::int64_t>(value) == number;
}

static_assert(limits::coordinate == PURVIEW_MAX_COORDINATE);
static_assert(is_numbered(limits::layers, PURVIEW_LAYERS));
static_assert(is_numbered(limits::range_scale, PURVIEW_MAX_RANGE_SCALE));
static_assert(is_numbered(limits::weight, PURVIEW_MAX_WEIGHT));
static_assert(is_numbered(limits::focus, PURVIEW_MAX_FOCUS));
static_assert(is_numbered(limits::rank, PURVIEW_MAX_RANK));
static_assert(is_numbered(limits::identities, PURVIEW_MAX_IDENTITIES));
static_assert(is_numbered(limits::players, PURVIEW_MAX_PLAYERS));
static_assert(is_numbered(limits::groups, PURVIEW_MAX_GROUPS));
static_assert(is_numbered(limits::components, PURVIEW_MAX_COMPONENTS));
static_assert(is_numbered(limits::depth, PURVIEW_MAX_DEPTH));
static_assert(is_numbered(limits::rule_sets, PURVIEW_MAX_RULE_SETS));
static_assert(is_numbered(limits::rules, PURVIEW_MAX_RULES));
static_assert(is_numbered(limits::rule_nesting, PURVIEW_MAX_RULE_NESTING));
static_assert(is_numbered(limits::tiers, PURVIEW_MAX_TIERS));
static_assert(is_numbered(limits::volumes, PURVIEW_MAX_VOLUMES));
static_assert(is_numbered(limits::networks, PURVIEW_MAX_NETWORKS));
static_assert(is_numbered(limits::levels, PURVIEW_MAX_LEVELS));
static_assert(is_numbered(limits::vertices, PURVIEW_MAX_VERTICES));
static_assert(is_numbered(limits::links, PURVIEW_MAX_LINKS));
static_assert(is_numbered(limits::threads, PURVIEW_MAX_THREADS));
static_assert(is_numbered(limits::prefab_entries, PURVIEW_MAX_PREFAB_ENTRIES));
static_assert(is_numbered(limits::name_bytes, PURVIEW_MAX_NAME_BYTES));
static_assert(is_numbered(limits::sight_offsets, PURVIEW_MAX_SIGHT_OFFSETS));
static_assert(is_numbered(limits::mesh_size, PURVIEW_MAX_MESH_SIZE));
static_assert(is_numbered(limits::occluders, PURVIEW_MAX_OCCLUDERS));

static_assert(is_numbered(StatusCode::ok, PURVIEW_OK));
static_assert(is_numbered(StatusCode::unknown_identity, PURVIEW_UNKNOWN_IDENTITY));
static_assert(is_numbered(StatusCode::unknown_player, PURVIEW_UNKNOWN_PLAYER));
static_assert(is_numbered(StatusCode::unknown_rule_set, PURVIEW_UNKNOWN_RULE_SET));
static_assert(is_numbered(StatusCode::duplicate_id, PURVIEW_DUPLICATE_ID));
static_assert(is_numbered(StatusCode::invalid_argument, PURVIEW_INVALID_ARGUMENT));
static_assert(is_numbered(StatusCode::hierarchy_cycle, PURVIEW_HIERARCHY_CYCLE));
static_assert(is_numbered(StatusCode::limit_exceeded, PURVIEW_LIMIT_EXCEEDED));
static_assert(is_numbered(StatusCode::out_of_memory, PURVIEW_OUT_OF_MEMORY));
static_assert(is_numbered(StatusCode::internal_error, PURVIEW_INTERNAL_ERROR));
static_assert(is_numbered(StatusCode::rule_threw, PURVIEW_RULE_THREW));
static_assert(is_numbered(StatusCode::busy, PURVIEW_BUSY));
static_assert(is_numbered(StatusCode::io_error, PURVIEW_IO_ERROR));
static_assert(is_numbered(StatusCode::over_memory_cap, PURVIEW_OVER_MEMORY_CAP));

static_assert(is_numbered(Phase::positions, PURVIEW_PHASE_POSITIONS));
static_assert(is_numbered(Phase::relocate, PURVIEW_PHASE_RELOCATE));
static_assert(is_numbered(Phase::resolve, PURVIEW_PHASE_RESOLVE));
static_assert(is_numbered(Phase::publish, PURVIEW_PHASE_PUBLISH));
static_assert(is_numbered(Phase::evaluate, PURVIEW_PHASE_EVALUATE));
static_assert(is_numbered(Phase::snapshot, PURVIEW_PHASE_SNAPSHOT));

static_assert(is_numbered(RuleKind::always, PURVIEW_RULE_ALWAYS));
static_assert(is_numbered(RuleKind::never, PURVIEW_RULE_NEVER));
static_assert(is_numbered(RuleKind::distance, PURVIEW_RULE_DISTANCE));
static_assert(is_numbered(RuleKind::same_space, PURVIEW_RULE_SAME_SPACE));
static_assert(is_numbered(RuleKind::same_group, PURVIEW_RULE_SAME_GROUP));
static_assert(is_numbered(RuleKind::in_group, PURVIEW_RULE_IN_GROUP));
static_assert(is_numbered(RuleKind::all_of, PURVIEW_RULE_ALL_OF));
static_assert(is_numbered(RuleKind::any_of, PURVIEW_RULE_ANY_OF));
static_assert(is_numbered(RuleKind::negation, PURVIEW_RULE_NOT));
static_assert(is_numbered(RuleKind::custom, PURVIEW_RULE_CUSTOM));
static_assert(is_numbered(RuleKind::volume, PURVIEW_RULE_VOLUME));
static_assert(is_numbered(RuleKind::reach, PURVIEW_RULE_REACH));
static_assert(is_numbered(RuleKind::camera, PURVIEW_RULE_CAMERA));
static_assert(is_numbered(RuleKind::cone, PURVIEW_RULE_CONE));
static_assert(is_numbered(RuleKind::sight, PURVIEW_RULE_SIGHT));

static_assert(is_numbered(Reason::paused, PURVIEW_REASON_PAUSED));
static_assert(is_numbered(Reason::parent_hidden, PURVIEW_REASON_PARENT_HIDDEN));
static_assert(is_numbered(Reason::whitelist, PURVIEW_REASON_WHITELIST));
static_assert(is_numbered(Reason::blacklist, PURVIEW_REASON_BLACKLIST));
static_assert(is_numbered(Reason::no_rule_set, PURVIEW_REASON_NO_RULE_SET));
static_assert(is_numbered(Reason::owner, PURVIEW_REASON_OWNER));
static_assert(is_numbered(Reason::rule_passed, PURVIEW_REASON_RULE_PASSED));
static_assert(is_numbered(Reason::rules_failed, PURVIEW_REASON_RULES_FAILED));
static_assert(is_numbered(Reason::lingering, PURVIEW_REASON_LINGERING));
static_assert(is_numbered(Reason::over_budget, PURVIEW_REASON_OVER_BUDGET));
static_assert(is_numbered(Reason::linked, PURVIEW_REASON_LINKED));
static_assert(is_numbered(Reason::over_cap, PURVIEW_REASON_OVER_CAP));

static_assert(is_numbered(UpdateWait::none, PURVIEW_WAIT_NONE));
static_assert(is_numbered(UpdateWait::next_tick, PURVIEW_WAIT_NEXT_TICK));
static_assert(is_numbered(UpdateWait::interval, PURVIEW_WAIT_INTERVAL));
static_assert(is_numbered(UpdateWait::bandwidth, PURVIEW_WAIT_BANDWIDTH));

static_assert(is_numbered(Broadphase::automatic, PURVIEW_BROADPHASE_AUTOMATIC));
static_assert(is_numbered(Broadphase::grid, PURVIEW_BROADPHASE_GRID));
static_assert(is_numbered(Broadphase::kdtree, PURVIEW_BROADPHASE_KD_TREE));

static_assert(is_numbered(Axes::xyz, PURVIEW_AXES_XYZ));
static_assert(is_numbered(Axes::xz, PURVIEW_AXES_XZ));
static_assert(is_numbered(Axes::xy, PURVIEW_AXES_XY));

static_assert(is_numbered(Plane::xy, PURVIEW_PLANE_XY));
static_assert(is_numbered(Plane::xz, PURVIEW_PLANE_XZ));

static_assert(is_numbered(Flip::left_right, PURVIEW_FLIP_LEFT_RIGHT));
static_assert(is_numbered(Flip::up_down, PURVIEW_FLIP_UP_DOWN));

/// The engine's names are literals, so a null follows each.
template <class Enum>
const char* name_in_c(std::int32_t value) {
    return value < 0 || value > UINT8_MAX ? "unknown" : to_string(static_cast<Enum>(value)).data();
}

}  // namespace
}  // namespace purview::c

const char* purview_version(void) { return purview::version().data(); }
const char* purview_status_name(purview_status status) { return purview::c::name_in_c<purview::StatusCode>(status); }
const char* purview_reason_name(purview_reason reason) { return purview::c::name_in_c<purview::Reason>(reason); }
const char* purview_phase_name(purview_phase phase) { return purview::c::name_in_c<purview::Phase>(phase); }

const char* purview_broadphase_name(purview_broadphase broadphase) {
    return purview::c::name_in_c<purview::Broadphase>(broadphase);
}
