// Purview for C99, and for every language that can call C: tell an engine what changed, call `purview_tick`, and
// send each player its delta. Link `purview::purview` (static) or `purview::c` (shared, libpurview_c).
//
// Errors.   A call returns PURVIEW_OK or the reason for its refusal, and `purview_message` says more. A refused call
//           changes nothing. No exception leaves a call.
// Pointers. NULL is refused, except where a comment allows it, for `options` (the defaults), for `changed` (not
//           wanted) and for an array whose count is 0. The library keeps no pointer but to functions
//           and their contexts.
// Structs.  One that begins with `struct_size` may gain fields at its end. Set that to the struct's `sizeof` and
//           leave at zero what you do not need, as PURVIEW_ARG does. The library takes the missing end of a shorter
//           struct as zeros, and accepts a longer one whose extra bytes are zeros. Lists of such structs hold
//           pointers. All other structs are final.
// Results.  What comes back through a pointer to a pointer is yours, with all that it points to, until one call of
//           `purview_free`; a refusal gives NULL. Only engines and reports differ.
// Threads.  Any number of threads may make calls that take a `const purview_engine*`; any other must run alone.
//           Engines share no state.
#ifndef PURVIEW_PURVIEW_H
#define PURVIEW_PURVIEW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(PURVIEW_EXPORTING)
#define PURVIEW_API
#elif defined(_WIN32)
#define PURVIEW_API __declspec(dllexport)
#else
#define PURVIEW_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#else
/// Points to a struct with these fields, which lives to the end of the block:
///
///     purview_spawn(engine, 10, PURVIEW_ARG(purview_spawn_options, .position = {1, 0, 2}, .owner = &player));
#define PURVIEW_ARG(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
#endif

// ---- Limits

/// The greatest size of a coordinate, distance, dead zone, shape or cell.
#define PURVIEW_MAX_COORDINATE 1e12

enum {
    PURVIEW_LAYERS = 32,  ///< Layers run from 0 to 31.
    PURVIEW_MAX_RANGE_SCALE = 1024,
    PURVIEW_MAX_WEIGHT = 65535,
    PURVIEW_MAX_FOCUS = 255,
    PURVIEW_MAX_RANK = 255,
    // Past any of the following: PURVIEW_LIMIT_EXCEEDED.
    PURVIEW_MAX_IDENTITIES = 30000000,  ///< A despawned one counts until the next tick.
    PURVIEW_MAX_PLAYERS = 4000000,      ///< A removed one counts until the next tick.
    PURVIEW_MAX_GROUPS = 30000000,
    PURVIEW_MAX_COMPONENTS = 1024,  ///< Identities in one object.
    PURVIEW_MAX_DEPTH = 4096,       ///< Objects in a chain from a root to a leaf.
    PURVIEW_MAX_RULE_SETS = 65000,  ///< At one time.
    PURVIEW_MAX_RULES = 256,        ///< In one rule set, nested ones included.
    PURVIEW_MAX_RULE_NESTING = 16,  ///< Those directly in a rule set are at level 1.
    PURVIEW_MAX_TIERS = 7,
    PURVIEW_MAX_VOLUMES = 256,    ///< On one object.
    PURVIEW_MAX_NETWORKS = 16,    ///< On one object.
    PURVIEW_MAX_LEVELS = 32,      ///< In one reach network.
    PURVIEW_MAX_VERTICES = 1024,  ///< Of one polygon.
    PURVIEW_MAX_LINKS = 4096,     ///< From one identity, and to one.
    PURVIEW_MAX_THREADS = 1024,
    PURVIEW_MAX_PREFAB_ENTRIES = 4096,  ///< Its nodes and the groups that it names, together.
    PURVIEW_MAX_NAME_BYTES = 256,
    PURVIEW_MAX_SIGHT_OFFSETS = 16,   ///< Eyes of one rule, and targets.
    PURVIEW_MAX_MESH_SIZE = 4000000,  ///< Triangles of one mesh, and vertices.
    PURVIEW_MAX_OCCLUDERS = 4000000   ///< Occluders, and meshes.
};

// ---- Errors and memory

/// Later releases may add codes.
typedef int32_t purview_status;
enum {
    PURVIEW_OK = 0,
    PURVIEW_UNKNOWN_IDENTITY = 1,
    PURVIEW_UNKNOWN_PLAYER = 2,
    PURVIEW_UNKNOWN_RULE_SET = 3,
    PURVIEW_DUPLICATE_ID = 4,
    PURVIEW_INVALID_ARGUMENT = 5,
    PURVIEW_HIERARCHY_CYCLE = 6,
    PURVIEW_LIMIT_EXCEEDED = 7,
    PURVIEW_OUT_OF_MEMORY = 8,    ///< If work was left half done, the engine refuses all further work.
    PURVIEW_INTERNAL_ERROR = 9,   ///< A fault in Purview itself.
    PURVIEW_RULE_THREW = 10,      ///< A custom rule gave no answer. The report still has its deltas: send them.
    PURVIEW_BUSY = 11,            ///< The call came from inside a custom rule.
    PURVIEW_IO_ERROR = 12,        ///< A file could not be written or read.
    PURVIEW_OVER_MEMORY_CAP = 13  ///< The call would pass `memory_cap`. The engine goes on.
};

/// Names the cause of the last call on this thread that did not return PURVIEW_OK, in UTF-8. Never NULL. The text
/// lasts until this thread's next such call.
PURVIEW_API const char* purview_message(void);
/// Such as "unknown_player", or "unknown" for a value that is no code. The text is static.
PURVIEW_API const char* purview_status_name(purview_status status);
/// The library's release, as "major.minor.patch". The text is static.
PURVIEW_API const char* purview_version(void);
/// Frees a result, on any thread, before or after its engine is destroyed. NULL does nothing.
PURVIEW_API void purview_free(void* result);

// ---- Ids and geometry

/// These are yours to choose, and every value is legal. Spaces and groups need no declaring.
typedef uint64_t purview_player_id;     ///< A connected client.
typedef uint64_t purview_identity_id;   ///< A networked identity. Consecutive ones are looked up fastest.
typedef uint64_t purview_space_id;      ///< A scene, a dungeon instance or a match.
typedef uint64_t purview_group_id;      ///< A team, a room or a party.
typedef uint64_t purview_viewpoint_id;  ///< Each player has its own.
typedef uint64_t purview_network_id;    ///< Each object has its own.
typedef uint64_t purview_mesh_id;       ///< A list of triangles.
typedef uint64_t purview_occluder_id;   ///< A mesh in a place.

/// Given out by `purview_add_rule_set`, and good for that engine alone.
typedef uint32_t purview_rule_set_id;
enum { PURVIEW_NO_RULE_SET = 0 };

/// A truth value that was added to a struct. It is this wide because older programs leave a struct's padding unset.
typedef size_t purview_flag;

typedef struct purview_ids {
    const uint64_t* items;
    size_t count;
} purview_ids;

typedef struct purview_bytes {
    const uint8_t* items;
    size_t count;
} purview_bytes;

typedef struct purview_text {
    const char* text;  ///< In UTF-8, and never NULL.
} purview_text;

/// In the game's own units.
typedef struct purview_vec3 {
    float x, y, z;
} purview_vec3;

/// A point in a plane. In PURVIEW_PLANE_XZ, its `y` stands for z.
typedef struct purview_vec2 {
    float x, y;
} purview_vec2;

/// A rotation, ordered as in Unity and Godot; {0, 0, 0, 1} is none. Any length but 0 will do.
typedef struct purview_quaternion {
    float x, y, z, w;
} purview_quaternion;

/// The corners of a simple polygon, concave or not, in either winding. The last joins the first.
typedef struct purview_polygon {
    const purview_vec2* corners;
    size_t count;
} purview_polygon;

/// The axes that a distance is measured along.
typedef int32_t purview_axes;
enum { PURVIEW_AXES_XYZ = 0, PURVIEW_AXES_XZ = 1, PURVIEW_AXES_XY = 2 };

typedef int32_t purview_plane;
enum { PURVIEW_PLANE_XY = 0, PURVIEW_PLANE_XZ = 1 };

// ---- The engine

/// One world and its players. Changes do nothing to visibility until a tick or an evaluation. A call about an
/// object accepts any of its identities.
typedef struct purview_engine purview_engine;

/// How the cells around an anchor are found.
typedef int32_t purview_broadphase;
enum {
    PURVIEW_BROADPHASE_AUTOMATIC = 0,  ///< Whichever of the two is doing less work, for each rule set.
    PURVIEW_BROADPHASE_GRID = 1,
    PURVIEW_BROADPHASE_KD_TREE = 2
};

/// Gives NULL if there is no memory. `alignment` is a power of two, and at most 64. Many threads may call it at once.
typedef void* (*purview_allocate)(void* context, size_t bytes, size_t alignment);
/// Gets the size and the alignment that the block was asked for with.
typedef void (*purview_deallocate)(void* context, void* block, size_t bytes, size_t alignment);

typedef void (*purview_job)(void* data, uint32_t index);
/// Must call `job(data, index)` once for each index below `count`, and return when all have. They may run on any
/// threads and in any order, and none waits for another. `count` is at most `threads`.
typedef void (*purview_parallel_for)(void* context, uint32_t count, purview_job job, void* data);

/// Later releases may add phases.
typedef int32_t purview_phase;
enum {
    PURVIEW_PHASE_POSITIONS = 0,  ///< One call of `purview_set_positions`.
    PURVIEW_PHASE_RELOCATE = 1,   ///< Each tick has this and the next two, in this order.
    PURVIEW_PHASE_RESOLVE = 2,
    PURVIEW_PHASE_PUBLISH = 3,
    PURVIEW_PHASE_EVALUATE = 4,
    PURVIEW_PHASE_SNAPSHOT = 5  ///< Saving, loading, a new stretch of the ring, or giving memory back.
};
/// Runs on the thread that called the engine, and must not call it. There, each phase ends before the next begins.
typedef void (*purview_phase_hook)(void* context, purview_phase phase);

/// No setting here changes a delta.
typedef struct purview_config {
    size_t struct_size;
    uint32_t threads;  ///< The most to use, the caller's included. 0 is one a core.
    purview_broadphase broadphase;
    float cell_size;  ///< In world units. 0 chooses one for each rule set.
    /// The path, in UTF-8, of a trace to write every call to, or NULL. A file that is in the way is kept under a
    /// numbered name. To `purview_configure`, another path than the one in use starts a recording, and NULL changes
    /// nothing.
    const char* record_to;
    /// In bytes; 0 is none. A call that adds to the world is refused as PURVIEW_OVER_MEMORY_CAP unless it fits, with
    /// room for the next tick. Ticks, evaluations, moves and removals are never refused.
    size_t memory_cap;
    /// Where the world, the index, the views, the reports and the ring lie. Set both or neither. They are for the
    /// engine's life: `purview_configure` takes none or the same.
    purview_allocate allocate;
    purview_deallocate deallocate;
    void* allocator_context;
    purview_parallel_for parallel_for;  ///< With one, the engine starts no thread, and leaves TBB alone.
    void* jobs_context;
    purview_phase_hook begin_phase;  ///< Either may be NULL.
    purview_phase_hook end_phase;
    void* hooks_context;
} purview_config;

/// Parts of a report that cost time, and so are off until asked for.
typedef struct purview_report_options {
    size_t struct_size;
    bool objects;          ///< A delta's `appeared` and `vanished`.
    bool waking;           ///< A report's `woke` and `slept`, counted from who sees what when this is turned on.
    purview_flag parents;  ///< A report's `reparented`, for the changes of parent from when this is turned on.
} purview_report_options;

/// `config` may be NULL, for the defaults. End the engine with `purview_destroy`.
PURVIEW_API purview_status purview_create(const purview_config* config, purview_engine** engine);
/// No other call on the engine may be running. NULL does nothing.
PURVIEW_API void purview_destroy(purview_engine* engine);
/// After a new cell size, the next tick indexes anew.
PURVIEW_API purview_status purview_configure(purview_engine* engine, const purview_config* config);
/// Turns the optional parts of reports on or off, from the next one.
PURVIEW_API purview_status purview_set_report_options(purview_engine* engine, const purview_report_options* options);
/// "auto", "grid", "kdtree" or "unknown". The text is static.
PURVIEW_API const char* purview_broadphase_name(purview_broadphase broadphase);
/// Such as "resolve", or "unknown" for a value that is no phase. The text is static.
PURVIEW_API const char* purview_phase_name(purview_phase phase);

// ---- Rules, which decide who sees an identity when its lists and its owner do not

/// When each kind passes, and the fields of `purview_rule` that it reads. Later releases may add kinds.
typedef int32_t purview_rule_kind;
enum {
    PURVIEW_RULE_ALWAYS = 0,
    PURVIEW_RULE_NEVER = 1,
    /// An anchor of the player in the identity's space is within `distance`, along `axes`; the edge counts.
    /// Also `dead_zone`, `ignored_layers`, `own_anchors` and `unscaled`.
    PURVIEW_RULE_DISTANCE = 2,
    PURVIEW_RULE_SAME_SPACE = 3,  ///< The player has an anchor in the identity's space.
    PURVIEW_RULE_SAME_GROUP = 4,  ///< The player and the identity share a group.
    PURVIEW_RULE_IN_GROUP = 5,    ///< The player is in `group`.
    PURVIEW_RULE_ALL_OF = 6,      ///< All of `rules` pass, as they do if there is none.
    PURVIEW_RULE_ANY_OF = 7,      ///< Any of `rules` passes.
    PURVIEW_RULE_NOT = 8,         ///< The only one of `rules` fails. It may hold no range or shape.
    PURVIEW_RULE_CUSTOM = 9,      ///< `passes` says so. Also `context` and `complexity`.
    /// An anchor is inside a volume of the identity's object. Also `dead_zone`, `ignored_layers` and `own_anchors`.
    PURVIEW_RULE_VOLUME = 10,
    /// The identity's surface, or else its position, overlaps `level` of a reach network on an anchor.
    /// Also `dead_zone`, `ignored_layers` and `own_anchors`.
    PURVIEW_RULE_REACH = 11,
    /// The identity is in the frame of the camera of one of the player's groups. Also `dead_zone` and
    /// `ignored_layers`.
    PURVIEW_RULE_CAMERA = 12,
    /// PURVIEW_RULE_DISTANCE passes from an anchor that has a facing, and the identity is within `half_angle` of that
    /// facing. Also `angle_dead_zone`, and the fields of that rule.
    PURVIEW_RULE_CONE = 13,
    /// PURVIEW_RULE_DISTANCE passes from an anchor, and nothing blocks some segment from one of its `eyes` to one of
    /// the identity's `targets`. Also `ignored_occluders`, `raycast`, `context`, `is_static` and the fields of that
    /// rule.
    PURVIEW_RULE_SIGHT = 14
};

/// With any other value, as with PURVIEW_NO_ANSWER, the answer is the one that favours what the player was last
/// told, and the call returns PURVIEW_RULE_THREW.
typedef int32_t purview_answer;
enum { PURVIEW_FAILS = 0, PURVIEW_PASSES = 1, PURVIEW_NO_ANSWER = -1 };

/// The game's own test, asked anew on every tick. Put it under PURVIEW_RULE_ALL_OF with a distance, or it is asked
/// about every pair.
///
/// It runs on many threads at once, and may be asked more than once about a pair, so its answer must hold for the
/// whole tick. It may make the calls under "What was set". Changes, evaluations, queries and the other lookups are
/// refused as PURVIEW_BUSY, but for `purview_sees` and `purview_tier_of`. It must return, not leave by `longjmp`.
typedef purview_answer (*purview_predicate)(void* context, purview_player_id player, purview_identity_id id,
                                            bool was_seen);

/// One anchor, and some identities within its range, for the game to cast rays between.
typedef struct purview_raycast_batch {
    size_t struct_size;
    purview_space_id space;
    /// The first identity of the anchor's object. NULL for a viewpoint, which the next two name.
    const purview_identity_id* anchor;
    purview_player_id player;
    purview_viewpoint_id viewpoint;
    purview_vec3 from;           ///< The anchor's position.
    uint32_t ignored_occluders;  ///< This, `eyes` and `targets` are the rule's own, for the function to apply.
    const purview_vec3* eyes;
    size_t eye_count;  ///< At least 1, as `target_count` is.
    const purview_vec3* targets;
    size_t target_count;
    size_t count;  ///< Of each of the next three.
    const purview_identity_id* ids;
    const purview_vec3* positions;
    bool* clear;  ///< The answers. All start as false.
} purview_raycast_batch;

/// The game's own test of sight, asked only about pairs in range, and once for a whole team. It runs as a
/// `purview_predicate` does. If it returns false, what it has not marked clear is blocked until the next tick asks
/// again, and the call returns PURVIEW_RULE_THREW.
typedef bool (*purview_raycast)(void* context, const purview_raycast_batch* batch);

typedef struct purview_rule {
    size_t struct_size;
    purview_rule_kind kind;
    float distance;
    /// Added to the range or the shape while the player sees the identity, so that nothing flickers at the edge.
    float dead_zone;
    /// Bit n leaves out the anchors on layer n. The target's layer plays no part.
    uint32_t ignored_layers;
    purview_axes axes;
    uint32_t level;
    purview_group_id group;
    const struct purview_rule* const* rules;
    size_t rule_count;
    purview_predicate passes;
    /// Handed to `passes` or `raycast`. It must live until the rule set is redefined or removed, or the engine
    /// destroyed.
    void* context;
    /// Among their siblings, custom rules run after all others, and the lower complexity first.
    uint32_t complexity;
    purview_flag own_anchors;  ///< Only the player's own anchors count, and not those that a team lends it.
    purview_flag unscaled;     ///< The player's range scale does not apply. The identity's always does.
    float half_angle;          ///< In degrees, from 0 to 180. The edge counts as within.
    float angle_dead_zone;     ///< Added to `half_angle` while the player sees the identity. From 0 to 180.
    /// Offsets from the anchor's position, and from the identity's. They do not turn. An empty list is the one offset
    /// 0.
    const purview_vec3* eyes;
    size_t eye_count;
    const purview_vec3* targets;
    size_t target_count;
    purview_raycast raycast;     ///< With one, no occluder counts.
    uint32_t ignored_occluders;  ///< Bit n leaves out the occluders on layer n.
    /// Unless 0, an answer of `raycast` holds until one of its ends moves, or `purview_invalidate_sight` is called
    /// near.
    uint32_t is_static;
} purview_rule;

/// A level of detail. It is measured along all axes and from anchors on all layers. The player's scale does not apply.
typedef struct purview_tier {
    float distance;
    float dead_zone;  ///< Added for an identity that had this tier or a better one last time.
} purview_tier;

/// A limit on how many objects a rule set shows to one player. It counts each root object whose first identity the set
/// shows, unless the player sees an identity of that object as its owner or by a whitelist. The nearest are shown, and
/// of equals the lowest id. Only a tick ranks them: in an evaluation, one that the player does not see yet stays
/// hidden.
typedef struct purview_cap {
    uint32_t count;   ///< 0 is legal.
    float dead_zone;  ///< An object whose first identity is seen ranks as if it were so much nearer.
} purview_cap;

/// How often the identities of one tier are updated.
typedef struct purview_pace {
    uint32_t interval;  ///< The fewest ticks from an entry or an update to the next update. At least 1.
    uint32_t weight;    ///< At least 1. It multiplies the identity's.
} purview_pace;

/// Passes if any of its rules does, so an empty one never passes.
typedef struct purview_rule_set {
    size_t struct_size;
    const purview_rule* const* rules;
    size_t rule_count;
    /// In strictly ascending distance. A seen identity's tier is the index of the first that is within range, or
    /// else their number. Its owner has tier 0.
    const purview_tier* tiers;
    size_t tier_count;
    uint32_t linger;           ///< For so many ticks, a seen identity stays seen although the rules fail.
    bool not_inherited;        ///< As an override, it does not reach the object's later components and its children.
    purview_flag own_tiers;    ///< Tiers are measured from the player's own anchors alone.
    purview_flag scale_tiers;  ///< Each tier's distance and dead zone are multiplied by the identity's range scale.
    const purview_cap* cap;    ///< Or NULL.
    /// One for each tier, from tier 0. The last also serves the tiers after it. With none, all have {1, 1}.
    const purview_pace* pace;
    size_t pace_count;
} purview_rule_set;

/// Defines a rule set, to use as the default or as an override. No id is given twice.
PURVIEW_API purview_status purview_add_rule_set(purview_engine* engine, const purview_rule_set* rule_set,
                                                purview_rule_set_id* id);
/// Replaces its contents, for all that use it. The id stays the same.
PURVIEW_API purview_status purview_redefine_rule_set(purview_engine* engine, purview_rule_set_id id,
                                                     const purview_rule_set* rule_set);
/// PURVIEW_INVALID_ARGUMENT while it is the default or any identity's override.
PURVIEW_API purview_status purview_remove_rule_set(purview_engine* engine, purview_rule_set_id id);
/// What root objects inherit. A new engine has PURVIEW_NO_RULE_SET, so everyone sees everything.
PURVIEW_API purview_status purview_set_default_rule_set(purview_engine* engine, purview_rule_set_id id);

// ---- Players

typedef struct purview_add_player_options {
    size_t struct_size;
    bool paused;  ///< See `purview_set_paused`. It cannot go with `seen`.
    /// What the client already has from another server. These count as seen, at tier 0. Those that do not exist
    /// here exit as despawned, before any other and in descending id.
    purview_ids seen;
} purview_add_player_options;

typedef struct purview_remove_player_options {
    size_t struct_size;
    /// Despawns what the player owns, which otherwise becomes unowned. A child whose first identity is another player's
    /// anchor, such as a passenger, survives.
    bool despawn_owned;
    /// Also takes the id off every blacklist. For servers that give the id to someone else later.
    purview_flag forget;
} purview_remove_player_options;

/// An anchor that is no identity.
typedef struct purview_viewpoint {
    size_t struct_size;
    purview_vec3 position;
    int32_t layer;
    purview_space_id space;
    purview_flag lends;          ///< The player's teammates see from it too, while their group shares vision.
    const purview_vec3* facing;  ///< For PURVIEW_RULE_CONE: any vector but 0. Or NULL.
} purview_viewpoint;

/// It sees by distance only once it has an anchor, such as an identity that it owns.
PURVIEW_API purview_status purview_add_player(purview_engine* engine, purview_player_id player,
                                              const purview_add_player_options* options);
/// Takes the player off every whitelist and out of every group, and reports nothing more for it. The id may join again,
/// and stays on the blacklists unless `forget` is set.
PURVIEW_API purview_status purview_remove_player(purview_engine* engine, purview_player_id player,
                                                 const purview_remove_player_options* options);
/// The same, and gives the identities that it despawned, in the order in which they exit.
PURVIEW_API purview_status purview_remove_player_listing(purview_engine* engine, purview_player_id player,
                                                         const purview_remove_player_options* options,
                                                         purview_ids** removed);
/// Pausing empties the view at once and without a word, and keeps all else. On resuming, the player is told
/// everything anew.
PURVIEW_API purview_status purview_set_paused(purview_engine* engine, purview_player_id player, bool paused);
/// At most so many objects appear on one tick, by rank and then the nearest first. The rest compete again on the next.
/// NULL lifts it.
PURVIEW_API purview_status purview_set_budget(purview_engine* engine, purview_player_id player,
                                              const uint32_t* enters_per_tick);
/// Multiplies the range of every distance, cone and sight rule around the player's own anchors, after the identity's
/// scale has, unless the rule is `unscaled`.
PURVIEW_API purview_status purview_set_player_range_scale(purview_engine* engine, purview_player_id player,
                                                          float scale);
/// Makes or moves a viewpoint.
PURVIEW_API purview_status purview_set_viewpoint(purview_engine* engine, purview_player_id player,
                                                 purview_viewpoint_id id, const purview_viewpoint* viewpoint);
/// `changed` says whether there was one.
PURVIEW_API purview_status purview_remove_viewpoint(purview_engine* engine, purview_player_id player,
                                                    purview_viewpoint_id id, bool* changed);

// ---- Groups. `changed` says whether the members did; joining again still sets the options.

typedef struct purview_join_options {
    size_t struct_size;
    bool watches;  ///< The player's anchors count neither for shared vision nor for the camera.
} purview_join_options;

typedef struct purview_identity_join_options {
    size_t struct_size;
    /// It is an anchor of every member while the group shares vision, whoever owns it. It counts as lent, and the
    /// group's camera does not frame it.
    bool gives_sight;
} purview_identity_join_options;

/// Frames the anchors of a group's players, but for those who only watch.
typedef struct purview_camera {
    size_t struct_size;
    purview_vec2 viewport;  ///< What it shows at zoom 1, in world units. Both must be above 0.
    purview_plane plane;
    float padding;  ///< The room to keep between an anchor and the edge of the frame.
    /// The fraction of the way to its target that the zoom goes on each tick. It must be above 0; 1 is at once.
    float smoothing;
} purview_camera;

PURVIEW_API purview_status purview_player_join_group(purview_engine* engine, purview_group_id group,
                                                     purview_player_id player, const purview_join_options* options,
                                                     bool* changed);
PURVIEW_API purview_status purview_player_leave_group(purview_engine* engine, purview_group_id group,
                                                      purview_player_id player, bool* changed);
/// A part, such as a later component or a sword, has its wearer's groups until it first joins one.
PURVIEW_API purview_status purview_identity_join_group(purview_engine* engine, purview_group_id group,
                                                       purview_identity_id id, bool* changed);
/// The same, with options. The call above sets them to their defaults.
PURVIEW_API purview_status purview_identity_join_group_with(purview_engine* engine, purview_group_id group,
                                                            purview_identity_id id,
                                                            const purview_identity_join_options* options,
                                                            bool* changed);
PURVIEW_API purview_status purview_identity_leave_group(purview_engine* engine, purview_group_id group,
                                                        purview_identity_id id, bool* changed);
/// While it is on, the anchors of each member that does not only watch count as every member's, and so do its
/// viewpoints that have `lends`.
PURVIEW_API purview_status purview_share_vision(purview_engine* engine, purview_group_id group, bool shared);
/// Gives the group a camera, or changes it and keeps its zoom. NULL removes it.
PURVIEW_API purview_status purview_set_camera(purview_engine* engine, purview_group_id group,
                                              const purview_camera* camera);

// ---- Objects

/// What it takes to send one identity, and how much that matters. Set all four: without one, they are {1, 1, 1, 0}.
typedef struct purview_traffic {
    uint32_t weight;        ///< At least 1. Twice the weight waits half as long.
    uint32_t update_bytes;  ///< The size of one update.
    uint32_t spawn_bytes;   ///< The size of its entry.
    uint32_t rank;          ///< Of the objects that wait to enter, those whose first identity has the lowest go first.
} purview_traffic;

/// What a child has to do with its parent. All need a parent.
typedef struct purview_parent_options {
    size_t struct_size;
    bool follows_parent;   ///< The child always has its parent's position and space.
    bool survives_parent;  ///< When the parent despawns, the child becomes a root where it stands.
    /// The owners of the child's identities count as whitelisted on each object above, but not on a component that is
    /// no part of its object, such as one with a rule set of its own.
    bool reveals_ancestors;
} purview_parent_options;

/// A new object and its first identity. A `position` or a `space` of zero counts as not given, and a child then starts
/// with its parent's. Given neither, it follows the parent until a call gives it a position, a space or a parent.
typedef struct purview_spawn_options {
    size_t struct_size;
    purview_vec3 position;
    int32_t layer;                      ///< From 0 to 31. Rules pick anchors by it.
    purview_space_id space;             ///< Distance is measured only within a space.
    const purview_player_id* owner;     ///< Or NULL.
    const purview_identity_id* parent;  ///< Any identity of the parent object, or NULL.
    purview_ids whitelist;              ///< Both lists hold before anyone sees the identity.
    purview_ids blacklist;              ///< These are tree entries, so they also hide later components and children.
    purview_rule_set_id rule_set;       ///< Overrides the inherited one.
    /// Its owner sees neither from here, nor from its components of the object or its gear on it: a projectile, a
    /// house, what is disabled.
    bool not_anchor;
    bool follows_parent;  ///< These three are as in `purview_parent_options`.
    bool survives_parent;
    bool reveals_ancestors;
    purview_flag has_position;       ///< `position` counts as given even if it is the origin.
    purview_flag has_space;          ///< `space` counts as given even if it is 0.
    const purview_traffic* traffic;  ///< Or NULL.
} purview_spawn_options;

/// A further identity of an object. The fields mean what they do in `purview_spawn_options`, but both lists are for
/// this identity alone.
typedef struct purview_component_options {
    size_t struct_size;
    const purview_player_id* owner;
    purview_ids whitelist;
    purview_ids blacklist;
    purview_rule_set_id rule_set;
    bool not_anchor;
    const purview_traffic* traffic;
} purview_component_options;

/// An identity of a prefab other than the root: a component, or the first identity of a child.
typedef struct purview_prefab_node {
    size_t struct_size;
    /// The earlier identity whose object it is added to, or hung under. 0 is the root, and n is `nodes[n - 1]`.
    uint32_t on;
    purview_rule_set_id rule_set;
    const float* range_scale;  ///< Or NULL.
    purview_ids groups;
    const purview_vec3* offset;  ///< Of a child, from its parent. With NULL it follows until it is given a place.
    int32_t layer;               ///< Of a child, as are the next three.
    bool follows_parent, survives_parent, reveals_ancestors;
    bool is_child;
    purview_flag not_anchor;
    purview_flag unowned;            ///< Otherwise it has the root's owner.
    const purview_traffic* traffic;  ///< Or NULL.
} purview_prefab_node;

/// A tree that is described once, and spawned by one call.
typedef struct purview_prefab {
    size_t struct_size;
    const purview_prefab_node* const* nodes;
    size_t node_count;
    const float* range_scale;  ///< The root's, or NULL.
    purview_ids groups;        ///< The root's.
} purview_prefab;

/// An entry of a batch that was skipped.
typedef struct purview_bad_entry {
    size_t index;
    purview_status code;
} purview_bad_entry;

/// In ascending index.
typedef struct purview_bad_entries {
    const purview_bad_entry* items;
    size_t count;
} purview_bad_entries;

/// Makes an object whose first identity is `id`.
PURVIEW_API purview_status purview_spawn(purview_engine* engine, purview_identity_id id,
                                         const purview_spawn_options* options);
/// Appends the identity `id` to an object.
PURVIEW_API purview_status purview_spawn_component(purview_engine* engine, purview_identity_id id,
                                                   purview_identity_id object,
                                                   const purview_component_options* options);
/// Spawns a tree, whole or not at all. The root is `ids[0]`, with `options`, and each node takes the next id.
PURVIEW_API purview_status purview_spawn_prefab(purview_engine* engine, const purview_prefab* prefab,
                                                const purview_identity_id* ids, size_t count,
                                                const purview_spawn_options* options);
/// An object's first identity takes the object and all below it along, but for children with `survives_parent`. A later
/// one goes alone. The id may be spawned again at once, as a new identity.
PURVIEW_API purview_status purview_despawn(purview_engine* engine, purview_identity_id id);
/// The same, and gives the identities that went, in the order in which they exit.
PURVIEW_API purview_status purview_despawn_listing(purview_engine* engine, purview_identity_id id,
                                                   purview_ids** removed);
/// Moves one object. Its children stay where they are, unless they follow it.
PURVIEW_API purview_status purview_set_position(purview_engine* engine, purview_identity_id object,
                                                purview_vec3 position);
/// Moves `count` objects, on the workers. Positions are read where they lie: x, y and z as three consecutive floats,
/// every `stride` bytes. Objects at rest need no entry, and of two entries for one object the later wins.
///
/// A bad entry is skipped and the others apply; the status is that of the first bad one. `skipped` may be NULL. It
/// gets the bad entries, to be freed, or NULL if there is none.
PURVIEW_API purview_status purview_set_positions(purview_engine* engine, const purview_identity_id* objects,
                                                 size_t count, const void* positions, size_t stride,
                                                 purview_bad_entries** skipped);
/// Where the object looks, for PURVIEW_RULE_CONE: any vector but 0. NULL removes it. Children do not share it.
PURVIEW_API purview_status purview_set_facing(purview_engine* engine, purview_identity_id object,
                                              const purview_vec3* facing);
/// The same for `count` objects. Bad entries, repeats and `skipped` are as for `purview_set_positions`.
PURVIEW_API purview_status purview_set_facings(purview_engine* engine, const purview_identity_id* objects, size_t count,
                                               const purview_vec3* facings, purview_bad_entries** skipped);
/// From 0 to 31. A rule picks anchors by their layer, and a query picks objects.
PURVIEW_API purview_status purview_set_layer(purview_engine* engine, purview_identity_id object, int32_t layer);
/// The children that follow it or shared its space go along.
PURVIEW_API purview_status purview_set_space(purview_engine* engine, purview_identity_id object,
                                             purview_space_id space);
/// A player who sees no identity of the parent sees none of the child. A `parent` of NULL makes the object a root.
/// `options` replaces the last ones.
PURVIEW_API purview_status purview_set_parent(purview_engine* engine, purview_identity_id object,
                                              const purview_identity_id* parent, const purview_parent_options* options);

// ---- Shapes, which are relative to their object's position. Every edge counts as inside.

/// Later releases may add kinds.
typedef int32_t purview_volume_kind;
enum { PURVIEW_VOLUME_SPHERE = 0, PURVIEW_VOLUME_BOX = 1 };

typedef struct purview_volume {
    size_t struct_size;
    purview_volume_kind kind;
    purview_vec3 center;
    float radius;                 ///< Of a sphere. It must be above 0.
    purview_vec3 half_size;       ///< Of a box. It must be above 0 along each axis.
    purview_quaternion rotation;  ///< Of a box, about its own centre. It must be set.
} purview_volume;

/// Where an object can get to. It extends without end along the third axis.
typedef struct purview_reach_network {
    size_t struct_size;
    const purview_polygon* levels;  ///< One for each level, such as each kind of jump.
    size_t level_count;
    purview_plane plane;
} purview_reach_network;

/// Where something can stand on an object, in the plane of whichever network it is tested against. It may be as
/// thin as a line.
typedef struct purview_surface {
    purview_vec2 min, max;
} purview_surface;

/// Replaces the object's trigger volumes.
PURVIEW_API purview_status purview_set_volumes(purview_engine* engine, purview_identity_id object,
                                               const purview_volume* const* volumes, size_t count);
/// Replaces one of the object's reach networks. One without levels removes it.
PURVIEW_API purview_status purview_set_reach(purview_engine* engine, purview_identity_id object, purview_network_id id,
                                             const purview_reach_network* network);
/// NULL removes it, which leaves the object a point.
PURVIEW_API purview_status purview_set_surface(purview_engine* engine, purview_identity_id object,
                                               const purview_surface* surface);

// ---- Line of sight. An id of a mesh or an occluder that does not exist is a PURVIEW_INVALID_ARGUMENT.

/// Indices into a mesh's vertices, from 0. Its front is the side that `(b - a) x (c - a)` points to.
typedef struct purview_triangle {
    uint32_t a, b, c;
} purview_triangle;

/// A triangle blocks a segment that meets it, edges and corners included, and whose ends lie strictly on opposite
/// sides of its plane. That is decided exactly.
typedef struct purview_mesh {
    size_t struct_size;
    const purview_vec3* vertices;
    size_t vertex_count;
    const purview_triangle* triangles;
    size_t triangle_count;
} purview_mesh;

/// A mesh in a space: turned about its own origin, and then moved to `position`.
typedef struct purview_occluder {
    size_t struct_size;
    purview_mesh_id mesh;
    purview_space_id space;
    purview_vec3 position;
    int32_t layer;                       ///< From 0 to 31, for `ignored_occluders`.
    const purview_quaternion* rotation;  ///< NULL is none.
    purview_flag one_sided;  ///< A triangle blocks only an eye in front of it, so one sees out of brush and not in.
    purview_flag disabled;   ///< It blocks nothing, as an open door does.
} purview_occluder;

/// The occluders that `purview_is_clear` tests.
typedef struct purview_occluder_options {
    size_t struct_size;
    purview_space_id space;
    uint32_t ignored_occluders;  ///< Bit n leaves out the occluders on layer n.
} purview_occluder_options;

/// Defines triangles for occluders to place. PURVIEW_DUPLICATE_ID if the id is in use.
PURVIEW_API purview_status purview_add_mesh(purview_engine* engine, purview_mesh_id id, const purview_mesh* mesh);
/// PURVIEW_INVALID_ARGUMENT while an occluder uses it.
PURVIEW_API purview_status purview_remove_mesh(purview_engine* engine, purview_mesh_id id);
/// Makes an occluder, or moves it or switches it.
PURVIEW_API purview_status purview_set_occluder(purview_engine* engine, purview_occluder_id id,
                                                const purview_occluder* occluder);
PURVIEW_API purview_status purview_remove_occluder(purview_engine* engine, purview_occluder_id id);
/// Says that the game's own world has changed within a box. Each static `raycast` is asked again about the anchors
/// whose range reaches the box. `min` must not be above `max` on any axis.
PURVIEW_API purview_status purview_invalidate_sight(purview_engine* engine, purview_vec3 min, purview_vec3 max,
                                                    purview_space_id space);
/// Whether no occluder blocks the segment for an eye at `from`.
PURVIEW_API purview_status purview_is_clear(const purview_engine* engine, purview_vec3 from, purview_vec3 to,
                                            const purview_occluder_options* options, bool* clear);

// ---- Identities

typedef struct purview_list_options {
    size_t struct_size;
    /// Adds one entry for the object, which covers what is in and below it, now and later. A blacklist entry covers all
    /// of that, and a whitelist entry the object's parts. When removing, it clears every entry in the tree.
    bool tree;
} purview_list_options;

typedef struct purview_whitelist_options {
    size_t struct_size;
    bool tree;  ///< As in `purview_list_options`.
    /// The entry removes itself at the end of so many ticks, at least 1; with NULL it stays. Of two terms, the one that
    /// ends later stands. A plain entry and a tree entry each have their own.
    const uint32_t* ticks;
} purview_whitelist_options;

/// The owner sees the identity whatever the rules say, unless it is blacklisted or the parent is hidden. NULL makes
/// it unowned.
PURVIEW_API purview_status purview_set_owner(purview_engine* engine, purview_identity_id id,
                                             const purview_player_id* owner);
/// Sets the override, or clears it with PURVIEW_NO_RULE_SET.
PURVIEW_API purview_status purview_set_rule_set(purview_engine* engine, purview_identity_id id,
                                                purview_rule_set_id rule_set);
/// Whether its owner sees from here.
PURVIEW_API purview_status purview_set_anchor(purview_engine* engine, purview_identity_id id, bool anchor);
/// Multiplies the range of every distance, cone and sight rule for this identity, such as a tower, and for its parts
/// that have no scale of their own.
PURVIEW_API purview_status purview_set_identity_range_scale(purview_engine* engine, purview_identity_id id,
                                                            float scale);

/// Whoever has `id` needs `needs`, such as a rider's mount. The rule set of `needs` counts as passing while the lists,
/// the owner or the own rules of `id` show `id`. The two must differ, and the link ends with either.
PURVIEW_API purview_status purview_link(purview_engine* engine, purview_identity_id id, purview_identity_id needs,
                                        bool* changed);
PURVIEW_API purview_status purview_unlink(purview_engine* engine, purview_identity_id id, purview_identity_id needs,
                                          bool* changed);

/// The whitelist beats the blacklist, which beats the owner and the rules. `changed` says whether an entry was added or
/// removed. Blacklists hold any player id, present or not.
PURVIEW_API purview_status purview_whitelist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                             const purview_whitelist_options* options, bool* changed);
PURVIEW_API purview_status purview_unwhitelist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                               const purview_list_options* options, bool* changed);
PURVIEW_API purview_status purview_blacklist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                             const purview_list_options* options, bool* changed);
PURVIEW_API purview_status purview_unblacklist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                               const purview_list_options* options, bool* changed);

// ---- Updates: what to send of what stays seen. All sizes are the game's own figures, in bytes.

/// What one tick may send a player. Exits, and what enters for free, are never held back.
typedef struct purview_bandwidth {
    size_t struct_size;
    const uint32_t* bytes;        ///< For entries, exits and updates together. NULL is no limit.
    const uint32_t* entry_bytes;  ///< The most of them that entries may take. With NULL, they may take all.
    uint32_t exit_bytes;          ///< The size of one exit.
} purview_bandwidth;

/// An identity to send again.
typedef struct purview_update {
    purview_identity_id id;
    uint64_t since;  ///< The tick, from 1, on which the player last got it. Send what has changed after that tick.
} purview_update;

/// In ascending id.
typedef struct purview_updates {
    const purview_update* items;
    size_t count;
} purview_updates;

/// NULL gives it the default.
PURVIEW_API purview_status purview_set_traffic(purview_engine* engine, purview_identity_id id,
                                               const purview_traffic* traffic);
/// NULL lifts the limits. On a tick on which nothing else enters, one entry or update goes out even if it is too large.
PURVIEW_API purview_status purview_set_bandwidth(purview_engine* engine, purview_player_id player,
                                                 const purview_bandwidth* bandwidth);
/// Multiplies the identity's weight for one player, by at least 1, until the identity exits. `seen` may be NULL. It
/// says whether the player sees the identity; if not, nothing is kept.
PURVIEW_API purview_status purview_set_focus(purview_engine* engine, purview_player_id player, purview_identity_id id,
                                             uint32_t focus, bool* seen);
/// Everyone who sees one of these both before and after the next tick gets it in a report's `updates`, once it is due
/// and fits. Moving does not mark. Unknown ids and `skipped` are as for `purview_set_positions`.
PURVIEW_API purview_status purview_mark_changed(purview_engine* engine, const purview_identity_id* ids, size_t count,
                                                purview_bad_entries** skipped);
/// Takes back the updates of a packet that was lost, so that they come again with a `since` that is no later. Those
/// that the player no longer sees are passed over.
PURVIEW_API purview_status purview_resend(purview_engine* engine, purview_player_id player,
                                          const purview_update* updates, size_t count);

// ---- Names, for explanations, traces and the viewer. A name is UTF-8 without control characters.

/// NULL or an empty name removes it.
PURVIEW_API purview_status purview_name_identity(purview_engine* engine, purview_identity_id id, const char* name);
PURVIEW_API purview_status purview_name_player(purview_engine* engine, purview_player_id player, const char* name);
PURVIEW_API purview_status purview_name_rule_set(purview_engine* engine, purview_rule_set_id id, const char* name);
/// Empty if it has none.
PURVIEW_API purview_status purview_name_of_identity(const purview_engine* engine, purview_identity_id id,
                                                    purview_text** name);
PURVIEW_API purview_status purview_name_of_player(const purview_engine* engine, purview_player_id player,
                                                  purview_text** name);
PURVIEW_API purview_status purview_name_of_rule_set(const purview_engine* engine, purview_rule_set_id id,
                                                    purview_text** name);

// ---- Snapshots and hand-offs, which may be made between any two calls

/// The function of a rule set's `nth` custom rule, counted from 0 in the order in which they are written.
typedef struct purview_given_rule {
    purview_rule_set_id rule_set;
    uint32_t nth;
    purview_predicate passes;
    void* context;
} purview_given_rule;

/// The same for the `nth` of its sight rules that had a raycast.
typedef struct purview_given_raycast {
    purview_rule_set_id rule_set;
    uint32_t nth;
    purview_raycast raycast;
    void* context;
    purview_flag is_static;
} purview_given_raycast;

/// What a snapshot cannot hold.
typedef struct purview_load_options {
    size_t struct_size;
    const purview_given_rule* custom_rules;  ///< One that is missing refuses the snapshot, and spare ones are ignored.
    size_t custom_rule_count;
    const purview_given_raycast* raycasts;
    size_t raycast_count;
} purview_load_options;

/// All that decides later deltas: the world, the views, and what players have yet to be told. Not the config.
PURVIEW_API purview_status purview_save(const purview_engine* engine, purview_bytes** snapshot);
/// The same into a file. It is on the disk, whole, before it replaces an earlier snapshot, and it replaces nothing
/// else.
PURVIEW_API purview_status purview_save_file(const purview_engine* engine, const char* path);
/// Replaces all that a snapshot holds, so that the next reports are those that the saved engine would have given. Bytes
/// that are cut off, damaged or of a later release are a PURVIEW_INVALID_ARGUMENT that says so.
PURVIEW_API purview_status purview_load(purview_engine* engine, const void* data, size_t size,
                                        const purview_load_options* options);
PURVIEW_API purview_status purview_load_file(purview_engine* engine, const char* path,
                                             const purview_load_options* options);
/// An object and all below it, with their settings, lists, groups, shapes, names and links.
PURVIEW_API purview_status purview_export_tree(const purview_engine* engine, purview_identity_id object,
                                               purview_bytes** exported);
/// Spawns that tree, whole or not at all, and gives its identities, parents first. Its parent, owners and rule sets
/// must exist here, under the same ids. A whitelist entry or a link whose other end does not is left out.
PURVIEW_API purview_status purview_import_tree(purview_engine* engine, const void* data, size_t size,
                                               purview_ids** spawned);
/// A player's view, with its tiers, linger, backlog, updates and untold despawns. Also its settings, viewpoints,
/// groups, name and list entries.
PURVIEW_API purview_status purview_export_player(const purview_engine* engine, purview_player_id player,
                                                 purview_bytes** exported);
/// Gives `player` that view and those settings, and adds the rest to what it has. It is added first if need be. What it
/// saw and does not exist here exits as despawned.
PURVIEW_API purview_status purview_import_player(purview_engine* engine, purview_player_id player, const void* data,
                                                 size_t size);

// ---- Recording

/// Gets a trace in pieces of whole lines, and must not call the engine. Returning false stops the recording.
typedef bool (*purview_sink)(void* context, const char* text, size_t size);

/// Where a trace goes. Set `path` or `sink`.
typedef struct purview_trace_output {
    size_t struct_size;
    const char* path;  ///< As `record_to`. The library does not compress, so it refuses a name that ends in ".zst".
    purview_sink sink;
    void* context;  ///< It must live until the trace is ended or replaced, or the engine destroyed.
} purview_trace_output;

/// Starts a trace with a snapshot, so that it replays alone. It takes the place of one that is being written.
PURVIEW_API purview_status purview_start_recording(purview_engine* engine, const purview_trace_output* output);
/// Ends the trace, if there is one. PURVIEW_IO_ERROR if it had stopped, or its end could not be written.
PURVIEW_API purview_status purview_stop_recording(purview_engine* engine);
/// Keeps a trace of at least the last so many ticks in memory, and at most twice as many. 0 frees it.
PURVIEW_API purview_status purview_set_ring(purview_engine* engine, uint32_t ticks);
/// Writes the ring out as a trace that replays alone. It works even once the engine refuses all other work.
PURVIEW_API purview_status purview_write_ring(const purview_engine* engine, const purview_trace_output* output);

// ---- Deltas

typedef struct purview_tier_change {
    purview_identity_id id;
    uint32_t tier;
} purview_tier_change;

/// The net change to one player's view. Apply `exited` first: a reused id can be in both.
typedef struct purview_delta {
    purview_player_id player;
    /// The despawned first, then those that went out of sight. Children come before their parents.
    purview_ids exited;
    size_t despawned_count;  ///< How many of `exited`, from the front, were despawned.
    purview_ids entered;     ///< Parents come before their children, and an object's components stand together.
    /// For each identity that enters under a rule set with tiers, and each whose tier changed; ordered as `entered`
    /// is. A delta may have nothing but these.
    const purview_tier_change* tiers;
    size_t tier_count;
    /// With the report option `objects`: the objects whose first seen identity entered, and whose last one exited.
    /// Each is named by its first identity, seen or not.
    purview_ids appeared, vanished;
} purview_delta;

/// An object that hangs elsewhere for a player. Both are named by their first identities.
typedef struct purview_parent_change {
    purview_identity_id object;
    purview_identity_id parent;  ///< 0 without `has_parent`.
    /// False for a root, for one whose parent the player does not have after this delta, and for a despawned one.
    bool has_parent;
} purview_parent_change;

/// In ascending `object`.
typedef struct purview_parent_changes {
    const purview_parent_change* items;
    size_t count;
} purview_parent_changes;

/// It lies in the engine, ids and all: read it in place and do not free it. A refused call gives an empty one.
typedef struct purview_report {
    size_t struct_size;
    const purview_delta* deltas;  ///< Of the players whose view changed, in ascending player id.
    size_t delta_count;
    /// With the report option `waking`: the living identities that have an observer and had none at the last
    /// report, and the reverse. Both ascend.
    purview_ids woke, slept;
    /// One list for each of `deltas`. With the report option `parents`, it has the objects that the player had before
    /// that delta, and that hang elsewhere for it now. Detach them, apply `exited` and `entered`, and then attach those
    /// that are left. A delta may have nothing but these.
    const purview_parent_changes* reparented;
    /// One list for each of `deltas`. Only a tick fills any, and a delta may have nothing but these.
    const purview_updates* updates;
} purview_report;

/// Evaluates everything. The report is valid until the next tick, whatever else is called while reading it.
PURVIEW_API purview_status purview_tick(purview_engine* engine, const purview_report** report);
/// Evaluates at once the trees that `ids` belong to, from their roots, and the trees that their identities need by a
/// link. It does so for one player or with NULL for all, and delivers those players' outstanding despawns and changes
/// of parent. It knows no budget and counts no time, and the next tick repeats none of it. One unknown id refuses the
/// call. The report is valid until the next evaluation.
PURVIEW_API purview_status purview_evaluate(purview_engine* engine, const purview_identity_id* ids, size_t count,
                                            const purview_player_id* player, const purview_report** report);
/// The same for one player's whole view, such as after a teleport.
PURVIEW_API purview_status purview_evaluate_player(purview_engine* engine, purview_player_id player,
                                                   const purview_report** report);

// ---- Who sees what: as of the last report, less what has been despawned since

/// What the player sees: all of it if `tier` is NULL, or else one tier. Writes the lowest ids, ascending and at most
/// `capacity`, and sets `count` to how many there are in all.
PURVIEW_API purview_status purview_visible(const purview_engine* engine, purview_player_id player, const uint32_t* tier,
                                           purview_identity_id* ids, size_t capacity, size_t* count);
/// The players who see it, written in the same way.
PURVIEW_API purview_status purview_observers(const purview_engine* engine, purview_identity_id id,
                                             purview_player_id* players, size_t capacity, size_t* count);
/// False if either is unknown, and inside a custom rule.
PURVIEW_API purview_status purview_sees(const purview_engine* engine, purview_player_id player, purview_identity_id id,
                                        bool* sees);
/// -1 unless `purview_sees` gives true.
PURVIEW_API purview_status purview_tier_of(const purview_engine* engine, purview_player_id player,
                                           purview_identity_id id, int32_t* tier);

/// The line of the decision that applies. Later releases may add reasons.
typedef int32_t purview_reason;
enum {
    PURVIEW_REASON_PAUSED = 0,
    PURVIEW_REASON_PARENT_HIDDEN = 1,
    PURVIEW_REASON_WHITELIST = 2,  ///< Also for a rider below it.
    PURVIEW_REASON_BLACKLIST = 3,
    PURVIEW_REASON_NO_RULE_SET = 4,
    PURVIEW_REASON_OWNER = 5,
    PURVIEW_REASON_RULE_PASSED = 6,
    PURVIEW_REASON_RULES_FAILED = 7,
    PURVIEW_REASON_LINGERING = 8,
    PURVIEW_REASON_OVER_BUDGET = 9,  ///< It would be seen, but the last tick held it back.
    PURVIEW_REASON_LINKED = 10,      ///< The rules fail, but an identity that is linked to it qualifies.
    PURVIEW_REASON_OVER_CAP = 11     ///< Its object counts towards a cap, and no tick has let it in.
};

/// An anchor, and how far it is from an identity.
typedef struct purview_nearest_anchor {
    size_t struct_size;
    /// Whose it is: another player's, if one lends it. A team's own anchor counts as the asking player's.
    purview_player_id player;
    const purview_identity_id* identity;  ///< One of these two is NULL.
    const purview_viewpoint_id* viewpoint;
    float distance;
} purview_nearest_anchor;

/// Why an update has not been sent. Later releases may add causes.
typedef int32_t purview_update_wait;
enum {
    PURVIEW_WAIT_NONE = 0,       ///< There is none to send.
    PURVIEW_WAIT_NEXT_TICK = 1,  ///< It was marked or resent after the last tick.
    PURVIEW_WAIT_INTERVAL = 2,   ///< On the last tick, its tier's interval had not passed.
    PURVIEW_WAIT_BANDWIDTH = 3   ///< It was due, and others took the player's bytes.
};

/// How fresh a player's copy of an identity is.
typedef struct purview_update_state {
    size_t struct_size;
    purview_update_wait wait;
    uint64_t sent;          ///< The tick on which it entered or was last updated.
    uint64_t pending_from;  ///< The first tick on which the update competes. 0 if there is none.
    uint64_t weight;        ///< The identity's weight, times its tier's, times `focus`.
    uint32_t interval;      ///< Its tier's.
    uint32_t focus;
} purview_update_state;

/// The segment from a sight rule's first eye to its first target, and what is in its way.
typedef struct purview_blocked_ray {
    purview_vec3 from, to;
    purview_occluder_id occluder;  ///< Of several, the lowest id.
} purview_blocked_ray;

typedef struct purview_explanation {
    size_t struct_size;
    bool sees;      ///< What an evaluation would decide now, except that it is false when over budget.
    bool was_seen;  ///< What the player was last told.
    purview_reason reason;
    purview_rule_set_id rule_set;              ///< The one that applies.
    const purview_identity_id* rule_set_from;  ///< Whose override that is. NULL for the default.
    /// These two are for the distance rule that passes by the most or fails by the least. Without one, the anchor is
    /// the nearest along all axes. NULL if the player has no anchor in the identity's space on that rule's layers.
    const purview_nearest_anchor* nearest_anchor;
    const float* range;    ///< With the dead zone if `was_seen`, and with both range scales. NULL without that rule.
    const char* sentence;  ///< The other fields in plain English. Its wording may change.
    const purview_update_state* update;  ///< NULL unless `was_seen`, and until the engine uses updates.
    /// For the first sight rule of the set that has the identity in range and fails for its occluders, or NULL.
    const purview_blocked_ray* blocked;
} purview_explanation;

/// Decides one pair from the world as it is now, and changes nothing.
PURVIEW_API purview_status purview_explain(const purview_engine* engine, purview_player_id player,
                                           purview_identity_id id, purview_explanation** explanation);
/// Such as "parent_hidden", or "unknown" for a value that is no reason. The text is static.
PURVIEW_API const char* purview_reason_name(purview_reason reason);

// ---- What is where, by current positions. Each object is named by its first identity, in ascending id.

/// The objects that a query looks among.
typedef struct purview_query_options {
    size_t struct_size;
    purview_space_id space;
    uint32_t ignored_layers;  ///< Bit n leaves out the objects on layer n.
} purview_query_options;

/// What a camera shows, from the world as it is now. Without anchors, it is as the last tick left it.
typedef struct purview_camera_frame {
    size_t struct_size;
    purview_vec2 center;     ///< The mean of the anchors, in the camera's plane.
    float zoom;              ///< The one to draw with. It starts at 1, and only a tick moves it.
    float target_zoom;       ///< The greatest, up to 1, that shows every anchor.
    purview_vec2 half_size;  ///< Half of the rectangle that the rule tests, which is at the lesser of the two zooms.
    purview_space_id space;  ///< The one that holds most of the anchors, and of equals the lowest.
    size_t anchors;          ///< How many it frames. With none it shows nothing.
} purview_camera_frame;

/// The objects whose position is within `radius`. The edge counts.
PURVIEW_API purview_status purview_within_sphere(const purview_engine* engine, purview_vec3 center, float radius,
                                                 const purview_query_options* options, purview_ids** found);
/// The objects whose position is in the box. `min` must not be above `max` on any axis.
PURVIEW_API purview_status purview_within_box(const purview_engine* engine, purview_vec3 min, purview_vec3 max,
                                              const purview_query_options* options, purview_ids** found);
/// At most `count`, the nearest first, and of equals the lowest id.
PURVIEW_API purview_status purview_nearest(const purview_engine* engine, purview_vec3 point, size_t count,
                                           const purview_query_options* options, purview_ids** found);
/// The other objects in its space whose surface overlaps that polygon, which must exist.
PURVIEW_API purview_status purview_reach(const purview_engine* engine, purview_identity_id object,
                                         purview_network_id network, uint32_t level, purview_ids** found);
/// The group must have a camera.
PURVIEW_API purview_status purview_camera_frame_of(const purview_engine* engine, purview_group_id group,
                                                   purview_camera_frame** frame);

// ---- What was set, whether or not a tick has seen it. Lists of ids ascend, unless they say otherwise.

typedef struct purview_identity_info {
    size_t struct_size;
    purview_identity_id object;  ///< The object's first identity.
    purview_vec3 position;
    int32_t layer;
    purview_space_id space;
    const purview_player_id* owner;          ///< Or NULL.
    const purview_identity_id* parent;       ///< The first identity of the parent object, or NULL.
    purview_rule_set_id rule_set;            ///< Its own override.
    purview_rule_set_id effective_rule_set;  ///< Its own, an inherited one or the default.
    float range_scale;
    bool anchor;
    bool follows_parent, survives_parent, reveals_ancestors;
    purview_ids groups;
    const purview_vec3* facing;  ///< The object's, as it was given, or NULL.
    purview_traffic traffic;
} purview_identity_info;

typedef struct purview_player_info {
    size_t struct_size;
    bool paused;
    float range_scale;
    const uint32_t* budget;  ///< Or NULL.
    purview_ids groups;
    purview_ids viewpoint_ids;
    const purview_viewpoint* const* viewpoints;  ///< One for each of `viewpoint_ids`.
    const purview_bandwidth* bandwidth;          ///< Never NULL.
} purview_player_info;

typedef struct purview_group_info {
    size_t struct_size;
    bool shares_vision;
    purview_ids players;
    purview_ids watchers;  ///< Those of `players` who only watch.
    purview_ids identities;
    const purview_camera* camera;  ///< Or NULL.
    purview_ids anchors;           ///< Those of `identities` that joined with `gives_sight`.
} purview_group_info;

typedef struct purview_shape_info {
    size_t struct_size;
    const purview_volume* const* volumes;
    size_t volume_count;
    purview_ids network_ids;
    const purview_reach_network* const* networks;  ///< One for each of `network_ids`.
    const purview_surface* surface;                ///< Or NULL.
} purview_shape_info;

PURVIEW_API purview_status purview_has_player(const purview_engine* engine, purview_player_id player, bool* exists);
PURVIEW_API purview_status purview_has_identity(const purview_engine* engine, purview_identity_id id, bool* exists);
PURVIEW_API purview_status purview_players(const purview_engine* engine, purview_ids** players);
PURVIEW_API purview_status purview_identities(const purview_engine* engine, purview_ids** ids);
PURVIEW_API purview_status purview_describe_identity(const purview_engine* engine, purview_identity_id id,
                                                     purview_identity_info** info);
PURVIEW_API purview_status purview_describe_player(const purview_engine* engine, purview_player_id player,
                                                   purview_player_info** info);
/// A group that was never used is empty, not unknown.
PURVIEW_API purview_status purview_describe_group(const purview_engine* engine, purview_group_id group,
                                                  purview_group_info** info);
PURVIEW_API purview_status purview_shapes_of(const purview_engine* engine, purview_identity_id object,
                                             purview_shape_info** info);
PURVIEW_API purview_status purview_describe_occluder(const purview_engine* engine, purview_occluder_id id,
                                                     purview_occluder** occluder);
PURVIEW_API purview_status purview_get_mesh(const purview_engine* engine, purview_mesh_id id, purview_mesh** mesh);
PURVIEW_API purview_status purview_meshes(const purview_engine* engine, purview_ids** ids);
PURVIEW_API purview_status purview_occluders(const purview_engine* engine, purview_ids** ids);
/// Its own entries, timed ones too, and on an object's first identity the object's tree entries. The players that
/// `reveals_ancestors` lets in are not among them.
PURVIEW_API purview_status purview_whitelist_of(const purview_engine* engine, purview_identity_id id,
                                                purview_ids** players);
PURVIEW_API purview_status purview_blacklist_of(const purview_engine* engine, purview_identity_id id,
                                                purview_ids** players);
/// The identities that it needs.
PURVIEW_API purview_status purview_links_of(const purview_engine* engine, purview_identity_id id, purview_ids** ids);
/// All of the object's identities, in order of attachment.
PURVIEW_API purview_status purview_components_of(const purview_engine* engine, purview_identity_id object,
                                                 purview_ids** ids);
/// The first identity of each object directly below.
PURVIEW_API purview_status purview_children_of(const purview_engine* engine, purview_identity_id object,
                                               purview_ids** ids);
PURVIEW_API purview_status purview_owned_by(const purview_engine* engine, purview_player_id player, purview_ids** ids);
PURVIEW_API purview_status purview_get_rule_set(const purview_engine* engine, purview_rule_set_id id,
                                                purview_rule_set** rule_set);
PURVIEW_API purview_status purview_rule_sets(const purview_engine* engine, purview_ids** ids);
PURVIEW_API purview_status purview_get_default_rule_set(const purview_engine* engine, purview_rule_set_id* id);
/// As it was given, so 0 stays 0; `purview_get_stats` has the values in force.
PURVIEW_API purview_status purview_get_config(const purview_engine* engine, purview_config** config);
PURVIEW_API purview_status purview_get_report_options(const purview_engine* engine, purview_report_options** options);

// ---- Diagnostics

/// The spatial index of one rule set that has distance, shapes or tiers, over all spaces. Identities with a range
/// scale have one for each power of two.
typedef struct purview_index_stats {
    size_t struct_size;
    purview_rule_set_id rule_set;   ///< PURVIEW_NO_RULE_SET for the identities that inherit the default.
    purview_broadphase broadphase;  ///< The one in use: never automatic.
    float cell_size;                ///< The size in force.
    float range;                    ///< The greatest `distance + dead_zone` among its rules, times that power of two.
    size_t cells;                   ///< Occupied ones.
} purview_index_stats;

/// The work that a player or a rule set makes.
typedef struct purview_cost {
    uint64_t id;          ///< The player, or the rule set that applies, which may be PURVIEW_NO_RULE_SET.
    uint64_t candidates;  ///< Pairs of a player and an object near enough to be tested when that player is woken.
    uint64_t events;      ///< The last tick's entries, changes of tier and exits.
} purview_cost;

/// Parts of the statistics that take a walk over every view, and so are off until asked for.
typedef struct purview_stats_options {
    size_t struct_size;
    size_t costliest;  ///< How many players to list, and how many rule sets.
} purview_stats_options;

/// What the last tick did, and what it cost in wall-clock time.
typedef struct purview_stats {
    size_t struct_size;
    uint64_t ticks;                 ///< So far.
    double positions_milliseconds;  ///< The `purview_set_positions` calls since the tick before.
    double relocate_milliseconds;   ///< Moving identities between cells, and waking the players near a change.
    double resolve_milliseconds;    ///< Working out each woken player's view and delta.
    double publish_milliseconds;    ///< Ordering the deltas, and updating the indexes from identities to players.
    double serial_milliseconds;     ///< The part of those four that more cores cannot shorten.
    uint64_t players_woken;         ///< Those whose view was looked at.
    uint64_t relocated;             ///< Identities that were given a new place in the index.
    uint64_t candidates;            ///< Distances measured between an anchor and an identity.
    uint64_t entered, exited;       ///< Events, summed over the players.
    // The rest describes the engine as it is now.
    uint64_t identities, players;
    uint64_t memory_bytes;   ///< Heap memory held, spare capacity included.
    uint32_t threads;        ///< How many a tick may use now.
    const char* cpu_target;  ///< The instruction set that the kernels run on, such as "AVX2".
    const purview_index_stats* const* indexes;
    size_t index_count;
    /// An object and its parts are decided as one. An exception is a player for whom they differ, such as by a list
    /// entry on one component. These count how often one has begun and ended so far.
    uint64_t exceptions_begun, exceptions_ended;
    const char* thread_shortage;  ///< Why `threads` is below what was asked for. Empty if it is not.
    /// All evaluations so far that were not refused.
    uint64_t evaluations, evaluation_entered, evaluation_exited;
    double evaluation_milliseconds;
    /// Objects that wait for a budget, summed over the players; the players who have any; and the most that one has.
    uint64_t backlog, players_with_backlog, longest_backlog;
    /// By the sum of their two counts, the greatest first.
    const purview_cost* costliest_players;
    size_t costliest_player_count;
    const purview_cost* costliest_rule_sets;
    size_t costliest_rule_set_count;
    uint64_t updates;      ///< The last tick's, summed over the players.
    uint64_t sight_tests;  ///< Pairs of an anchor and an object whose sight the last tick had to test or ask about.
} purview_stats;

PURVIEW_API purview_status purview_get_stats(const purview_engine* engine, purview_stats** stats);
PURVIEW_API purview_status purview_get_stats_with(const purview_engine* engine, const purview_stats_options* options,
                                                  purview_stats** stats);
/// PURVIEW_IO_ERROR, with the cause as the message, once a recording or the ring has stopped. The engine goes on
/// without it.
PURVIEW_API purview_status purview_recording_status(const purview_engine* engine);
/// Checks the engine's structures against each other. It is slow, and meant for tests and bug reports.
PURVIEW_API purview_status purview_validate(const purview_engine* engine);

// ---- Polygon tools. They need no engine, and any thread may call them.

/// Whether the engine takes this polygon; the message names the corners at fault. Collinear corners will do, as will
/// one that repeats the one before it. It needs three distinct corners, an area, and an outline that does not cross,
/// touch or double back on itself. Each tool refuses a polygon that this refuses, and a result that it would.
PURVIEW_API purview_status purview_polygon_check(purview_polygon polygon);

typedef int32_t purview_flip;
enum { PURVIEW_FLIP_LEFT_RIGHT = 0, PURVIEW_FLIP_UP_DOWN = 1 };

/// Moves it.
PURVIEW_API purview_status purview_polygon_offset(purview_polygon polygon, purview_vec2 by, purview_polygon** result);
/// Stretches it along each axis, away from `pivot`. A negative factor also mirrors it.
PURVIEW_API purview_status purview_polygon_scale(purview_polygon polygon, purview_vec2 factors, purview_vec2 pivot,
                                                 purview_polygon** result);
/// Reflects it in the line through `pivot`. The corners keep their order, so the winding changes.
PURVIEW_API purview_status purview_polygon_mirror(purview_polygon polygon, purview_flip flip, purview_vec2 pivot,
                                                  purview_polygon** result);
/// The same corners, the last first.
PURVIEW_API purview_status purview_polygon_reverse(purview_polygon polygon, purview_polygon** result);
/// The outline that runs along one curve, on along the other, and back to the start. The curves need not be polygons.
PURVIEW_API purview_status purview_polygon_join(purview_polygon first, purview_polygon second,
                                                purview_polygon** result);
/// The area that is in either; they must overlap, or share some length of edge. This and the next give a
/// counterclockwise outline, and refuse an area that is in several parts, has a hole, or narrows to a point.
PURVIEW_API purview_status purview_polygon_merge(purview_polygon first, purview_polygon second,
                                                 purview_polygon** result);
/// Moves every edge outwards by `distance`, or inwards if that is negative. Corners stay sharp, but one that would
/// move more than twice as far is cut off square.
PURVIEW_API purview_status purview_polygon_grow(purview_polygon polygon, float distance, purview_polygon** result);

// ---- Reach networks from the physics of a jump. Up is +y; where z is up, set their `plane` to PURVIEW_PLANE_XZ.

/// A flight without drag, in world units and seconds.
typedef struct purview_jump {
    size_t struct_size;
    float run_speed;    ///< Along the ground. It must be above 0.
    float jump_speed;   ///< Upwards, at take-off. 0 runs off an edge.
    float gravity;      ///< Downwards. It must be above 0.
    float max_drop;     ///< How far below the take-off the flight may end. This and `jump_speed` cannot both be 0.
    uint32_t segments;  ///< The edges in each of the rise, the fall and the drop. It must be from 1 to 255, such as 8.
} purview_jump;

typedef struct purview_sensors {
    size_t struct_size;
    const purview_reach_network* left;
    const purview_reach_network* right;
} purview_sensors;

/// The path of a jump to the right from the origin. It is a curve, not a polygon, and its points are on the parabola.
PURVIEW_API purview_status purview_jump_curve(const purview_jump* jump, purview_polygon** curve);
/// Where one can land from anywhere on a platform, with a level for each jump. It knows nothing of walls and ceilings.
PURVIEW_API purview_status purview_platform_network(purview_surface platform, const purview_jump* const* jumps,
                                                    size_t count, purview_reach_network** network);
/// Where one can land from the origin, no lower than it, with a level for each jump. Each `jump_speed` must be above 0.
PURVIEW_API purview_status purview_jump_sensors(const purview_jump* const* jumps, size_t count,
                                                purview_sensors** sensors);

#ifdef __cplusplus
}
#endif

#endif  // PURVIEW_PURVIEW_H
