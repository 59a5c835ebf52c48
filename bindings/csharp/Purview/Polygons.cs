using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;
using static Purview.Interop.ShapeMarshalling;

namespace Purview
{
    public enum Flip { LeftRight, UpDown }

    /// <summary>
    /// Tools for the polygons of reach networks. They need no engine, and any thread may call them. Each refuses a
    /// polygon that <see cref="Check"/> refuses, and a result that it would.
    /// </summary>
    public static unsafe class Polygons
    {
        /// <summary>Throws unless the engine takes this polygon. The message names the corners at fault.</summary>
        public static void Check(ReadOnlySpan<Vec2> polygon)
        {
            fixed (Vec2* corners = polygon) Require(purview_polygon_check(Outline(corners, polygon.Length)));
        }

        /// <summary>Moves it. To offset its outline, see <see cref="Grow"/>.</summary>
        public static Vec2[] Offset(ReadOnlySpan<Vec2> polygon, Vec2 by)
        {
            purview_polygon* made;
            fixed (Vec2* corners = polygon)
                Require(purview_polygon_offset(Outline(corners, polygon.Length), by, &made));
            return Take(made);
        }

        /// <summary>Stretches it along each axis, away from the pivot. A negative factor also mirrors it.</summary>
        public static Vec2[] Scale(ReadOnlySpan<Vec2> polygon, Vec2 factors, Vec2 pivot = default)
        {
            purview_polygon* made;
            fixed (Vec2* corners = polygon)
                Require(purview_polygon_scale(Outline(corners, polygon.Length), factors, pivot, &made));
            return Take(made);
        }

        public static Vec2[] Scale(ReadOnlySpan<Vec2> polygon, float factor, Vec2 pivot = default) =>
            Scale(polygon, new Vec2(factor, factor), pivot);

        /// <summary>Reflects it in the line through the pivot. The corners keep their order.</summary>
        public static Vec2[] Mirror(ReadOnlySpan<Vec2> polygon, Flip flip = Flip.LeftRight, Vec2 pivot = default)
        {
            purview_polygon* made;
            fixed (Vec2* corners = polygon)
                Require(purview_polygon_mirror(Outline(corners, polygon.Length), flip, pivot, &made));
            return Take(made);
        }

        /// <summary>The same corners, the last first.</summary>
        public static Vec2[] Reverse(ReadOnlySpan<Vec2> polygon)
        {
            purview_polygon* made;
            fixed (Vec2* corners = polygon) Require(purview_polygon_reverse(Outline(corners, polygon.Length), &made));
            return Take(made);
        }

        /// <summary>The outline that runs along one curve, on along the other, and back to the start.</summary>
        public static Vec2[] Join(ReadOnlySpan<Vec2> first, ReadOnlySpan<Vec2> second)
        {
            purview_polygon* made;
            fixed (Vec2* one = first, other = second)
                Require(purview_polygon_join(Outline(one, first.Length), Outline(other, second.Length), &made));
            return Take(made);
        }

        /// <summary>The area that is in either. It must be in one piece, without a hole.</summary>
        public static Vec2[] Merge(ReadOnlySpan<Vec2> first, ReadOnlySpan<Vec2> second)
        {
            purview_polygon* made;
            fixed (Vec2* one = first, other = second)
                Require(purview_polygon_merge(Outline(one, first.Length), Outline(other, second.Length), &made));
            return Take(made);
        }

        /// <summary>Moves every edge outwards, or inwards if the distance is negative.</summary>
        public static Vec2[] Grow(ReadOnlySpan<Vec2> polygon, float distance)
        {
            purview_polygon* made;
            fixed (Vec2* corners = polygon)
                Require(purview_polygon_grow(Outline(corners, polygon.Length), distance, &made));
            return Take(made);
        }
    }
}
