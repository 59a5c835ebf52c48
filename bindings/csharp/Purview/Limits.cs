namespace Purview
{
    /// <summary>What an engine accepts.</summary>
    public static class Limits
    {
        /// <summary>The greatest size of a coordinate, distance, dead zone, shape or cell.</summary>
        public const double MaxCoordinate = 1e12;
        /// <summary>Layers run from 0 to 31.</summary>
        public const int Layers = 32;
        public const int MaxRangeScale = 1024;
        public const int MaxWeight = 65_535;
        public const int MaxFocus = 255;
        public const int MaxRank = 255;
        public const int MaxIdentities = 30_000_000;
        public const int MaxPlayers = 4_000_000;
        public const int MaxGroups = 30_000_000;
        /// <summary>Identities in one object.</summary>
        public const int MaxComponents = 1024;
        /// <summary>Objects in a chain from a root to a leaf.</summary>
        public const int MaxDepth = 4096;
        public const int MaxRuleSets = 65_000;
        /// <summary>In one rule set, nested ones included.</summary>
        public const int MaxRules = 256;
        public const int MaxRuleNesting = 16;
        public const int MaxTiers = 7;
        public const int MaxVolumes = 256;
        public const int MaxNetworks = 16;
        public const int MaxLevels = 32;
        public const int MaxVertices = 1024;
        /// <summary>From one identity, and to one.</summary>
        public const int MaxLinks = 4096;
        public const int MaxThreads = 1024;
        /// <summary>Its nodes and the groups that it names, together.</summary>
        public const int MaxPrefabEntries = 4096;
        /// <summary>In UTF-8.</summary>
        public const int MaxNameBytes = 256;
        /// <summary>Eyes of one sight rule, and targets.</summary>
        public const int MaxSightOffsets = 16;
        /// <summary>Triangles of one mesh, and vertices.</summary>
        public const int MaxMeshSize = 4_000_000;
        /// <summary>Occluders, and meshes.</summary>
        public const int MaxOccluders = 4_000_000;
    }
}
