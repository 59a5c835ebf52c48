using System.Collections.Generic;

namespace Purview
{
    /// <summary>An identity of a prefab other than the root: a component, or the first identity of a child.</summary>
    public sealed class PrefabNode
    {
        /// <summary>
        /// The earlier identity whose object it is added to, or hung under. 0 is the root, and n is the nth node.
        /// </summary>
        public uint On { get; set; }
        public bool IsChild { get; set; }
        /// <summary>Whether it has the root's owner. Otherwise it has none.</summary>
        public bool Owned { get; set; } = true;
        public RuleSetId? RuleSet { get; set; }
        public bool Anchor { get; set; } = true;
        public float? RangeScale { get; set; }
        public Traffic Traffic { get; set; }
        public List<GroupId> Groups { get; } = new List<GroupId>();
        /// <summary>A child's position, from its parent's. Without one, it follows until it is given a place.</summary>
        public Vec3? Offset { get; set; }
        /// <summary>Of a child.</summary>
        public int Layer { get; set; }
        /// <summary>Of a child.</summary>
        public ParentOptions ParentOptions { get; set; }
    }

    /// <summary>A tree that is described once, and spawned by one call.</summary>
    public sealed class Prefab
    {
        public List<PrefabNode> Nodes { get; } = new List<PrefabNode>();
        /// <summary>The root's.</summary>
        public float? RangeScale { get; set; }
        /// <summary>The root's.</summary>
        public List<GroupId> Groups { get; } = new List<GroupId>();
    }
}
