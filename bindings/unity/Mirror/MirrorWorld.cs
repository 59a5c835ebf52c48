#nullable enable
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>A Mirror server's identities and connections.</summary>
    public sealed class MirrorWorld : NetworkWorld<NetworkIdentity, NetworkConnectionToClient>
    {
        private readonly PurviewForMirror _component;
        // A client can take spawns only once Mirror has sent it the first batch, which needs a player object.
        private readonly HashSet<NetworkConnectionToClient> _welcomed = new();
        private (NetworkConnectionToClient? Connection, NetworkIdentity? First) _batch;
        private ulong _lastPlayer;

        internal MirrorWorld(PurviewForMirror component) : base(component.Settings) => _component = component;

        internal void Update()
        {
            _batch = default;
            ForgetDisconnected();
            _welcomed.RemoveWhere(connection => !connection.isReady || !IsListed(connection));
            foreach (NetworkConnectionToClient connection in NetworkServer.connections.Values)
            {
                if (connection.isReady && connection.identity != null && _welcomed.Add(connection)) Recheck(connection);
            }
            // Some were spawned before the component was enabled.
            if (IdentityCount < NetworkServer.spawned.Count)
            {
                foreach (NetworkIdentity identity in new List<NetworkIdentity>(NetworkServer.spawned.Values))
                    Add(identity);
            }
            Tick();
        }

        internal void OnSpawned(NetworkIdentity identity)
        {
            _batch = default;
            Add(identity);
        }

        internal void OnDestroyed(NetworkIdentity identity)
        {
            _batch = default;
            Remove(identity);
        }

        /// <summary>
        /// Mirror makes a client's first batch by asking about every spawned identity in turn. It has set the player
        /// object by then, but has not spawned it.
        /// </summary>
        internal bool OnCheckObserver(NetworkIdentity identity, NetworkConnectionToClient connection)
        {
            if (_batch.Connection != connection || _batch.First == identity)
            {
                _batch = (connection, identity);
                _welcomed.Add(connection);
                Recheck(connection);
                if (connection.identity != null) Add(connection.identity);
                Decide(connection);
            }
            return Shows(connection, identity, Sees(connection, identity));
        }

        internal void Rebuild(NetworkIdentity identity)
        {
            Decide(identity);
            foreach (NetworkConnectionToClient connection in NetworkServer.connections.Values)
                Reconcile(connection, identity, _welcomed.Contains(connection) && Sees(connection, identity));
        }

        protected override bool IsSpawned(NetworkIdentity identity) =>
            IsListed(identity) || (identity.netId == 0 && IsPlayerObject(identity));

        protected override NetworkIdentity? ParentOf(NetworkIdentity identity)
        {
            for (Transform above = identity.transform.parent; above != null; above = above.parent)
            {
                if (above.TryGetComponent(out NetworkIdentity parent) && IsSpawned(parent)) return parent;
            }
            return null;
        }

        protected override bool TryGetOwner(NetworkIdentity identity, out NetworkConnectionToClient owner) =>
            (owner = identity.connectionToClient) != null;

        protected override bool IsAnchor(NetworkIdentity identity) =>
            IsPlayerObject(identity) || (_component.SeeFromAllOwned && identity.gameObject.activeInHierarchy);

        protected override Forced ForcedOf(NetworkIdentity identity) => identity.visibility switch
        {
            Visibility.ForceShown => Forced.Shown,
            Visibility.ForceHidden => Forced.Hidden,
            _ => Forced.No,
        };

        protected override bool IsConnected(NetworkConnectionToClient player) => IsListed(player);

        // A transport may give a connection's id to the next client.
        protected override PlayerId NewId(NetworkConnectionToClient player) => new(++_lastPlayer);

        protected override bool IsObserver(NetworkConnectionToClient player, NetworkIdentity identity) =>
            player.observing.Contains(identity);

        protected override void Reconcile(NetworkConnectionToClient player, NetworkIdentity identity, bool sees)
        {
            bool shows = Shows(player, identity, sees);
            if (shows != IsObserver(player, identity) && IsListed(identity))
                _component.SetObserver(player, identity, shows);
        }

        private static bool IsListed(NetworkIdentity identity) =>
            NetworkServer.spawned.TryGetValue(identity.netId, out NetworkIdentity? listed) &&
            ReferenceEquals(listed, identity);

        private static bool IsListed(NetworkConnectionToClient connection) =>
            NetworkServer.connections.GetValueOrDefault(connection.connectionId) == connection;

        private static bool IsPlayerObject(NetworkIdentity identity) =>
            ReferenceEquals(identity.connectionToClient?.identity, identity);

        private bool Shows(NetworkConnectionToClient connection, NetworkIdentity identity, bool sees)
        {
            if (!connection.isReady) return false;
            // Mirror counts on an owner having what it owns, even under a hidden parent.
            if (identity.connectionToClient == connection) return true;
            if (identity.visibility == Visibility.ForceShown)
                return _welcomed.Contains(connection) || IsObserver(connection, identity);
            return sees && identity.visibility == Visibility.Default && _welcomed.Contains(connection);
        }
    }
}
