// What ticks and evaluations give back. It is read in place, in the engine's own memory.
using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;

namespace Purview
{
    public readonly struct TierChange
    {
        public readonly IdentityId Id;
        public readonly uint Tier;
    }

    /// <summary>An object that hangs elsewhere for a player. Both are named by their first identities.</summary>
    public readonly struct ParentChange
    {
        // Its only field, so that C's array can be read in place.
#pragma warning disable CS0649
        private readonly purview_parent_change _change;
#pragma warning restore CS0649

        public IdentityId Object => new IdentityId(_change.@object);
        /// <summary>Null for a root, for one whose parent the player does not have, and for a despawned one.</summary>
        public IdentityId? Parent => _change.has_parent != 0 ? new IdentityId(_change.parent) : (IdentityId?)null;
    }

    /// <summary>The net change to one player's view. Apply the exits first: a reused id can be in both.</summary>
    public readonly unsafe struct PlayerDelta
    {
        private readonly purview_delta* _delta;
        private readonly purview_parent_changes* _reparented;
        private readonly purview_updates* _updates;
        private readonly Lease _lease;

        internal PlayerDelta(
            purview_delta* delta, purview_parent_changes* reparented, purview_updates* updates, Lease lease)
        {
            _delta = delta;
            _reparented = reparented;
            _updates = updates;
            _lease = lease;
        }

        public PlayerId Player => new PlayerId(Delta->player);
        /// <summary><see cref="Despawned"/>, then <see cref="OutOfSight"/>. Children come before parents.</summary>
        public ReadOnlySpan<IdentityId> Exited => Ids<IdentityId>(Delta->exited);
        public ReadOnlySpan<IdentityId> Despawned => Exited.Slice(0, (int)Delta->despawned_count);
        public ReadOnlySpan<IdentityId> OutOfSight => Exited.Slice((int)Delta->despawned_count);
        /// <summary>Parents come before their children, and an object's components stand together.</summary>
        public ReadOnlySpan<IdentityId> Entered => Ids<IdentityId>(Delta->entered);
        /// <summary>For each identity that enters under a rule set with tiers, and each whose tier changed.</summary>
        public ReadOnlySpan<TierChange> Tiers => View(Delta->tiers, Delta->tier_count);
        /// <summary>With <see cref="ReportOptions.Objects"/>: the objects whose first seen identity entered.</summary>
        public ReadOnlySpan<IdentityId> Appeared => Ids<IdentityId>(Delta->appeared);
        /// <summary>With <see cref="ReportOptions.Objects"/>: the objects whose last seen identity exited.</summary>
        public ReadOnlySpan<IdentityId> Vanished => Ids<IdentityId>(Delta->vanished);
        /// <summary>
        /// With <see cref="ReportOptions.Parents"/>: the objects that the player had, and that hang elsewhere for it
        /// now. Detach them, apply the exits and entries, and then attach those that are left.
        /// </summary>
        public ReadOnlySpan<ParentChange> Reparented =>
            View((ParentChange*)_lease.Check(_reparented)->items, _reparented->count);
        /// <summary>What to send of what was marked as changed and stays seen, in ascending id.</summary>
        public ReadOnlySpan<IdentityUpdate> Updates => View(_lease.Check(_updates)->items, _updates->count);

        private purview_delta* Delta => _lease.Check(_delta);
    }

    /// <summary>The deltas of the players whose view changed, in ascending player id.</summary>
    /// <remarks>
    /// A tick's report lasts until the next tick, an evaluation's until the next evaluation, and neither outlasts the
    /// engine. After that the report and its deltas throw, but a span taken earlier cannot: copy what you keep.
    /// </remarks>
    public readonly unsafe struct Report
    {
        private readonly purview_report* _report;
        private readonly Lease _lease;

        internal Report(purview_report* report, Lease lease, PurviewException? ruleError)
        {
            _report = report;
            _lease = lease;
            RuleError = ruleError;
        }

        public int Count => (int)_lease.Check(_report)->delta_count;

        public PlayerDelta this[int index] =>
            (uint)index < (uint)Count
                ? new PlayerDelta(
                    &_report->deltas[index], &_report->reparented[index], &_report->updates[index], _lease)
                : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>With <see cref="ReportOptions.Waking"/>: the identities that got their first observer.</summary>
        public ReadOnlySpan<IdentityId> Woke => Ids<IdentityId>(_lease.Check(_report)->woke);
        /// <summary>With <see cref="ReportOptions.Waking"/>: the living identities that lost their last.</summary>
        public ReadOnlySpan<IdentityId> Slept => Ids<IdentityId>(_lease.Check(_report)->slept);

        /// <summary>
        /// Set if a custom rule threw, with one such exception as the inner one. It is not thrown, because the deltas
        /// hold and must be sent.
        /// </summary>
        public PurviewException? RuleError { get; }

        public Enumerator GetEnumerator() => new Enumerator(this);

        public struct Enumerator
        {
            private readonly Report _report;
            private int _index;

            internal Enumerator(Report report) => (_report, _index) = (report, -1);

            public readonly PlayerDelta Current => _report[_index];

            public bool MoveNext() => ++_index < _report.Count;
        }
    }
}
