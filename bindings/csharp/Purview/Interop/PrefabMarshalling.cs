using System;
using System.Collections.Generic;
using static Purview.Interop.Marshalling;

namespace Purview.Interop
{
    internal static unsafe class PrefabMarshalling
    {
        public static purview_prefab Write(Prefab prefab, Scratch scratch) => new purview_prefab
        {
            struct_size = (nuint)sizeof(purview_prefab),
            nodes = scratch.Pointers<PrefabNode, purview_prefab_node>(prefab.Nodes, node => Write(node, scratch)),
            node_count = (nuint)prefab.Nodes.Count,
            range_scale = Write(prefab.RangeScale, scratch),
            groups = Write(prefab.Groups, scratch),
        };

        private static purview_prefab_node Write(PrefabNode node, Scratch scratch) => new purview_prefab_node
        {
            struct_size = (nuint)sizeof(purview_prefab_node),
            on = (node ?? throw new ArgumentException("A node is null.")).On,
            rule_set = RuleSetOrNone(node.RuleSet),
            range_scale = Write(node.RangeScale, scratch),
            groups = Write(node.Groups, scratch),
            offset = Write(node.Offset, scratch),
            layer = node.Layer,
            follows_parent = Flag(node.ParentOptions, ParentOptions.FollowsParent),
            survives_parent = Flag(node.ParentOptions, ParentOptions.SurvivesParent),
            reveals_ancestors = Flag(node.ParentOptions, ParentOptions.RevealsAncestors),
            is_child = Flag(node.IsChild),
            not_anchor = Flag(!node.Anchor),
            unowned = Flag(!node.Owned),
            traffic = Write<purview_traffic>(node.Traffic.Write(), scratch),
        };

        private static T* Write<T>(T? value, Scratch scratch) where T : unmanaged =>
            value.HasValue ? scratch.Copy<T>(new[] { value.GetValueOrDefault() }) : null;

        private static purview_ids Write(List<GroupId> groups, Scratch scratch) =>
            groups.Count == 0 ? default : IdList(scratch.Copy<GroupId>(groups.ToArray()), groups.Count);
    }
}
