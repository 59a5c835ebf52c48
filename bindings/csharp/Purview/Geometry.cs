// Points and rotations, in the game's own units. Their names keep clear of Unity's and Godot's.
using System;

namespace Purview
{
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        public readonly float X, Y, Z;

        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Vec3(System.Numerics.Vector3 point) => new Vec3(point.X, point.Y, point.Z);

        public bool Equals(Vec3 other) => (X, Y, Z).Equals((other.X, other.Y, other.Z));
        public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);
    }

    /// <summary>A point in a <see cref="ShapePlane"/>. In XZ, its Y stands for z.</summary>
    public readonly struct Vec2 : IEquatable<Vec2>
    {
        public readonly float X, Y;

        public Vec2(float x, float y) => (X, Y) = (x, y);

        public static implicit operator Vec2(System.Numerics.Vector2 point) => new Vec2(point.X, point.Y);

        public bool Equals(Vec2 other) => (X, Y).Equals((other.X, other.Y));
        public override bool Equals(object? obj) => obj is Vec2 other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
        public static bool operator ==(Vec2 left, Vec2 right) => left.Equals(right);
        public static bool operator !=(Vec2 left, Vec2 right) => !left.Equals(right);
    }

    /// <summary>A rotation, ordered as in Unity and Godot. Any length but 0 will do.</summary>
    public readonly struct Quat
    {
        public readonly float X, Y, Z, W;

        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

        public static Quat Identity => new Quat(0, 0, 0, 1);

        public static implicit operator Quat(System.Numerics.Quaternion turn) =>
            new Quat(turn.X, turn.Y, turn.Z, turn.W);
    }

    /// <summary>The axes that a distance is measured along.</summary>
    public enum Axes { XYZ, XZ, XY }

    public enum ShapePlane { XY, XZ }
}
