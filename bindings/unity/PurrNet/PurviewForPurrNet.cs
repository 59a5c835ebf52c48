#nullable enable
using System;
using PurrNet;
using PurrNet.Modules;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>PurrNet's visibility, decided by Purview. Put it beside the network manager.</summary>
    // It wakes just after the manager, before anything starts the server: a scene keeps the rules it starts with.
    [DefaultExecutionOrder(-998), DisallowMultipleComponent, AddComponentMenu("PurrNet/Purview For PurrNet")]
    public sealed class PurviewForPurrNet : MonoBehaviour
    {
        public PurviewSettings Settings = new();

        private NetworkManager _manager = null!;
        private HierarchyFactory? _hierarchy;
        private PurviewRule? _rule;
        private PurrNetWorld? _world;

        /// <summary>Raised once for each run of the server, before anything is in the world.</summary>
        public event Action<PurrNetWorld>? Started;

        /// <summary>For the server's use. It ends when the server stops.</summary>
        public PurrNetWorld World => _world ?? StartWorld();

        private void Awake()
        {
            if (!TryGetComponent(out _manager))
                throw new InvalidOperationException($"Purview For PurrNet needs a NetworkManager on {name}.");
            if (_manager.isServer)
                throw new InvalidOperationException("Purview For PurrNet must be added before the server starts.");
            _rule = PurviewRule.Install(_manager, CanSee);
            _manager.RegisterEvents(Subscribe, Unsubscribe);
        }

        private void OnDestroy()
        {
            if (_rule == null) return;
            _rule.Uninstall();
            _manager.UnregisterEvents(Subscribe, Unsubscribe);
            Unsubscribe(_manager, asServer: true);
        }

        private void OnDrawGizmos() => _world?.DrawRanges();

        private void OnDrawGizmosSelected()
        {
            if (_world == null) RangeGizmo.Draw(Settings, transform.position);
        }

        private void Subscribe(NetworkManager manager, bool asServer)
        {
            if (!asServer) return;
            // A server whose transport failed was never announced as stopped.
            if (_hierarchy != null) Unsubscribe(manager, asServer);
            PurrNetWorld world = World;
            _hierarchy = manager.GetModule<HierarchyFactory>(true);
            _hierarchy.onEarlyIdentityAdded += world.OnEarlySpawn;
            _hierarchy.onIdentityAdded += world.OnSpawned;
            _hierarchy.onIdentityRemoved += world.OnDespawned;
            _hierarchy.onObserverAdded += world.OnObserverAdded;
            manager.onPlayerJoined += OnPlayerJoined;
            manager.onPlayerLeft += OnPlayerLeft;
            manager.onPreTick += OnPreTick;
        }

        private void Unsubscribe(NetworkManager manager, bool asServer)
        {
            if (!asServer || _world == null) return;
            if (_hierarchy != null)
            {
                _hierarchy.onEarlyIdentityAdded -= _world.OnEarlySpawn;
                _hierarchy.onIdentityAdded -= _world.OnSpawned;
                _hierarchy.onIdentityRemoved -= _world.OnDespawned;
                _hierarchy.onObserverAdded -= _world.OnObserverAdded;
            }
            manager.onPlayerJoined -= OnPlayerJoined;
            manager.onPlayerLeft -= OnPlayerLeft;
            manager.onPreTick -= OnPreTick;
            _world.Dispose();
            (_world, _hierarchy) = (null, null);
        }

        private bool CanSee(PlayerID player, NetworkIdentity identity) =>
            _world != null && _world.CanSee(player, identity);

        private void OnPlayerJoined(PlayerID player, bool isReconnect, bool asServer)
        {
            if (asServer) World.OnJoined(player);
        }

        private void OnPlayerLeft(PlayerID player, bool asServer)
        {
            if (asServer) World.OnLeft(player);
        }

        // PurrNet sends in the tick that follows.
        private void OnPreTick(bool asServer)
        {
            if (asServer) _world?.Update();
        }

        private PurrNetWorld StartWorld()
        {
            // `isServer` is still false while the scene's objects spawn.
            if (!_manager.TryGetModule(true, out HierarchyFactory _))
                throw new InvalidOperationException("Purview has a world only while the server runs.");
            _world = new PurrNetWorld(Settings, _manager);
            try
            {
                Started?.Invoke(_world);
            }
            catch (Exception error)
            {
                // Nothing would be subscribed otherwise, and every view would stay as it was at its spawn.
                Debug.LogException(error);
            }
            return _world;
        }
    }
}
