#nullable enable
using System;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>What the inspector shows. A change counts from the next tick, unless its tooltip differs.</summary>
    [Serializable]
    public sealed class PurviewSettings
    {
        [Tooltip("Objects come into view at this distance."), Min(0)]
        public float Distance = 30;

        [Tooltip("They leave only so much further out, so that nothing flickers."), Min(0)]
        public float DeadZone = 5;

        [Tooltip("The axes that distance is measured along.")]
        public Axes Axes = Axes.XYZ;

        [Tooltip("A player sees only from objects on these layers.")]
        public LayerMask AnchorLayers = ~0;

        [Tooltip("Nothing is in range of an object in another scene. Turn it off if additive scenes make up one map.")]
        public bool ScenesAreSpaces = true;

        [Tooltip("From the server's next start. 0 is one a core. The editor and custom rules use one."), Min(0)]
        public int Threads = 1;

        [Tooltip("A file to record a trace in, from the server's next start. Empty records nothing.")]
        public string RecordTo = "";

        [Tooltip("Draws the range and the dead zone around each object that a player sees from.")]
        public bool DrawRanges = true;
    }
}
