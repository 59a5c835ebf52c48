using System;

namespace Purview.Interop
{
    internal enum VolumeKind { Sphere, Box }

    internal static unsafe class ShapeMarshalling
    {
        public static purview_polygon Outline(Vec2* corners, int count) =>
            new purview_polygon { corners = corners, count = (nuint)count };

        /// <summary>Copies a result, and frees it.</summary>
        public static Vec2[] Take(purview_polygon* polygon)
        {
            using (new Owned(polygon)) return Read(*polygon);
        }

        public static purview_volume Write(Volume volume)
        {
            purview_volume written = volume switch
            {
                SphereVolume sphere => new() { kind = VolumeKind.Sphere, radius = sphere.Radius },
                BoxVolume box => new() { kind = VolumeKind.Box, half_size = box.HalfSize, rotation = box.Rotation },
                _ => throw new ArgumentException("A volume is null."),
            };
            written.struct_size = (nuint)sizeof(purview_volume);
            written.center = volume.Center;
            return written;
        }

        public static Volume Read(in purview_volume volume) => volume.kind == VolumeKind.Sphere
            ? new SphereVolume(volume.center, volume.radius)
            : new BoxVolume(volume.center, volume.half_size, volume.rotation);

        public static purview_reach_network Write(ReachNetwork network, Scratch scratch)
        {
            int count = network.Levels.Count;
            purview_polygon* levels = scratch.Allocate<purview_polygon>(count);
            for (int i = 0; i < count; i++)
            {
                Vec2[] corners = network.Levels[i] ?? throw new ArgumentException("A level is null.");
                levels[i] = Outline(scratch.Copy<Vec2>(corners), corners.Length);
            }
            return new purview_reach_network
            {
                struct_size = (nuint)sizeof(purview_reach_network),
                levels = levels,
                level_count = (nuint)count,
                plane = network.Plane,
            };
        }

        public static ReachNetwork Read(in purview_reach_network given)
        {
            var network = new ReachNetwork { Plane = given.plane };
            foreach (purview_polygon level in Marshalling.View(given.levels, given.level_count))
                network.Levels.Add(Read(level));
            return network;
        }

        private static Vec2[] Read(purview_polygon polygon) =>
            Marshalling.View(polygon.corners, polygon.count).ToArray();
    }
}
