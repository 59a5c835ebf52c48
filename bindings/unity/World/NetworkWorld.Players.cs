// Adding and removing players.
#nullable enable
using System;
using System.Collections.Generic;

namespace Purview.Unity
{
    public abstract partial class NetworkWorld<TIdentity, TPlayer>
    {
        private readonly Dictionary<TPlayer, Peer> _peerOf = new();
        private readonly Dictionary<PlayerId, Peer> _peerById = new();

        /// <summary>Raised before the player sees anything, also after a reconnect: the place to join groups.</summary>
        public event Action<TPlayer, PlayerId>? PlayerAdded;

        /// <summary>It lasts until the player leaves.</summary>
        public PlayerId IdOf(TPlayer player) =>
            Find(player)?.Id ?? throw new ArgumentException($"The player {player} is not connected.");

        /// <summary>A custom rule may ask this.</summary>
        public bool TryGetPlayer(PlayerId id, out TPlayer player)
        {
            player = _peerById.TryGetValue(id, out Peer? peer) ? peer.Player : default!;
            return peer != null;
        }

        protected void Add(TPlayer player) => Find(player);

        /// <summary>Unless <paramref name="forget"/> is set, the id stays on blacklists.</summary>
        protected void Remove(TPlayer player, bool forget)
        {
            if (!_peerOf.Remove(player, out Peer? peer)) return;
            _peerById.Remove(peer.Id);
            foreach (IdentityId id in Engine.OwnedBy(peer.Id)) _memberById[id].Owner = null;
            Engine.RemovePlayer(peer.Id, forget: forget);
        }

        /// <summary>For a library that does not announce who has left.</summary>
        protected void ForgetDisconnected()
        {
            List<TPlayer>? gone = null;
            foreach (TPlayer player in _peerOf.Keys)
            {
                if (!IsConnected(player)) (gone ??= new List<TPlayer>()).Add(player);
            }
            if (gone == null) return;
            foreach (TPlayer player in gone) Remove(player, forget: true);
        }

        private Peer? Find(TPlayer player) =>
            _peerOf.TryGetValue(player, out Peer? peer) ? peer : IsConnected(player) ? Join(player) : null;

        private Peer Join(TPlayer player)
        {
            var peer = new Peer(player, NewId(player));
            Engine.AddPlayer(peer.Id);
            _peerOf.Add(player, peer);
            _peerById.Add(peer.Id, peer);
            _unchecked.Add(peer.Id);
            if (PlayerAdded is { } added) Guarded(() => added(player, peer.Id));
            return peer;
        }

        private sealed class Peer
        {
            public readonly TPlayer Player;
            public readonly PlayerId Id;

            public Peer(TPlayer player, PlayerId id) => (Player, Id) = (player, id);
        }
    }
}
