#nullable enable
using System.Collections.Generic;
using System.Linq;
using PurrNet;

namespace Purview.Unity
{
    /// <summary>A PurrNet server's identities and players.</summary>
    public sealed class PurrNetWorld : NetworkWorld<NetworkIdentity, PlayerID>
    {
        private readonly NetworkManager _manager;
        private readonly List<NetworkIdentity> _siblings = new();

        internal PurrNetWorld(PurviewSettings settings, NetworkManager manager) : base(settings) => _manager = manager;

        internal void Update() => Tick();

        internal void OnJoined(PlayerID player) => Add(player);

        // A player who comes back has the same id, and still owns what was not despawned.
        internal void OnLeft(PlayerID player) => Remove(player, forget: false);

        internal void OnEarlySpawn(NetworkIdentity identity) => Add(identity);

        /// <summary>It is the only announcement of a scene object.</summary>
        internal void OnSpawned(NetworkIdentity identity)
        {
            Add(identity);
            if (identity.id is { } id && identity.IsObserver(id.scope)) Recheck(id.scope, identity);
        }

        internal void OnDespawned(NetworkIdentity identity) => Remove(identity);

        /// <summary>PurrNet adds owners, spawners, whitelisted players and a host without asking the rule.</summary>
        internal void OnObserverAdded(PlayerID player, NetworkIdentity identity)
        {
            if (!Sees(player, identity)) Recheck(player, identity);
        }

        /// <summary>PurrNet asks in the call that spawns, long before <c>OnSpawned</c>.</summary>
        internal bool CanSee(PlayerID player, NetworkIdentity identity)
        {
            DecideIfNew(identity);
            // A client that spawns something is made its owner by a later packet, and must not lose it until then.
            if (!identity.isFullySpawned && identity.id?.scope == player && identity.IsObserver(player)) return true;
            if (!Sees(player, identity)) return false;
            // PurrNet takes the parent of what it evaluates for visible, though a rule of its own may hide that.
            if (identity.parent == null || IsAnyObserved(player, identity.parent)) return true;
            Recheck(player, identity);
            return false;
        }

        private bool IsAnyObserved(PlayerID player, NetworkIdentity identity)
        {
            identity.GetComponents(_siblings);
            foreach (NetworkIdentity sibling in _siblings)
            {
                if (sibling.IsObserver(player)) return true;
            }
            return false;
        }

        protected override bool IsSpawned(NetworkIdentity identity) => identity.IsSpawned(true);

        protected override NetworkIdentity? ParentOf(NetworkIdentity identity) => identity.parent;

        protected override bool TryGetOwner(NetworkIdentity identity, out PlayerID owner)
        {
            PlayerID? given = identity.owner;
            owner = given.GetValueOrDefault();
            return given.HasValue;
        }

        // In the engine, an object's first identity gives sight for all that have its owner.
        protected override bool IsAnchor(NetworkIdentity identity)
        {
            if (identity.isActiveAndEnabled) return true;
            identity.GetComponents(_siblings);
            foreach (NetworkIdentity sibling in _siblings)
            {
                if (sibling.isActiveAndEnabled && sibling.owner == identity.owner) return true;
            }
            return false;
        }

        // PurrNet decides an identity that has a rule set of its own, and hides its children if need be.
        protected override Forced ForcedOf(NetworkIdentity identity) =>
            identity.GetOverrideOrDefault(null!) != null ? Forced.Shown : Forced.No;

        protected override IReadOnlyCollection<PlayerID> WhitelistOf(NetworkIdentity identity) => identity.whitelist;

        protected override IReadOnlyCollection<PlayerID> BlacklistOf(NetworkIdentity identity) => identity.blacklist;

        protected override bool IsConnected(PlayerID player) => _manager.players.Contains(player);

        protected override PlayerId NewId(PlayerID player) => new(player.id.value);

        protected override bool IsObserver(PlayerID player, NetworkIdentity identity) => identity.IsObserver(player);

        protected override void Reconcile(PlayerID player, NetworkIdentity identity, bool sees)
        {
            if (identity.IsObserver(player) == sees) return;
            // PurrNet takes the parent of what it evaluates for visible. Whoever spawns by hand picks the observers.
            NetworkIdentity root = identity.GetRootIdentity();
            if (!root.isManualSpawn) root.EvaluateVisibility(player);
        }
    }
}
