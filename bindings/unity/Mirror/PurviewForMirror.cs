#nullable enable
using System;
using Mirror;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>Mirror's interest management, decided by Purview. Put it beside the network manager.</summary>
    [AddComponentMenu("Network/Purview For Mirror")]
    public sealed class PurviewForMirror : InterestManagementBase
    {
        public PurviewSettings Settings = new();

        [Tooltip("Seconds between ticks. A spawn or a join does not wait for one."), Min(0)]
        public float Interval = 0.05f;

        [Tooltip("A player sees from every active object it owns, and not from its player object alone.")]
        public bool SeeFromAllOwned;

        private MirrorWorld? _world;
        private double _nextTick;

        /// <summary>Raised once for each run of the server, before anything is in the world.</summary>
        public event Action<MirrorWorld>? Started;

        /// <summary>There is one while the server runs.</summary>
        public MirrorWorld World => _world ?? StartWorld();

        public override void ResetState()
        {
            _world?.Dispose();
            (_world, _nextTick) = (null, 0);
        }

        public override void OnSpawned(NetworkIdentity identity) => World.OnSpawned(identity);

        public override void OnDestroyed(NetworkIdentity identity) => _world?.OnDestroyed(identity);

        public override bool OnCheckObserver(NetworkIdentity identity, NetworkConnectionToClient newObserver) =>
            World.OnCheckObserver(identity, newObserver);

        public override void Rebuild(NetworkIdentity identity, bool initialize)
        {
            World.Rebuild(identity);
            // A host has every object from the start, and is sent no message to hide one that it never observed.
            if (initialize && NetworkServer.localConnection?.observing.Contains(identity) != true)
                SetHostVisibility(identity, false);
        }

        internal void SetObserver(NetworkConnectionToClient connection, NetworkIdentity identity, bool observes)
        {
            if (observes) AddObserver(connection, identity);
            else RemoveObserver(connection, identity);
        }

        protected override void OnEnable()
        {
            // Reloading the manager's scene makes a copy, which Mirror destroys. It must not take over meanwhile.
            if (!NetworkServer.active || NetworkServer.aoi is not PurviewForMirror other || other == null)
                base.OnEnable();
            // Mirror goes on using a disabled component, so the ticks go on too.
            NetworkLoop.OnLateUpdate -= BeforeSending;
            NetworkLoop.OnLateUpdate += BeforeSending;
        }

        private void OnDestroy()
        {
            NetworkLoop.OnLateUpdate -= BeforeSending;
            ResetState();
        }

        private void OnDrawGizmos() => _world?.DrawRanges();

        private void OnDrawGizmosSelected()
        {
            if (_world == null) RangeGizmo.Draw(Settings, transform.position);
        }

        private void BeforeSending()
        {
            // Without interest management, Mirror would send everything to everyone.
            if (NetworkServer.aoi == null && enabled) base.OnEnable();
            if (!NetworkServer.active || NetworkServer.aoi != this || Time.unscaledTimeAsDouble < _nextTick) return;
            _nextTick = Math.Max(_nextTick + Interval, Time.unscaledTimeAsDouble);
            try
            {
                World.Update();
            }
            catch (Exception error)
            {
                // Mirror sends nothing in a frame in which this throws.
                Debug.LogException(error);
            }
        }

        private MirrorWorld StartWorld()
        {
            if (!NetworkServer.active)
                throw new InvalidOperationException("Purview has a world only while the server runs.");
            _world = new MirrorWorld(this);
            try
            {
                Started?.Invoke(_world);
            }
            catch (Exception error)
            {
                // It would break off the spawn that started the world.
                Debug.LogException(error);
            }
            return _world;
        }
    }
}
