// scripts/csharp_declarations.py writes this file from purview.h.
using System;

// Native code writes what C# only reads.
#pragma warning disable CS0649

namespace Purview.Interop
{
    internal unsafe struct purview_ids
    {
        public ulong* items;
        public nuint count;
    }

    internal unsafe struct purview_bytes
    {
        public byte* items;
        public nuint count;
    }

    internal unsafe struct purview_text
    {
        public byte* text;
    }

    internal unsafe struct purview_polygon
    {
        public Vec2* corners;
        public nuint count;
    }

    internal unsafe struct purview_config
    {
        public nuint struct_size;
        public uint threads;
        public Broadphase broadphase;
        public float cell_size;
        public byte* record_to;
        public nuint memory_cap;
        public IntPtr allocate;
        public IntPtr deallocate;
        public void* allocator_context;
        public IntPtr parallel_for;
        public void* jobs_context;
        public IntPtr begin_phase;
        public IntPtr end_phase;
        public void* hooks_context;
    }

    internal struct purview_report_options
    {
        public nuint struct_size;
        public byte objects;
        public byte waking;
        public nuint parents;
    }

    internal unsafe struct purview_raycast_batch
    {
        public nuint struct_size;
        public ulong space;
        public ulong* anchor;
        public ulong player;
        public ulong viewpoint;
        public Vec3 from;
        public uint ignored_occluders;
        public Vec3* eyes;
        public nuint eye_count;
        public Vec3* targets;
        public nuint target_count;
        public nuint count;
        public ulong* ids;
        public Vec3* positions;
        public byte* clear;
    }

    internal unsafe struct purview_rule
    {
        public nuint struct_size;
        public RuleKind kind;
        public float distance;
        public float dead_zone;
        public uint ignored_layers;
        public Axes axes;
        public uint level;
        public ulong group;
        public purview_rule** rules;
        public nuint rule_count;
        public IntPtr passes;
        public void* context;
        public uint complexity;
        public nuint own_anchors;
        public nuint unscaled;
        public float half_angle;
        public float angle_dead_zone;
        public Vec3* eyes;
        public nuint eye_count;
        public Vec3* targets;
        public nuint target_count;
        public IntPtr raycast;
        public uint ignored_occluders;
        public uint is_static;
    }

    internal unsafe struct purview_rule_set
    {
        public nuint struct_size;
        public purview_rule** rules;
        public nuint rule_count;
        public Tier* tiers;
        public nuint tier_count;
        public uint linger;
        public byte not_inherited;
        public nuint own_tiers;
        public nuint scale_tiers;
        public Cap* cap;
        public Pace* pace;
        public nuint pace_count;
    }

    internal struct purview_add_player_options
    {
        public nuint struct_size;
        public byte paused;
        public purview_ids seen;
    }

    internal struct purview_remove_player_options
    {
        public nuint struct_size;
        public byte despawn_owned;
        public nuint forget;
    }

    internal unsafe struct purview_viewpoint
    {
        public nuint struct_size;
        public Vec3 position;
        public int layer;
        public ulong space;
        public nuint lends;
        public Vec3* facing;
    }

    internal struct purview_join_options
    {
        public nuint struct_size;
        public byte watches;
    }

    internal struct purview_identity_join_options
    {
        public nuint struct_size;
        public byte gives_sight;
    }

    internal struct purview_camera
    {
        public nuint struct_size;
        public Vec2 viewport;
        public ShapePlane plane;
        public float padding;
        public float smoothing;
    }

    internal struct purview_traffic
    {
        public uint weight;
        public uint update_bytes;
        public uint spawn_bytes;
        public uint rank;
    }

    internal struct purview_parent_options
    {
        public nuint struct_size;
        public byte follows_parent;
        public byte survives_parent;
        public byte reveals_ancestors;
    }

    internal unsafe struct purview_spawn_options
    {
        public nuint struct_size;
        public Vec3 position;
        public int layer;
        public ulong space;
        public ulong* owner;
        public ulong* parent;
        public purview_ids whitelist;
        public purview_ids blacklist;
        public uint rule_set;
        public byte not_anchor;
        public byte follows_parent;
        public byte survives_parent;
        public byte reveals_ancestors;
        public nuint has_position;
        public nuint has_space;
        public purview_traffic* traffic;
    }

    internal unsafe struct purview_component_options
    {
        public nuint struct_size;
        public ulong* owner;
        public purview_ids whitelist;
        public purview_ids blacklist;
        public uint rule_set;
        public byte not_anchor;
        public purview_traffic* traffic;
    }

    internal unsafe struct purview_prefab_node
    {
        public nuint struct_size;
        public uint on;
        public uint rule_set;
        public float* range_scale;
        public purview_ids groups;
        public Vec3* offset;
        public int layer;
        public byte follows_parent, survives_parent, reveals_ancestors;
        public byte is_child;
        public nuint not_anchor;
        public nuint unowned;
        public purview_traffic* traffic;
    }

    internal unsafe struct purview_prefab
    {
        public nuint struct_size;
        public purview_prefab_node** nodes;
        public nuint node_count;
        public float* range_scale;
        public purview_ids groups;
    }

    internal struct purview_bad_entry
    {
        public nuint index;
        public StatusCode code;
    }

    internal unsafe struct purview_bad_entries
    {
        public purview_bad_entry* items;
        public nuint count;
    }

    internal struct purview_volume
    {
        public nuint struct_size;
        public VolumeKind kind;
        public Vec3 center;
        public float radius;
        public Vec3 half_size;
        public Quat rotation;
    }

    internal unsafe struct purview_reach_network
    {
        public nuint struct_size;
        public purview_polygon* levels;
        public nuint level_count;
        public ShapePlane plane;
    }

    internal struct purview_triangle
    {
        public uint a, b, c;
    }

    internal unsafe struct purview_mesh
    {
        public nuint struct_size;
        public Vec3* vertices;
        public nuint vertex_count;
        public purview_triangle* triangles;
        public nuint triangle_count;
    }

    internal unsafe struct purview_occluder
    {
        public nuint struct_size;
        public ulong mesh;
        public ulong space;
        public Vec3 position;
        public int layer;
        public Quat* rotation;
        public nuint one_sided;
        public nuint disabled;
    }

    internal struct purview_occluder_options
    {
        public nuint struct_size;
        public ulong space;
        public uint ignored_occluders;
    }

    internal struct purview_list_options
    {
        public nuint struct_size;
        public byte tree;
    }

    internal unsafe struct purview_whitelist_options
    {
        public nuint struct_size;
        public byte tree;
        public uint* ticks;
    }

    internal unsafe struct purview_bandwidth
    {
        public nuint struct_size;
        public uint* bytes;
        public uint* entry_bytes;
        public uint exit_bytes;
    }

    internal unsafe struct purview_updates
    {
        public IdentityUpdate* items;
        public nuint count;
    }

    internal unsafe struct purview_given_rule
    {
        public uint rule_set;
        public uint nth;
        public IntPtr passes;
        public void* context;
    }

    internal unsafe struct purview_given_raycast
    {
        public uint rule_set;
        public uint nth;
        public IntPtr raycast;
        public void* context;
        public nuint is_static;
    }

    internal unsafe struct purview_load_options
    {
        public nuint struct_size;
        public purview_given_rule* custom_rules;
        public nuint custom_rule_count;
        public purview_given_raycast* raycasts;
        public nuint raycast_count;
    }

    internal unsafe struct purview_trace_output
    {
        public nuint struct_size;
        public byte* path;
        public IntPtr sink;
        public void* context;
    }

    internal unsafe struct purview_delta
    {
        public ulong player;
        public purview_ids exited;
        public nuint despawned_count;
        public purview_ids entered;
        public TierChange* tiers;
        public nuint tier_count;
        public purview_ids appeared, vanished;
    }

    internal struct purview_parent_change
    {
        public ulong @object;
        public ulong parent;
        public byte has_parent;
    }

    internal unsafe struct purview_parent_changes
    {
        public purview_parent_change* items;
        public nuint count;
    }

    internal unsafe struct purview_report
    {
        public nuint struct_size;
        public purview_delta* deltas;
        public nuint delta_count;
        public purview_ids woke, slept;
        public purview_parent_changes* reparented;
        public purview_updates* updates;
    }

    internal unsafe struct purview_nearest_anchor
    {
        public nuint struct_size;
        public ulong player;
        public ulong* identity;
        public ulong* viewpoint;
        public float distance;
    }

    internal struct purview_update_state
    {
        public nuint struct_size;
        public UpdateWait wait;
        public ulong sent;
        public ulong pending_from;
        public ulong weight;
        public uint interval;
        public uint focus;
    }

    internal struct purview_blocked_ray
    {
        public Vec3 from, to;
        public ulong occluder;
    }

    internal unsafe struct purview_explanation
    {
        public nuint struct_size;
        public byte sees;
        public byte was_seen;
        public Reason reason;
        public uint rule_set;
        public ulong* rule_set_from;
        public purview_nearest_anchor* nearest_anchor;
        public float* range;
        public byte* sentence;
        public purview_update_state* update;
        public purview_blocked_ray* blocked;
    }

    internal struct purview_query_options
    {
        public nuint struct_size;
        public ulong space;
        public uint ignored_layers;
    }

    internal struct purview_camera_frame
    {
        public nuint struct_size;
        public Vec2 center;
        public float zoom;
        public float target_zoom;
        public Vec2 half_size;
        public ulong space;
        public nuint anchors;
    }

    internal unsafe struct purview_identity_info
    {
        public nuint struct_size;
        public ulong @object;
        public Vec3 position;
        public int layer;
        public ulong space;
        public ulong* owner;
        public ulong* parent;
        public uint rule_set;
        public uint effective_rule_set;
        public float range_scale;
        public byte anchor;
        public byte follows_parent, survives_parent, reveals_ancestors;
        public purview_ids groups;
        public Vec3* facing;
        public purview_traffic traffic;
    }

    internal unsafe struct purview_player_info
    {
        public nuint struct_size;
        public byte paused;
        public float range_scale;
        public uint* budget;
        public purview_ids groups;
        public purview_ids viewpoint_ids;
        public purview_viewpoint** viewpoints;
        public purview_bandwidth* bandwidth;
    }

    internal unsafe struct purview_group_info
    {
        public nuint struct_size;
        public byte shares_vision;
        public purview_ids players;
        public purview_ids watchers;
        public purview_ids identities;
        public purview_camera* camera;
        public purview_ids anchors;
    }

    internal unsafe struct purview_shape_info
    {
        public nuint struct_size;
        public purview_volume** volumes;
        public nuint volume_count;
        public purview_ids network_ids;
        public purview_reach_network** networks;
        public Surface* surface;
    }

    internal struct purview_index_stats
    {
        public nuint struct_size;
        public uint rule_set;
        public Broadphase broadphase;
        public float cell_size;
        public float range;
        public nuint cells;
    }

    internal struct purview_cost
    {
        public ulong id;
        public ulong candidates;
        public ulong events;
    }

    internal struct purview_stats_options
    {
        public nuint struct_size;
        public nuint costliest;
    }

    internal unsafe struct purview_stats
    {
        public nuint struct_size;
        public ulong ticks;
        public double positions_milliseconds;
        public double relocate_milliseconds;
        public double resolve_milliseconds;
        public double publish_milliseconds;
        public double serial_milliseconds;
        public ulong players_woken;
        public ulong relocated;
        public ulong candidates;
        public ulong entered, exited;
        public ulong identities, players;
        public ulong memory_bytes;
        public uint threads;
        public byte* cpu_target;
        public purview_index_stats** indexes;
        public nuint index_count;
        public ulong exceptions_begun, exceptions_ended;
        public byte* thread_shortage;
        public ulong evaluations, evaluation_entered, evaluation_exited;
        public double evaluation_milliseconds;
        public ulong backlog, players_with_backlog, longest_backlog;
        public purview_cost* costliest_players;
        public nuint costliest_player_count;
        public purview_cost* costliest_rule_sets;
        public nuint costliest_rule_set_count;
        public ulong updates;
        public ulong sight_tests;
    }

    internal struct purview_jump
    {
        public nuint struct_size;
        public float run_speed;
        public float jump_speed;
        public float gravity;
        public float max_drop;
        public uint segments;
    }

    internal unsafe struct purview_sensors
    {
        public nuint struct_size;
        public purview_reach_network* left;
        public purview_reach_network* right;
    }
}
