// The hash and the random numbers of bench/scene, so that C# and C++ can be compared.
using System;

namespace Purview.Tests
{
    internal sealed class SeededRandom
    {
        private ulong _state;

        public SeededRandom(ulong seed) => _state = Scramble(seed);

        public static ulong Scramble(ulong word)
        {
            word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
            word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
            return word ^ (word >> 31);
        }

        public uint Below(uint bound) => (uint)(((Word() >> 32) * bound) >> 32);

        public float Within(float reach) => (float)((2 * ((Word() >> 11) / (double)(1UL << 53)) - 1) * reach);

        private ulong Word() => Scramble(_state += 0x9E3779B97F4A7C15);
    }

    internal sealed class Digest
    {
        private ulong _hash;

        /// <summary>Entries and exits so far.</summary>
        public long Events { get; private set; }

        public void Add(Report report)
        {
            Absorb((ulong)report.Count);
            foreach (PlayerDelta delta in report)
            {
                AddDelta(delta.Player, delta.Despawned.Length, delta.Exited, delta.Entered);
                if (!delta.Tiers.IsEmpty) Absorb((ulong)delta.Tiers.Length);
                foreach (TierChange change in delta.Tiers)
                {
                    Absorb(change.Id.Value);
                    Absorb(change.Tier);
                }
                AbsorbIfAny(0, delta.Appeared, delta.Vanished);
            }
            AbsorbIfAny(1, report.Woke, report.Slept);
        }

        public void AddDelta(
            PlayerId player, int despawned, ReadOnlySpan<IdentityId> exited, ReadOnlySpan<IdentityId> entered)
        {
            Events += exited.Length + entered.Length;
            Absorb(player.Value);
            Absorb((ulong)despawned);
            Absorb(exited);
            Absorb(entered);
        }

        public override string ToString() => $"{_hash:x16}";

        private void Absorb(ulong word) => _hash = SeededRandom.Scramble(_hash ^ word) + 1;

        private void Absorb(ReadOnlySpan<IdentityId> ids)
        {
            Absorb((ulong)ids.Length);
            foreach (IdentityId id in ids) Absorb(id.Value);
        }

        private void AbsorbIfAny(ulong part, ReadOnlySpan<IdentityId> gained, ReadOnlySpan<IdentityId> lost)
        {
            if (gained.IsEmpty && lost.IsEmpty) return;
            Absorb(part);
            Absorb(gained);
            Absorb(lost);
        }
    }
}
