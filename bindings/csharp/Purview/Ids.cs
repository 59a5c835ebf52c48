// The caller's ids, each in a type of its own so that they cannot be mixed up.
using System;
using System.Globalization;

namespace Purview
{
    /// <summary>A connected client. Every value is legal.</summary>
    public readonly struct PlayerId : IEquatable<PlayerId>, IComparable<PlayerId>
    {
        public readonly ulong Value;

        public PlayerId(ulong value) => Value = value;

        public bool Equals(PlayerId other) => Value == other.Value;
        public int CompareTo(PlayerId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is PlayerId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(PlayerId left, PlayerId right) => left.Equals(right);
        public static bool operator !=(PlayerId left, PlayerId right) => !left.Equals(right);
    }

    /// <summary>A networked identity. Every value is legal; consecutive ones are looked up fastest.</summary>
    public readonly struct IdentityId : IEquatable<IdentityId>, IComparable<IdentityId>
    {
        public readonly ulong Value;

        public IdentityId(ulong value) => Value = value;

        public bool Equals(IdentityId other) => Value == other.Value;
        public int CompareTo(IdentityId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is IdentityId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(IdentityId left, IdentityId right) => left.Equals(right);
        public static bool operator !=(IdentityId left, IdentityId right) => !left.Equals(right);
    }

    /// <summary>A scene, a dungeon instance or a match. It needs no declaring.</summary>
    public readonly struct SpaceId : IEquatable<SpaceId>, IComparable<SpaceId>
    {
        public readonly ulong Value;

        public SpaceId(ulong value) => Value = value;

        public bool Equals(SpaceId other) => Value == other.Value;
        public int CompareTo(SpaceId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is SpaceId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(SpaceId left, SpaceId right) => left.Equals(right);
        public static bool operator !=(SpaceId left, SpaceId right) => !left.Equals(right);
    }

    /// <summary>A team, a room or a party. It needs no declaring.</summary>
    public readonly struct GroupId : IEquatable<GroupId>, IComparable<GroupId>
    {
        public readonly ulong Value;

        public GroupId(ulong value) => Value = value;

        public bool Equals(GroupId other) => Value == other.Value;
        public int CompareTo(GroupId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is GroupId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(GroupId left, GroupId right) => left.Equals(right);
        public static bool operator !=(GroupId left, GroupId right) => !left.Equals(right);
    }

    /// <summary>One of a player's viewpoints. Each player has its own ids.</summary>
    public readonly struct ViewpointId : IEquatable<ViewpointId>, IComparable<ViewpointId>
    {
        public readonly ulong Value;

        public ViewpointId(ulong value) => Value = value;

        public bool Equals(ViewpointId other) => Value == other.Value;
        public int CompareTo(ViewpointId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is ViewpointId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(ViewpointId left, ViewpointId right) => left.Equals(right);
        public static bool operator !=(ViewpointId left, ViewpointId right) => !left.Equals(right);
    }

    /// <summary>One of an object's reach networks. Each object has its own ids.</summary>
    public readonly struct NetworkId : IEquatable<NetworkId>, IComparable<NetworkId>
    {
        public readonly ulong Value;

        public NetworkId(ulong value) => Value = value;

        public bool Equals(NetworkId other) => Value == other.Value;
        public int CompareTo(NetworkId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is NetworkId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(NetworkId left, NetworkId right) => left.Equals(right);
        public static bool operator !=(NetworkId left, NetworkId right) => !left.Equals(right);
    }

    /// <summary>A list of triangles. Every value is legal.</summary>
    public readonly struct MeshId : IEquatable<MeshId>, IComparable<MeshId>
    {
        public readonly ulong Value;

        public MeshId(ulong value) => Value = value;

        public bool Equals(MeshId other) => Value == other.Value;
        public int CompareTo(MeshId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is MeshId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(MeshId left, MeshId right) => left.Equals(right);
        public static bool operator !=(MeshId left, MeshId right) => !left.Equals(right);
    }

    /// <summary>A mesh in a place. Every value is legal.</summary>
    public readonly struct OccluderId : IEquatable<OccluderId>, IComparable<OccluderId>
    {
        public readonly ulong Value;

        public OccluderId(ulong value) => Value = value;

        public bool Equals(OccluderId other) => Value == other.Value;
        public int CompareTo(OccluderId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is OccluderId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(OccluderId left, OccluderId right) => left.Equals(right);
        public static bool operator !=(OccluderId left, OccluderId right) => !left.Equals(right);
    }

    /// <summary>Given out by <see cref="PurviewEngine.AddRuleSet"/>, and good for that engine alone.</summary>
    public readonly struct RuleSetId : IEquatable<RuleSetId>, IComparable<RuleSetId>
    {
        public readonly uint Value;

        public RuleSetId(uint value) => Value = value;

        public bool Equals(RuleSetId other) => Value == other.Value;
        public int CompareTo(RuleSetId other) => Value.CompareTo(other.Value);
        public override bool Equals(object? obj) => obj is RuleSetId other && Equals(other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
        public static bool operator ==(RuleSetId left, RuleSetId right) => left.Equals(right);
        public static bool operator !=(RuleSetId left, RuleSetId right) => !left.Equals(right);
    }
}
