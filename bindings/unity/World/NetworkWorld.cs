// What an adapter must tell about its network library.
#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>What a network library decides about an identity without asking the rules.</summary>
    public enum Forced { No, Shown, Hidden }

    /// <summary>
    /// Keeps an engine in step with a network library's identities and players, and the library's observers in step
    /// with the engine.
    /// </summary>
    /// <remarks>
    /// Neither Unity nor the libraries announce every change, so each tick reads each identity's state and passes on
    /// what differs. An identity or player is added when it is first mentioned, whichever callback comes first.
    /// </remarks>
    public abstract partial class NetworkWorld<TIdentity, TPlayer> : PurviewWorld
        where TIdentity : Component
        where TPlayer : notnull
    {
        protected NetworkWorld(PurviewSettings settings) : base(settings)
        {
            _shown = Engine.AddRuleSet(new RuleSet(new AlwaysRule()) { ChildrenInherit = false });
            _hidden = Engine.AddRuleSet(new RuleSet(new NeverRule()) { ChildrenInherit = false });
            _ticked = Engine.Tick();
            _evaluated = Engine.Evaluate(ReadOnlySpan<IdentityId>.Empty);
        }

        protected abstract bool IsSpawned(TIdentity identity);

        /// <summary>Any identity of the nearest networked object above.</summary>
        protected abstract TIdentity? ParentOf(TIdentity identity);

        protected abstract bool TryGetOwner(TIdentity identity, out TPlayer owner);

        /// <summary>Whether its owner sees from it.</summary>
        protected abstract bool IsAnchor(TIdentity identity);

        protected abstract Forced ForcedOf(TIdentity identity);

        protected virtual IReadOnlyCollection<TPlayer> WhitelistOf(TIdentity identity) => Array.Empty<TPlayer>();

        protected virtual IReadOnlyCollection<TPlayer> BlacklistOf(TIdentity identity) => Array.Empty<TPlayer>();

        protected abstract bool IsConnected(TPlayer player);

        /// <summary>The id of a player who has just come.</summary>
        protected abstract PlayerId NewId(TPlayer player);

        protected abstract bool IsObserver(TPlayer player, TIdentity identity);

        /// <summary>Makes the library agree with the engine's answer. It may do so already.</summary>
        protected abstract void Reconcile(TPlayer player, TIdentity identity, bool sees);
    }
}
