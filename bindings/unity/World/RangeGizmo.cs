#nullable enable
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>The range in green and the end of the dead zone in yellow, flat if measured in a plane.</summary>
    public static class RangeGizmo
    {
        public static void Draw(PurviewSettings settings, Vector3 center)
        {
            if (!settings.DrawRanges) return;
            var scale = new Vector3(1, settings.Axes == Axes.XZ ? 0 : 1, settings.Axes == Axes.XY ? 0 : 1);
            Gizmos.matrix = Matrix4x4.TRS(center, Quaternion.identity, scale);
            Gizmos.color = Color.green;
            Gizmos.DrawWireSphere(Vector3.zero, settings.Distance);
            Gizmos.color = Color.yellow;
            Gizmos.DrawWireSphere(Vector3.zero, settings.Distance + settings.DeadZone);
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}
