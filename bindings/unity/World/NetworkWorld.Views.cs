// Deciding views, and carrying them into the network library.
//
// A report only names the pairs to look at. Each is reconciled at the end of a tick, against the engine's answer at
// that time. So a pair may be named any number of times, and from inside the library's own callbacks.
#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Purview.Unity
{
    public abstract partial class NetworkWorld<TIdentity, TPlayer>
    {
        private readonly Queue<(PlayerId Player, IdentityId Id)> _pairs = new();
        private readonly HashSet<PlayerId> _unchecked = new();
        private Report _ticked, _evaluated;
        private long _tick;

        protected void Tick()
        {
            FollowAll();
            NoticeOtherCalls();
            Take(_ticked = Engine.Tick());
            _tick++;
            CheckRecording();

            foreach (PlayerId player in _unchecked)
            {
                foreach (Member member in _members) _pairs.Enqueue((player, member.Id));
            }
            _unchecked.Clear();
            for (int left = _pairs.Count; left > 0 && !IsDisposed; left--) ReconcileNext();
        }

        /// <summary>The last decision. It is false for what has had none.</summary>
        protected bool Sees(TPlayer player, TIdentity identity) =>
            Find(identity) is { } member && Find(player) is { } peer && Engine.Sees(peer.Id, member.Shown);

        /// <summary>Decides the identity's tree for everyone, from where it is now.</summary>
        protected void Decide(TIdentity identity)
        {
            if (Find(identity) is not { } member) return;
            // One that was hidden since the last tick must hide a new child too.
            for (Member? above = member; above != null; above = FindParent(above.Identity))
            {
                if (Follow(above)) Recheck(above);
            }
            Follow(member.Body, identity);
            member.Body.Root.GrewInTick = -1;
            NoticeOtherCalls();
            Take(_evaluated = Engine.Evaluate(member.Id));
        }

        /// <summary>Does so if the tree has grown since its last decision, or that decision was forced.</summary>
        protected void DecideIfNew(TIdentity identity)
        {
            if (Find(identity) is not { } member) return;
            if (member.Body.Root.GrewInTick == _tick || member.Forced != ForcedOf(identity)) Decide(identity);
        }

        /// <summary>Decides the player's whole view, from where everything is now.</summary>
        protected void Decide(TPlayer player)
        {
            if (Find(player) is not { } peer) return;
            FollowAll();
            NoticeOtherCalls();
            Take(_evaluated = Engine.EvaluatePlayer(peer.Id));
        }

        /// <summary>Has the next tick reconcile a pair that the library has changed by itself.</summary>
        protected void Recheck(TPlayer player, TIdentity identity)
        {
            if (Find(identity) is { } member && Find(player) is { } peer) _pairs.Enqueue((peer.Id, member.Id));
        }

        /// <summary>The same for all of a player's pairs.</summary>
        protected void Recheck(TPlayer player)
        {
            if (Find(player) is { } peer) _unchecked.Add(peer.Id);
        }

        private void Recheck(Member member)
        {
            foreach (PlayerId player in _peerById.Keys) _pairs.Enqueue((player, member.Id));
        }

        private void Take(Report report)
        {
            foreach (PlayerDelta delta in report)
            {
                PlayerId player = delta.Player;
                foreach (IdentityId id in delta.OutOfSight) _pairs.Enqueue((player, id));
                foreach (IdentityId id in delta.Entered) _pairs.Enqueue((player, id));
            }
            if (report.RuleError != null) Debug.LogException(report.RuleError);
        }

        // A game that ticks or evaluates the engine itself takes deltas that never come again, and ends our reports.
        private void NoticeOtherCalls()
        {
            try
            {
                _ = _ticked.Count + _evaluated.Count;
            }
            catch (InvalidOperationException)
            {
                _unchecked.UnionWith(_peerById.Keys);
            }
        }

        private void ReconcileNext()
        {
            (PlayerId player, IdentityId id) = _pairs.Dequeue();
            if (!_peerById.TryGetValue(player, out Peer? peer) || !_memberById.TryGetValue(id, out Member? member))
                return;
            try
            {
                if (member.Identity != null)
                    Reconcile(peer.Player, member.Identity, Engine.Sees(player, member.Shown));
            }
            catch (Exception error)
            {
                // The game's serializers and callbacks run in there. One that fails must not hold up the other pairs.
                Debug.LogException(error);
            }
        }
    }
}
