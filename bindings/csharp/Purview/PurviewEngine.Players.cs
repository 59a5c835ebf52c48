// Players and their groups.
using System;
using System.Collections.Generic;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        /// <summary>
        /// <paramref name="seen"/> is what the client already has from another server. It cannot go with
        /// <paramref name="paused"/>.
        /// </summary>
        public void AddPlayer(PlayerId player, bool paused = false, ReadOnlySpan<IdentityId> seen = default)
        {
            fixed (IdentityId* ids = seen)
            {
                var options = new purview_add_player_options
                {
                    struct_size = (nuint)sizeof(purview_add_player_options),
                    paused = Flag(paused),
                    seen = IdList(ids, seen.Length),
                };
                Require(purview_add_player(_handle, player.Value, &options));
            }
        }

        /// <summary>
        /// What the player owns is despawned, or else becomes unowned. The id stays on the blacklists, unless
        /// <paramref name="forget"/> is set because it may go to someone else later.
        /// </summary>
        public void RemovePlayer(PlayerId player, bool despawnOwned = false, bool forget = false)
        {
            purview_remove_player_options options = Removal(despawnOwned, forget);
            Require(purview_remove_player(_handle, player.Value, &options));
        }

        /// <summary>The same, and appends the identities that it despawned, in the order in which they exit.</summary>
        public void RemovePlayer(
            PlayerId player, List<IdentityId> removed, bool despawnOwned = false, bool forget = false)
        {
            if (removed == null) throw new ArgumentNullException(nameof(removed));
            purview_remove_player_options options = Removal(despawnOwned, forget);
            purview_ids* ids;
            Require(purview_remove_player_listing(_handle, player.Value, &options, &ids));
            removed.AddRange(TakeIds<IdentityId>(ids));
        }

        private static purview_remove_player_options Removal(bool despawnOwned, bool forget) => new()
        {
            struct_size = (nuint)sizeof(purview_remove_player_options),
            despawn_owned = Flag(despawnOwned),
            forget = Flag(forget),
        };

        /// <summary>Pausing empties the view without a word. On resuming, the player is told everything anew.</summary>
        public void SetPaused(PlayerId player, bool paused) =>
            Require(purview_set_paused(_handle, player.Value, Flag(paused)));

        /// <summary>At most so many objects appear on one tick, the nearest first. Null lifts the limit.</summary>
        public void SetBudget(PlayerId player, uint? entersPerTick)
        {
            uint budget = entersPerTick.GetValueOrDefault();
            Require(purview_set_budget(_handle, player.Value, entersPerTick.HasValue ? &budget : null));
        }

        /// <summary>Multiplies the range of scaled distance and cone rules around the player's own anchors.</summary>
        public void SetRangeScale(PlayerId player, float scale) =>
            Require(purview_set_player_range_scale(_handle, player.Value, scale));

        /// <summary>Makes or moves a viewpoint.</summary>
        public void SetViewpoint(PlayerId player, ViewpointId id, Viewpoint viewpoint)
        {
            Vec3 facing = viewpoint.Facing.GetValueOrDefault();
            var given = new purview_viewpoint
            {
                struct_size = (nuint)sizeof(purview_viewpoint),
                position = viewpoint.Position,
                layer = viewpoint.Layer,
                space = viewpoint.Space.Value,
                lends = Flag(viewpoint.Lends),
                facing = viewpoint.Facing.HasValue ? &facing : null,
            };
            Require(purview_set_viewpoint(_handle, player.Value, id.Value, &given));
        }

        /// <returns>Whether there was one.</returns>
        public bool RemoveViewpoint(PlayerId player, ViewpointId id)
        {
            byte changed;
            Require(purview_remove_viewpoint(_handle, player.Value, id.Value, &changed));
            return changed != 0;
        }

        /// <summary>
        /// <paramref name="lends"/> is whether the player's anchors count for shared vision and the camera. Joining
        /// again still sets it.
        /// </summary>
        /// <returns>Whether the members changed, as for every way of joining and leaving.</returns>
        public bool JoinGroup(GroupId group, PlayerId player, bool lends = true)
        {
            var options = new purview_join_options
            {
                struct_size = (nuint)sizeof(purview_join_options),
                watches = Flag(!lends),
            };
            byte changed;
            Require(purview_player_join_group(_handle, group.Value, player.Value, &options, &changed));
            return changed != 0;
        }

        public bool JoinGroup(GroupId group, IdentityId id)
        {
            byte changed;
            Require(purview_identity_join_group(_handle, group.Value, id.Value, &changed));
            return changed != 0;
        }

        /// <summary>
        /// With <paramref name="givesSight"/>, it is an anchor of every member while the group shares vision, whoever
        /// owns it. Joining again still sets that.
        /// </summary>
        public bool JoinGroup(GroupId group, IdentityId id, bool givesSight)
        {
            var options = new purview_identity_join_options
            {
                struct_size = (nuint)sizeof(purview_identity_join_options),
                gives_sight = Flag(givesSight),
            };
            byte changed;
            Require(purview_identity_join_group_with(_handle, group.Value, id.Value, &options, &changed));
            return changed != 0;
        }

        public bool LeaveGroup(GroupId group, PlayerId player)
        {
            byte changed;
            Require(purview_player_leave_group(_handle, group.Value, player.Value, &changed));
            return changed != 0;
        }

        public bool LeaveGroup(GroupId group, IdentityId id)
        {
            byte changed;
            Require(purview_identity_leave_group(_handle, group.Value, id.Value, &changed));
            return changed != 0;
        }

        /// <summary>While it is on, each lending member's anchors and lent viewpoints count for all.</summary>
        public void ShareVision(GroupId group, bool shared) =>
            Require(purview_share_vision(_handle, group.Value, Flag(shared)));

        /// <summary>Gives the group a camera, changes it and keeps its zoom, or with null removes it.</summary>
        public void SetCamera(GroupId group, GroupCamera? camera)
        {
            GroupCamera value = camera.GetValueOrDefault();
            var given = new purview_camera
            {
                struct_size = (nuint)sizeof(purview_camera),
                viewport = value.Viewport,
                plane = value.Plane,
                padding = value.Padding,
                smoothing = value.Smoothing,
            };
            Require(purview_set_camera(_handle, group.Value, camera.HasValue ? &given : null));
        }
    }
}
