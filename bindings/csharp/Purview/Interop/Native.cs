// scripts/csharp_declarations.py writes this file from purview.h.
using System;
using System.Runtime.InteropServices;

namespace Purview.Interop
{
    internal static unsafe class Native
    {
        private const string Library = "purview_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* purview_message();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* purview_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void purview_free(void* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_create(purview_config* config, IntPtr* engine);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void purview_destroy(IntPtr engine);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_configure(EngineHandle engine, purview_config* config);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_report_options(
            EngineHandle engine, purview_report_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_add_rule_set(EngineHandle engine, purview_rule_set* rule_set, uint* id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_redefine_rule_set(
            EngineHandle engine, uint id, purview_rule_set* rule_set);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_remove_rule_set(EngineHandle engine, uint id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_default_rule_set(EngineHandle engine, uint id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_add_player(
            EngineHandle engine, ulong player, purview_add_player_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_remove_player(
            EngineHandle engine, ulong player, purview_remove_player_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_remove_player_listing(
            EngineHandle engine, ulong player, purview_remove_player_options* options, purview_ids** removed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_paused(EngineHandle engine, ulong player, byte paused);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_budget(EngineHandle engine, ulong player, uint* enters_per_tick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_player_range_scale(EngineHandle engine, ulong player, float scale);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_viewpoint(
            EngineHandle engine, ulong player, ulong id, purview_viewpoint* viewpoint);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_remove_viewpoint(
            EngineHandle engine, ulong player, ulong id, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_player_join_group(
            EngineHandle engine, ulong group, ulong player, purview_join_options* options, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_player_leave_group(
            EngineHandle engine, ulong group, ulong player, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_identity_join_group(
            EngineHandle engine, ulong group, ulong id, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_identity_join_group_with(
            EngineHandle engine, ulong group, ulong id, purview_identity_join_options* options, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_identity_leave_group(
            EngineHandle engine, ulong group, ulong id, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_share_vision(EngineHandle engine, ulong group, byte shared);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_camera(EngineHandle engine, ulong group, purview_camera* camera);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_spawn(EngineHandle engine, ulong id, purview_spawn_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_spawn_component(
            EngineHandle engine, ulong id, ulong @object, purview_component_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_spawn_prefab(
            EngineHandle engine, purview_prefab* prefab, ulong* ids, nuint count, purview_spawn_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_despawn(EngineHandle engine, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_despawn_listing(EngineHandle engine, ulong id, purview_ids** removed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_position(EngineHandle engine, ulong @object, Vec3 position);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_positions(
            EngineHandle engine, ulong* objects, nuint count, void* positions, nuint stride, purview_bad_entries** skipped);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_facing(EngineHandle engine, ulong @object, Vec3* facing);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_facings(
            EngineHandle engine, ulong* objects, nuint count, Vec3* facings, purview_bad_entries** skipped);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_layer(EngineHandle engine, ulong @object, int layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_space(EngineHandle engine, ulong @object, ulong space);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_parent(
            EngineHandle engine, ulong @object, ulong* parent, purview_parent_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_volumes(
            EngineHandle engine, ulong @object, purview_volume** volumes, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_reach(
            EngineHandle engine, ulong @object, ulong id, purview_reach_network* network);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_surface(EngineHandle engine, ulong @object, Surface* surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_add_mesh(EngineHandle engine, ulong id, purview_mesh* mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_remove_mesh(EngineHandle engine, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_occluder(EngineHandle engine, ulong id, purview_occluder* occluder);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_remove_occluder(EngineHandle engine, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_invalidate_sight(EngineHandle engine, Vec3 min, Vec3 max, ulong space);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_is_clear(
            EngineHandle engine, Vec3 from, Vec3 to, purview_occluder_options* options, byte* clear);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_owner(EngineHandle engine, ulong id, ulong* owner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_rule_set(EngineHandle engine, ulong id, uint rule_set);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_anchor(EngineHandle engine, ulong id, byte anchor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_identity_range_scale(EngineHandle engine, ulong id, float scale);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_link(EngineHandle engine, ulong id, ulong needs, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_unlink(EngineHandle engine, ulong id, ulong needs, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_whitelist(
            EngineHandle engine, ulong id, ulong player, purview_whitelist_options* options, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_unwhitelist(
            EngineHandle engine, ulong id, ulong player, purview_list_options* options, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_blacklist(
            EngineHandle engine, ulong id, ulong player, purview_list_options* options, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_unblacklist(
            EngineHandle engine, ulong id, ulong player, purview_list_options* options, byte* changed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_traffic(EngineHandle engine, ulong id, purview_traffic* traffic);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_bandwidth(
            EngineHandle engine, ulong player, purview_bandwidth* bandwidth);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_focus(
            EngineHandle engine, ulong player, ulong id, uint focus, byte* seen);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_mark_changed(
            EngineHandle engine, ulong* ids, nuint count, purview_bad_entries** skipped);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_resend(
            EngineHandle engine, ulong player, IdentityUpdate* updates, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_name_identity(EngineHandle engine, ulong id, byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_name_player(EngineHandle engine, ulong player, byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_name_rule_set(EngineHandle engine, uint id, byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_name_of_identity(EngineHandle engine, ulong id, purview_text** name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_name_of_player(EngineHandle engine, ulong player, purview_text** name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_name_of_rule_set(EngineHandle engine, uint id, purview_text** name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_save(EngineHandle engine, purview_bytes** snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_save_file(EngineHandle engine, byte* path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_load(
            EngineHandle engine, void* data, nuint size, purview_load_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_load_file(
            EngineHandle engine, byte* path, purview_load_options* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_export_tree(
            EngineHandle engine, ulong @object, purview_bytes** exported);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_import_tree(
            EngineHandle engine, void* data, nuint size, purview_ids** spawned);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_export_player(
            EngineHandle engine, ulong player, purview_bytes** exported);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_import_player(
            EngineHandle engine, ulong player, void* data, nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_start_recording(EngineHandle engine, purview_trace_output* output);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_stop_recording(EngineHandle engine);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_set_ring(EngineHandle engine, uint ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_write_ring(EngineHandle engine, purview_trace_output* output);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_tick(EngineHandle engine, purview_report** report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_evaluate(
            EngineHandle engine, ulong* ids, nuint count, ulong* player, purview_report** report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_evaluate_player(
            EngineHandle engine, ulong player, purview_report** report);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_visible(
            EngineHandle engine, ulong player, uint* tier, ulong* ids, nuint capacity, nuint* count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_observers(
            EngineHandle engine, ulong id, ulong* players, nuint capacity, nuint* count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_sees(EngineHandle engine, ulong player, ulong id, byte* sees);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_tier_of(EngineHandle engine, ulong player, ulong id, int* tier);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_explain(
            EngineHandle engine, ulong player, ulong id, purview_explanation** explanation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_within_sphere(
            EngineHandle engine, Vec3 center, float radius, purview_query_options* options, purview_ids** found);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_within_box(
            EngineHandle engine, Vec3 min, Vec3 max, purview_query_options* options, purview_ids** found);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_nearest(
            EngineHandle engine, Vec3 point, nuint count, purview_query_options* options, purview_ids** found);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_reach(
            EngineHandle engine, ulong @object, ulong network, uint level, purview_ids** found);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_camera_frame_of(
            EngineHandle engine, ulong group, purview_camera_frame** frame);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_has_player(EngineHandle engine, ulong player, byte* exists);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_has_identity(EngineHandle engine, ulong id, byte* exists);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_players(EngineHandle engine, purview_ids** players);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_identities(EngineHandle engine, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_describe_identity(
            EngineHandle engine, ulong id, purview_identity_info** info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_describe_player(
            EngineHandle engine, ulong player, purview_player_info** info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_describe_group(
            EngineHandle engine, ulong group, purview_group_info** info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_shapes_of(
            EngineHandle engine, ulong @object, purview_shape_info** info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_describe_occluder(
            EngineHandle engine, ulong id, purview_occluder** occluder);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_mesh(EngineHandle engine, ulong id, purview_mesh** mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_meshes(EngineHandle engine, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_occluders(EngineHandle engine, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_whitelist_of(EngineHandle engine, ulong id, purview_ids** players);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_blacklist_of(EngineHandle engine, ulong id, purview_ids** players);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_links_of(EngineHandle engine, ulong id, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_components_of(EngineHandle engine, ulong @object, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_children_of(EngineHandle engine, ulong @object, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_owned_by(EngineHandle engine, ulong player, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_rule_set(EngineHandle engine, uint id, purview_rule_set** rule_set);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_rule_sets(EngineHandle engine, purview_ids** ids);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_default_rule_set(EngineHandle engine, uint* id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_config(EngineHandle engine, purview_config** config);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_report_options(
            EngineHandle engine, purview_report_options** options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_stats(EngineHandle engine, purview_stats** stats);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_get_stats_with(
            EngineHandle engine, purview_stats_options* options, purview_stats** stats);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_recording_status(EngineHandle engine);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_validate(EngineHandle engine);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_check(purview_polygon polygon);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_offset(
            purview_polygon polygon, Vec2 by, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_scale(
            purview_polygon polygon, Vec2 factors, Vec2 pivot, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_mirror(
            purview_polygon polygon, Flip flip, Vec2 pivot, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_reverse(purview_polygon polygon, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_join(
            purview_polygon first, purview_polygon second, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_merge(
            purview_polygon first, purview_polygon second, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_polygon_grow(
            purview_polygon polygon, float distance, purview_polygon** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_jump_curve(purview_jump* jump, purview_polygon** curve);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_platform_network(
            Surface platform, purview_jump** jumps, nuint count, purview_reach_network** network);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern StatusCode purview_jump_sensors(
            purview_jump** jumps, nuint count, purview_sensors** sensors);
    }
}
