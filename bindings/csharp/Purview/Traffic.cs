// What to send for what is seen. All sizes are the game's own figures, in bytes.
using Purview.Interop;

namespace Purview
{
    /// <summary>What it takes to send one identity, and how much that matters. Parts do not inherit it.</summary>
    public struct Traffic
    {
        // Each is kept less 1, so that the default of the struct is the engine's.
        private uint _weight, _updateBytes, _spawnBytes;

        /// <summary>From 1, the default, to 65,535. Twice the weight waits half as long.</summary>
        public uint Weight { readonly get => unchecked(_weight + 1); set => _weight = unchecked(value - 1); }
        /// <summary>The size of one update. 1 by default.</summary>
        public uint UpdateBytes
        {
            readonly get => unchecked(_updateBytes + 1);
            set => _updateBytes = unchecked(value - 1);
        }
        /// <summary>The size of its entry. 1 by default.</summary>
        public uint SpawnBytes
        {
            readonly get => unchecked(_spawnBytes + 1);
            set => _spawnBytes = unchecked(value - 1);
        }
        /// <summary>From 0 to 255. Of the objects that wait to enter, the lowest go first.</summary>
        public uint Rank { get; set; }

        internal static Traffic Read(in purview_traffic given) => new Traffic
        {
            Weight = given.weight,
            UpdateBytes = given.update_bytes,
            SpawnBytes = given.spawn_bytes,
            Rank = given.rank,
        };

        internal readonly purview_traffic Write() =>
            new purview_traffic { weight = Weight, update_bytes = UpdateBytes, spawn_bytes = SpawnBytes, rank = Rank };
    }

    /// <summary>How often the identities of one tier are updated.</summary>
    public readonly struct Pace
    {
        /// <summary>The fewest ticks from an entry or an update to the next update. At least 1.</summary>
        public readonly uint Interval;
        /// <summary>From 1 to 65,535. It multiplies the identity's.</summary>
        public readonly uint Weight;

        public Pace(uint interval, uint weight = 1) => (Interval, Weight) = (interval, weight);
    }

    /// <summary>What one tick may send a player. Exits, and what enters for free, are never held back.</summary>
    public struct Bandwidth
    {
        /// <summary>For entries, exits and updates together. Null is no limit.</summary>
        public uint? Bytes { get; set; }
        /// <summary>The most of them that entries may take. With null, they may take all.</summary>
        public uint? EntryBytes { get; set; }
        /// <summary>The size of one exit.</summary>
        public uint ExitBytes { get; set; }
    }

    /// <summary>An identity to send again.</summary>
    public readonly struct IdentityUpdate
    {
        public readonly IdentityId Id;
        /// <summary>The tick, from 1, on which the player last got it. Send what has changed after that tick.</summary>
        public readonly ulong Since;

        public IdentityUpdate(IdentityId id, ulong since) => (Id, Since) = (id, since);
    }

    /// <summary>Why an update has not been sent. Later releases may add causes.</summary>
    public enum UpdateWait
    {
        /// <summary>There is none to send.</summary>
        None,
        /// <summary>It was marked or resent after the last tick.</summary>
        NextTick,
        /// <summary>On the last tick, its tier's interval had not passed.</summary>
        Interval,
        /// <summary>It was due, and others took the player's bytes.</summary>
        Bandwidth,
    }

    /// <summary>How fresh a player's copy of an identity is.</summary>
    public readonly struct UpdateState
    {
        private readonly purview_update_state _state;

        internal UpdateState(in purview_update_state state) => _state = state;

        public UpdateWait Wait => _state.wait;
        /// <summary>The tick on which it entered or was last updated.</summary>
        public ulong Sent => _state.sent;
        /// <summary>The first tick on which the update competes. 0 if there is none.</summary>
        public ulong PendingFrom => _state.pending_from;
        /// <summary>The identity's weight, times its tier's, times <see cref="Focus"/>.</summary>
        public ulong Weight => _state.weight;
        /// <summary>Its tier's.</summary>
        public uint Interval => _state.interval;
        public uint Focus => _state.focus;
    }
}
