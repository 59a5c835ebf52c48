// Objects, their shapes and their identities.
using System;
using System.Collections.Generic;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        /// <summary>Makes an object whose first identity is <paramref name="id"/>.</summary>
        public void Spawn(IdentityId id, in SpawnOptions options = default) => Spawn(null, &id, 1, options);

        /// <summary>Spawns a tree, whole or not at all. The root has the first id, and each node the next.</summary>
        public void SpawnPrefab(Prefab prefab, ReadOnlySpan<IdentityId> ids, in SpawnOptions options = default)
        {
            if (prefab == null) throw new ArgumentNullException(nameof(prefab));
            using var scratch = new Scratch();
            purview_prefab given = PrefabMarshalling.Write(prefab, scratch);
            fixed (IdentityId* first = ids) Spawn(&given, first, ids.Length, options);
        }

        private void Spawn(purview_prefab* prefab, IdentityId* ids, int count, in SpawnOptions options)
        {
            ulong owner = options.Owner.GetValueOrDefault().Value, parent = options.Parent.GetValueOrDefault().Value;
            purview_traffic traffic = options.Traffic.Write();
            fixed (PlayerId* whitelist = options.Whitelist.Span, blacklist = options.Blacklist.Span)
            {
                var given = new purview_spawn_options
                {
                    struct_size = (nuint)sizeof(purview_spawn_options),
                    position = options.Position,
                    layer = options.Layer,
                    space = options.Space.Value,
                    owner = options.Owner.HasValue ? &owner : null,
                    parent = options.Parent.HasValue ? &parent : null,
                    whitelist = IdList(whitelist, options.Whitelist.Length),
                    blacklist = IdList(blacklist, options.Blacklist.Length),
                    rule_set = RuleSetOrNone(options.RuleSet),
                    not_anchor = Flag(!options.Anchor),
                    follows_parent = Flag(options.ParentOptions, ParentOptions.FollowsParent),
                    survives_parent = Flag(options.ParentOptions, ParentOptions.SurvivesParent),
                    reveals_ancestors = Flag(options.ParentOptions, ParentOptions.RevealsAncestors),
                    has_position = Flag(options.GivenPosition.HasValue),
                    has_space = Flag(options.GivenSpace.HasValue),
                    traffic = &traffic,
                };
                Require(prefab == null
                    ? purview_spawn(_handle, ids->Value, &given)
                    : purview_spawn_prefab(_handle, prefab, (ulong*)ids, (nuint)count, &given));
            }
        }

        /// <summary>Appends the identity <paramref name="id"/> to an object.</summary>
        public void SpawnComponent(IdentityId id, IdentityId obj, in ComponentOptions options = default)
        {
            ulong owner = options.Owner.GetValueOrDefault().Value;
            purview_traffic traffic = options.Traffic.Write();
            fixed (PlayerId* whitelist = options.Whitelist.Span, blacklist = options.Blacklist.Span)
            {
                var given = new purview_component_options
                {
                    struct_size = (nuint)sizeof(purview_component_options),
                    owner = options.Owner.HasValue ? &owner : null,
                    whitelist = IdList(whitelist, options.Whitelist.Length),
                    blacklist = IdList(blacklist, options.Blacklist.Length),
                    rule_set = RuleSetOrNone(options.RuleSet),
                    not_anchor = Flag(!options.Anchor),
                    traffic = &traffic,
                };
                Require(purview_spawn_component(_handle, id.Value, obj.Value, &given));
            }
        }

        /// <summary>An object's first identity takes the object and all below it; a later one goes alone.</summary>
        public void Despawn(IdentityId id) => Require(purview_despawn(_handle, id.Value));

        /// <summary>The same, and appends the identities that went, in the order in which they exit.</summary>
        public void Despawn(IdentityId id, List<IdentityId> removed)
        {
            if (removed == null) throw new ArgumentNullException(nameof(removed));
            purview_ids* ids;
            Require(purview_despawn_listing(_handle, id.Value, &ids));
            removed.AddRange(TakeIds<IdentityId>(ids));
        }

        /// <summary>Moves one object. Its children stay where they are, unless they follow it.</summary>
        public void SetPosition(IdentityId obj, Vec3 position) =>
            Require(purview_set_position(_handle, obj.Value, position));

        /// <summary>Moves many objects in one native call. Objects at rest need no entry.</summary>
        /// <remarks>
        /// A bad entry is skipped and the others apply. Bad entries replace the contents of <paramref name="skipped"/>;
        /// without that list, the first is thrown.
        /// </remarks>
        public void SetPositions(
            ReadOnlySpan<IdentityId> objects, ReadOnlySpan<Vec3> positions, List<BadEntry>? skipped = null) =>
            SetPositions(objects, positions, 0, skipped);

        /// <summary>
        /// The same, read in place from any struct that has x, y and z as three floats at <paramref name="offset"/>
        /// bytes, such as the Vector3 of Unity or Godot at 0.
        /// </summary>
        public void SetPositions<T>(
            ReadOnlySpan<IdentityId> objects, ReadOnlySpan<T> items, int offset = 0, List<BadEntry>? skipped = null)
            where T : unmanaged
        {
            if (objects.Length != items.Length)
                throw new ArgumentException($"A batch has {objects.Length} ids but {items.Length} positions.");
            if (offset < 0 || offset > sizeof(T) - sizeof(Vec3))
                throw new ArgumentOutOfRangeException(nameof(offset), $"{typeof(T)} has no three floats at {offset}.");

            skipped?.Clear();
            purview_bad_entries* bad = null;
            StatusCode status;
            fixed (IdentityId* ids = objects)
            fixed (T* first = items)
            {
                status = purview_set_positions(
                    _handle, (ulong*)ids, (nuint)objects.Length, (byte*)first + offset, (nuint)sizeof(T), &bad);
            }
            TakeBatch(status, bad, skipped);
        }

        /// <summary>Where the object looks, for <see cref="ConeRule"/>: any vector but 0. Null removes it.</summary>
        public void SetFacing(IdentityId obj, Vec3? facing)
        {
            Vec3 given = facing.GetValueOrDefault();
            Require(purview_set_facing(_handle, obj.Value, facing.HasValue ? &given : null));
        }

        /// <summary>The same for many, in one native call. Bad entries are treated as bad positions are.</summary>
        public void SetFacings(
            ReadOnlySpan<IdentityId> objects, ReadOnlySpan<Vec3> facings, List<BadEntry>? skipped = null)
        {
            if (objects.Length != facings.Length)
                throw new ArgumentException($"A batch has {objects.Length} ids but {facings.Length} facings.");

            skipped?.Clear();
            purview_bad_entries* bad = null;
            StatusCode status;
            fixed (IdentityId* ids = objects)
            fixed (Vec3* first = facings)
                status = purview_set_facings(_handle, (ulong*)ids, (nuint)objects.Length, first, &bad);
            TakeBatch(status, bad, skipped);
        }

        public void SetLayer(IdentityId obj, int layer) => Require(purview_set_layer(_handle, obj.Value, layer));

        /// <summary>The children that follow it or shared its space go along.</summary>
        public void SetSpace(IdentityId obj, SpaceId space) =>
            Require(purview_set_space(_handle, obj.Value, space.Value));

        /// <summary>A player who sees no identity of the parent sees none of the child.</summary>
        public void SetParent(IdentityId obj, IdentityId? parent, ParentOptions options = ParentOptions.None)
        {
            ulong id = parent.GetValueOrDefault().Value;
            var given = new purview_parent_options
            {
                struct_size = (nuint)sizeof(purview_parent_options),
                follows_parent = Flag(options, ParentOptions.FollowsParent),
                survives_parent = Flag(options, ParentOptions.SurvivesParent),
                reveals_ancestors = Flag(options, ParentOptions.RevealsAncestors),
            };
            Require(purview_set_parent(_handle, obj.Value, parent.HasValue ? &id : null, &given));
        }

        /// <summary>Replaces the object's trigger volumes.</summary>
        public void SetVolumes(IdentityId obj, params Volume[] volumes)
        {
            if (volumes == null) throw new ArgumentNullException(nameof(volumes));
            using var scratch = new Scratch();
            purview_volume** given = scratch.Pointers<Volume, purview_volume>(volumes, ShapeMarshalling.Write);
            Require(purview_set_volumes(_handle, obj.Value, given, (nuint)volumes.Length));
        }

        /// <summary>Replaces one of the object's reach networks. Null, or one without levels, removes it.</summary>
        public void SetReach(IdentityId obj, NetworkId id, ReachNetwork? network)
        {
            using var scratch = new Scratch();
            purview_reach_network given = ShapeMarshalling.Write(network ?? new ReachNetwork(), scratch);
            Require(purview_set_reach(_handle, obj.Value, id.Value, &given));
        }

        /// <summary>Without a surface, an object is a point.</summary>
        public void SetSurface(IdentityId obj, Surface? surface)
        {
            Surface given = surface.GetValueOrDefault();
            Require(purview_set_surface(_handle, obj.Value, surface.HasValue ? &given : null));
        }

        /// <summary>The owner sees it whatever the rules say, unless blacklisted or the parent is hidden.</summary>
        public void SetOwner(IdentityId id, PlayerId? owner)
        {
            ulong player = owner.GetValueOrDefault().Value;
            Require(purview_set_owner(_handle, id.Value, owner.HasValue ? &player : null));
        }

        /// <summary>Sets or clears the override.</summary>
        public void SetRuleSet(IdentityId id, RuleSetId? ruleSet) =>
            Require(purview_set_rule_set(_handle, id.Value, RuleSetOrNone(ruleSet)));

        /// <summary>Whether its owner sees from here.</summary>
        public void SetAnchor(IdentityId id, bool anchor) =>
            Require(purview_set_anchor(_handle, id.Value, Flag(anchor)));

        /// <summary>Multiplies the range of every distance and cone rule for this identity and its parts.</summary>
        public void SetRangeScale(IdentityId id, float scale) =>
            Require(purview_set_identity_range_scale(_handle, id.Value, scale));

        /// <summary>
        /// Whoever has <paramref name="id"/> needs <paramref name="needs"/>, such as a rider's mount. The second's rule
        /// set counts as passing while the first's lists, owner or own rules show the first.
        /// </summary>
        /// <returns>Whether anything changed, as for <see cref="Unlink"/>.</returns>
        public bool Link(IdentityId id, IdentityId needs)
        {
            byte changed;
            Require(purview_link(_handle, id.Value, needs.Value, &changed));
            return changed != 0;
        }

        public bool Unlink(IdentityId id, IdentityId needs)
        {
            byte changed;
            Require(purview_unlink(_handle, id.Value, needs.Value, &changed));
            return changed != 0;
        }

        /// <summary>
        /// The whitelist beats the blacklist, which beats the owner and the rules. <paramref name="tree"/> makes
        /// one entry for the object's parts, now and later, and after <paramref name="ticks"/> the entry removes itself.
        /// </summary>
        /// <returns>Whether an entry was added or removed, as for the other three calls about lists.</returns>
        public bool Whitelist(IdentityId id, PlayerId player, bool tree = false, uint? ticks = null)
        {
            uint term = ticks.GetValueOrDefault();
            var options = new purview_whitelist_options
            {
                struct_size = (nuint)sizeof(purview_whitelist_options),
                tree = Flag(tree),
                ticks = ticks.HasValue ? &term : null,
            };
            byte changed;
            Require(purview_whitelist(_handle, id.Value, player.Value, &options, &changed));
            return changed != 0;
        }

        public bool Unwhitelist(IdentityId id, PlayerId player, bool tree = false)
        {
            purview_list_options options = ListOptions(tree);
            byte changed;
            Require(purview_unwhitelist(_handle, id.Value, player.Value, &options, &changed));
            return changed != 0;
        }

        /// <summary>
        /// The player need not be present. <paramref name="tree"/> hides all that is in and below the object, now and
        /// later.
        /// </summary>
        public bool Blacklist(IdentityId id, PlayerId player, bool tree = false)
        {
            purview_list_options options = ListOptions(tree);
            byte changed;
            Require(purview_blacklist(_handle, id.Value, player.Value, &options, &changed));
            return changed != 0;
        }

        public bool Unblacklist(IdentityId id, PlayerId player, bool tree = false)
        {
            purview_list_options options = ListOptions(tree);
            byte changed;
            Require(purview_unblacklist(_handle, id.Value, player.Value, &options, &changed));
            return changed != 0;
        }

        private static void TakeBatch(StatusCode status, purview_bad_entries* bad, List<BadEntry>? skipped)
        {
            if (status == StatusCode.Ok) return;
            using var owned = new Owned(bad);
            if (skipped == null || bad == null) throw Refusal(status);
            foreach (purview_bad_entry entry in View(bad->items, bad->count))
                skipped.Add(new BadEntry((int)entry.index, entry.code));
        }

        private static purview_list_options ListOptions(bool tree) =>
            new purview_list_options { struct_size = (nuint)sizeof(purview_list_options), tree = Flag(tree) };
    }
}
