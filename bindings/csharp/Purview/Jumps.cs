using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    /// <summary>A flight without drag, in world units and seconds.</summary>
    public readonly struct Jump
    {
        public Jump(float runSpeed, float jumpSpeed, float gravity = 9.81f, float maxDrop = 0, uint segments = 8) =>
            (RunSpeed, JumpSpeed, Gravity, MaxDrop, Segments) = (runSpeed, jumpSpeed, gravity, maxDrop, segments);

        public float RunSpeed { get; }
        /// <summary>Upwards, at take-off. 0 runs off an edge.</summary>
        public float JumpSpeed { get; }
        public float Gravity { get; }
        /// <summary>How far below the take-off the flight may end.</summary>
        public float MaxDrop { get; }
        /// <summary>The edges in each of the rise, the fall and the drop. From 1 to 255.</summary>
        public uint Segments { get; }
    }

    /// <summary>Builds reach networks from the physics of a jump. Up is +y; where z is up, set their plane.</summary>
    public static unsafe class Jumps
    {
        /// <summary>The path of a jump to the right from the origin. Its points are on the parabola.</summary>
        public static Vec2[] Curve(Jump jump)
        {
            purview_jump given = Write(jump);
            purview_polygon* curve;
            Require(purview_jump_curve(&given, &curve));
            return ShapeMarshalling.Take(curve);
        }

        /// <summary>Where one can land from anywhere on a platform, with a level for each jump.</summary>
        public static ReachNetwork PlatformNetwork(Surface platform, params Jump[] jumps)
        {
            using var scratch = new Scratch();
            purview_reach_network* network;
            Require(purview_platform_network(platform, Write(jumps, scratch), (nuint)jumps.Length, &network));
            using (new Owned(network)) return ShapeMarshalling.Read(*network);
        }

        /// <summary>Where one can land from the origin, no lower than it, with a level for each jump.</summary>
        public static (ReachNetwork Left, ReachNetwork Right) Sensors(params Jump[] jumps)
        {
            using var scratch = new Scratch();
            purview_sensors* sensors;
            Require(purview_jump_sensors(Write(jumps, scratch), (nuint)jumps.Length, &sensors));
            using (new Owned(sensors))
                return (ShapeMarshalling.Read(*sensors->left), ShapeMarshalling.Read(*sensors->right));
        }

        private static purview_jump** Write(Jump[] jumps, Scratch scratch) =>
            scratch.Pointers<Jump, purview_jump>(jumps ?? throw new ArgumentNullException(nameof(jumps)), Write);

        private static purview_jump Write(Jump jump) => new purview_jump
        {
            struct_size = (nuint)sizeof(purview_jump),
            run_speed = jump.RunSpeed,
            jump_speed = jump.JumpSpeed,
            gravity = jump.Gravity,
            max_drop = jump.MaxDrop,
            segments = jump.Segments,
        };
    }
}
