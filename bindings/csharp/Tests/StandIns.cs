// The few members of Unity and PurrNet that Samples/ uses, so that it can be compiled and run without an editor.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
    }

    public struct LayerMask
    {
        public int value;

        public static implicit operator LayerMask(int value) => new() { value = value };
    }

    public sealed class Transform
    {
        public Vector3 position;
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new();
        internal object? Sibling { get; set; }

        public T GetComponent<T>() => this is T self ? self : Sibling is T sibling ? sibling : default!;

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public sealed class SerializeField : Attribute { }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string? menuName { get; set; }
    }
}

namespace PurrNet
{
    public enum PlayerID { }

    public sealed class NetworkManager
    {
        public event Action<PlayerID, bool, bool>? onPlayerJoined;
        public event Action<PlayerID, bool>? onPlayerLeft;

        internal void Join(PlayerID player) => onPlayerJoined?.Invoke(player, false, true);
        internal void Leave(PlayerID player) => onPlayerLeft?.Invoke(player, true);
    }

    public abstract class NetworkVisibilityRule
    {
        public abstract int complexity { get; }

        public abstract bool CanSee(PlayerID player, NetworkIdentity target);
    }

    public class NetworkIdentity : UnityEngine.MonoBehaviour
    {
        public PlayerID? owner { get; internal set; }
        public int layer { get; internal set; }
        internal List<PlayerID> Evaluated { get; } = new();
        internal HashSet<PlayerID> Observers { get; } = new();
        internal NetworkVisibilityRule? Rule { get; set; }

        private readonly List<NetworkIdentity> _children = new();
        private NetworkIdentity? _parent;

        public NetworkIdentity GetRootIdentity() => _parent?.GetRootIdentity() ?? this;

        /// <summary>As PurrNet does, it works downwards from here, and takes the parent for visible.</summary>
        public void EvaluateVisibility(PlayerID player) => Evaluate(player, isParentVisible: true);

        internal void Carry(NetworkIdentity child)
        {
            _children.Add(child);
            child._parent = this;
        }

        private void Evaluate(PlayerID player, bool isParentVisible)
        {
            Evaluated.Add(player);
            bool isVisible = isParentVisible && (Rule?.CanSee(player, this) ?? true);
            _ = isVisible ? Observers.Add(player) : Observers.Remove(player);
            foreach (NetworkIdentity child in _children) child.Evaluate(player, isVisible);
        }

        protected virtual void OnSpawned(bool asServer) { }
        protected virtual void OnDespawned(bool asServer) { }
        protected virtual void OnOwnerChanged(PlayerID? oldOwner, PlayerID? newOwner, bool asServer) { }
        protected virtual void OnOwnerReconnected(PlayerID ownerId) { }
    }
}
