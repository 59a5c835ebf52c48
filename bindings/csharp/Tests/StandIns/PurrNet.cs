// The members of PurrNet that the package uses. Its events come in the order of PurrNet 1.18.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using PurrNet.Modules;
using UnityEngine;

namespace PurrNet
{
    public readonly struct PlayerID
    {
        public PlayerID(ulong value) => id = (value, false);

        public (ulong value, bool) id { get; }

        public static bool operator ==(PlayerID left, PlayerID right) => left.id == right.id;
        public static bool operator !=(PlayerID left, PlayerID right) => left.id != right.id;
        public override bool Equals(object other) => other is PlayerID player && this == player;
        public override int GetHashCode() => id.GetHashCode();
        public override string ToString() => $"{id.value:000}";
    }

    public struct NetworkID
    {
        /// <summary>The client that spawned it, or else 0.</summary>
        public PlayerID scope { get; internal set; }
    }

    public abstract class NetworkVisibilityRule : ScriptableObject
    {
        protected internal NetworkManager manager { get; internal set; }
        public abstract int complexity { get; }

        public abstract bool CanSee(PlayerID player, NetworkIdentity target);
    }

    public sealed class NetworkVisibilityRuleSet : ScriptableObject
    {
        private NetworkVisibilityRule[] _rules, _ready = Array.Empty<NetworkVisibilityRule>();

        public bool childrenInherit { get; internal set; } = true;

        public void Setup(NetworkManager manager)
        {
            foreach (NetworkVisibilityRule rule in _ready = _rules) rule.manager = manager;
        }

        public bool CanSee(PlayerID player, NetworkIdentity target) => _ready.Any(rule => rule.CanSee(player, target));

        internal static NetworkVisibilityRuleSet Of(params NetworkVisibilityRule[] rules) =>
            new() { _rules = rules, _ready = rules };
    }

    public class NetworkIdentity : MonoBehaviour
    {
        public NetworkID? id { get; internal set; }
        public PlayerID? owner { get; internal set; }
        public NetworkIdentity parent { get; internal set; }
        public bool isFullySpawned { get; internal set; }
        public bool isManualSpawn { get; internal set; }
        public HashSet<PlayerID> whitelist { get; } = new();
        public HashSet<PlayerID> blacklist { get; } = new();
        internal HashSet<PlayerID> Observers { get; } = new();
        internal NetworkVisibilityRuleSet Override { get; set; }
        internal HierarchyFactory Hierarchy { get; set; }

        public bool IsSpawned(bool asServer) => asServer && id.HasValue;
        public bool IsObserver(PlayerID player) => Observers.Contains(player);
        public NetworkIdentity GetRootIdentity() => parent?.GetRootIdentity() ?? GetComponent<NetworkIdentity>();
        public NetworkVisibilityRuleSet GetOverrideOrDefault(NetworkVisibilityRuleSet rules) => Override ?? rules;
        public void EvaluateVisibility(PlayerID player) => Hierarchy.Evaluate(player, this);
    }

    public sealed class NetworkManager : MonoBehaviour
    {
        private readonly List<PlayerID> _players = new();
        private NetworkVisibilityRuleSet _visibilityRules;
        private Action<NetworkManager, bool> _started, _stopping;

        public event Action<PlayerID, bool, bool> onPlayerJoined;
        public event Action<PlayerID, bool> onPlayerLeft;
        public event Action<bool> onPreTick;

        public bool isServer { get; private set; }
        public IReadOnlyList<PlayerID> players => _players;
        public NetworkVisibilityRuleSet visibilityRules
        {
            get => _visibilityRules;
            internal set => _visibilityRules = value;
        }
        internal HierarchyFactory Hierarchy { get; private set; }

        public T GetModule<T>(bool asServer) where T : class => asServer ? Hierarchy as T : null;

        public bool TryGetModule<T>(bool asServer, out T module) where T : class =>
            (module = GetModule<T>(asServer)) != null;

        public void RegisterEvents(Action<NetworkManager, bool> started, Action<NetworkManager, bool> stopping) =>
            (_started, _stopping) = (_started + started, _stopping + stopping);

        public void UnregisterEvents(Action<NetworkManager, bool> started, Action<NetworkManager, bool> stopping) =>
            (_started, _stopping) = (_started - started, _stopping - stopping);

        /// <summary>The scene takes the rules, and spawns its objects, before the start is announced.</summary>
        internal void StartServer(params NetworkIdentity[] inScene)
        {
            Hierarchy = new HierarchyFactory(_visibilityRules);
            foreach (NetworkIdentity identity in inScene) Hierarchy.Spawn(identity);
            _started?.Invoke(this, true);
            isServer = true;
        }

        internal void StopServer()
        {
            HierarchyFactory ended = Hierarchy;
            Hierarchy = null;
            _stopping?.Invoke(this, true);
            isServer = false;
            _players.Clear();
            ended.DespawnAll();
        }

        /// <summary>A host's client raises the same events again.</summary>
        internal void StartAndStopClient(PlayerID player)
        {
            _started?.Invoke(this, false);
            onPreTick?.Invoke(false);
            onPlayerLeft?.Invoke(player, false);
            _stopping?.Invoke(this, false);
        }

        internal void Join(PlayerID player)
        {
            _players.Add(player);
            onPlayerJoined?.Invoke(player, false, true);
        }

        internal void Leave(PlayerID player)
        {
            _players.Remove(player);
            onPlayerLeft?.Invoke(player, true);
            Hierarchy.Unload(player);
        }

        internal void Tick()
        {
            onPreTick?.Invoke(true);
            Hierarchy.FinishSpawns(by: default);
        }
    }
}

namespace PurrNet.Modules
{
    /// <summary>With one scene.</summary>
    public sealed class HierarchyFactory
    {
        private readonly NetworkVisibilityRuleSet _rules;
        private readonly List<NetworkIdentity> _spawned = new();
        private readonly List<PlayerID> _loaded = new();
        private readonly Dictionary<PlayerID, string> _sent = new();

        internal HierarchyFactory(NetworkVisibilityRuleSet rules) => _rules = rules;

        public event Action<NetworkIdentity> onEarlyIdentityAdded, onIdentityAdded, onIdentityRemoved;
        public event Action<PlayerID, NetworkIdentity> onObserverAdded;

        internal int Evaluations { get; private set; }

        /// <summary>The rule is asked at once. A client that spawns observes, but does not own.</summary>
        internal void Spawn(NetworkIdentity root, PlayerID by = default)
        {
            foreach (NetworkIdentity identity in Tree(root))
            {
                identity.parent = identity.transform.parent?.GetComponent<NetworkIdentity>();
                (identity.id, identity.Hierarchy) = (new NetworkID { scope = by }, this);
                _spawned.Add(identity);
                onEarlyIdentityAdded?.Invoke(identity);
                if (by != default) Observe(by, identity);
            }
            foreach (PlayerID player in _loaded) Evaluate(player, root);
        }

        /// <summary>The server's spawns finish in the next tick, and a client's with its next packet.</summary>
        internal void FinishSpawns(PlayerID by)
        {
            foreach (NetworkIdentity identity in _spawned.Where(each => !each.isFullySpawned && each.id?.scope == by))
            {
                if (by != default) _loaded.ForEach(player => Evaluate(player, identity));
                identity.isFullySpawned = true;
                onIdentityAdded?.Invoke(identity);
            }
        }

        internal void Despawn(NetworkIdentity root) => Tree(root).ToList().ForEach(DespawnAlone);

        internal void DespawnAll() => _spawned.ToList().ForEach(DespawnAlone);

        internal void DespawnAlone(NetworkIdentity identity)
        {
            foreach (PlayerID player in identity.Observers.ToList()) Show(player, identity, false);
            (identity.id, identity.isFullySpawned) = (null, false);
            _spawned.Remove(identity);
            onIdentityRemoved?.Invoke(identity);
            identity.owner = null;
        }

        /// <summary>A host is made an observer of everything before it has loaded the scene.</summary>
        internal void CatchUpHost(PlayerID host) => _spawned.ForEach(identity => Observe(host, identity));

        internal void Load(PlayerID player)
        {
            _loaded.Add(player);
            foreach (NetworkIdentity root in _spawned.Select(each => each.GetRootIdentity()).Distinct())
                Evaluate(player, root);
        }

        internal void Unload(PlayerID player)
        {
            _loaded.Remove(player);
            _spawned.ForEach(identity => identity.Observers.Remove(player));
        }

        /// <summary>It works downwards from here, and takes the parent for visible.</summary>
        internal void Evaluate(PlayerID player, NetworkIdentity top)
        {
            Evaluations++;
            if (_loaded.Contains(player)) Evaluate(player, top, _rules, parentVisible: true);
        }

        /// <summary>The messages since the last call: + spawns and - despawns.</summary>
        internal string Receive(PlayerID player) => _sent.Remove(player, out string messages) ? messages.Trim() : "";

        private static IEnumerable<NetworkIdentity> Tree(NetworkIdentity root) =>
            root.GetComponents<NetworkIdentity>().Concat(Player.Objects
                .Where(each => each != null && each.transform.parent == root.transform)
                .SelectMany(child => Tree(child.transform.GetComponent<NetworkIdentity>())));

        private void Evaluate(PlayerID player, NetworkIdentity top, NetworkVisibilityRuleSet rules, bool parentVisible)
        {
            bool anyVisible = false;
            foreach (NetworkIdentity identity in top.GetComponents<NetworkIdentity>().Where(_spawned.Contains))
            {
                NetworkVisibilityRuleSet own = identity.GetOverrideOrDefault(rules);
                if (own?.childrenInherit == true) rules = own;
                bool visible = parentVisible && (identity.whitelist.Contains(player) ||
                    (!identity.blacklist.Contains(player) &&
                     (own == null || identity.owner == player || own.CanSee(player, identity))));
                Show(player, identity, visible);
                anyVisible |= visible;
            }
            foreach (NetworkIdentity child in _spawned.Where(each => each.parent?.transform == top.transform).ToList())
                Evaluate(player, child, rules, anyVisible);
        }

        private void Show(PlayerID player, NetworkIdentity identity, bool visible)
        {
            if (visible ? Observe(player, identity) : identity.Observers.Remove(player))
                _sent[player] = $"{_sent.GetValueOrDefault(player)} {(visible ? '+' : '-')}{identity.name}";
        }

        private bool Observe(PlayerID player, NetworkIdentity identity)
        {
            if (!identity.Observers.Add(player)) return false;
            onObserverAdded?.Invoke(player, identity);
            return true;
        }
    }
}
