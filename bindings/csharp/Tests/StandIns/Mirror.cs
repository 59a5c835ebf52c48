// The members of Mirror that the package uses. The server calls interest management in the order of Mirror 96.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Mirror
{
    public enum Visibility { Default, ForceHidden, ForceShown }

    public enum ReplacePlayerOptions { KeepAuthority }

    public static class NetworkLoop
    {
        public static Action OnLateUpdate { get; set; }
    }

    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public virtual void OnStartServer() { }
    }

    public sealed class NetworkIdentity : MonoBehaviour
    {
        public uint netId { get; internal set; }
        public Visibility visibility { get; set; }
        public NetworkConnectionToClient connectionToClient { get; internal set; }
        public Dictionary<int, NetworkConnectionToClient> observers { get; } = new();

        public void AssignClientAuthority(NetworkConnectionToClient owner) => connectionToClient = owner;
        public void RemoveClientAuthority() => connectionToClient = null;
    }

    public sealed class NetworkConnectionToClient
    {
        public int connectionId { get; internal set; }
        public bool isReady { get; internal set; }
        public NetworkIdentity identity { get; internal set; }
        public HashSet<NetworkIdentity> observing { get; } = new();
        internal List<string> Sent { get; } = new();

        public override string ToString() => $"connection({connectionId})";

        internal void Show(NetworkIdentity shown)
        {
            shown.observers.Add(connectionId, this);
            observing.Add(shown);
            Sent.Add($"+{shown.name}");
            if (this == NetworkServer.localConnection) NetworkServer.aoi.SetHostVisibility(shown, true);
        }

        internal void Hide(NetworkIdentity hidden)
        {
            Drop(hidden);
            Sent.Add($"-{hidden.name}");
            if (this == NetworkServer.localConnection) NetworkServer.aoi.SetHostVisibility(hidden, false);
        }

        internal void Drop(NetworkIdentity dropped)
        {
            dropped.observers.Remove(connectionId);
            observing.Remove(dropped);
        }
    }

    public abstract class InterestManagementBase : MonoBehaviour
    {
        public virtual void ResetState() { }
        public virtual void OnSpawned(NetworkIdentity identity) { }
        public virtual void OnDestroyed(NetworkIdentity identity) { }
        public abstract bool OnCheckObserver(NetworkIdentity identity, NetworkConnectionToClient newObserver);
        public abstract void Rebuild(NetworkIdentity identity, bool initialize);

        public virtual void SetHostVisibility(NetworkIdentity identity, bool visible) =>
            _ = visible ? Wire.HiddenOnHost.Remove(identity) : Wire.HiddenOnHost.Add(identity);

        protected virtual void OnEnable() => NetworkServer.aoi = this;
        protected void AddObserver(NetworkConnectionToClient to, NetworkIdentity identity) => to.Show(identity);
        protected void RemoveObserver(NetworkConnectionToClient from, NetworkIdentity identity) => from.Hide(identity);
    }

    public static class NetworkServer
    {
        private static uint _lastId;

        public static bool active { get; private set; }
        public static InterestManagementBase aoi { get; set; }
        public static NetworkConnectionToClient localConnection { get; internal set; }
        public static Dictionary<int, NetworkConnectionToClient> connections { get; } = new();
        public static Dictionary<uint, NetworkIdentity> spawned { get; } = new();

        public static void Listen(int _)
        {
            if (aoi != null) aoi.ResetState();
            active = true;
        }

        public static void Shutdown()
        {
            foreach (NetworkConnectionToClient connection in connections.Values.ToList()) Wire.Disconnect(connection);
            foreach (NetworkIdentity identity in spawned.Values.ToList()) Destroy(identity.gameObject);
            spawned.Clear();
            (active, localConnection, _lastId) = (false, null, 0);
            if (aoi != null) aoi.ResetState();
        }

        public static void Spawn(GameObject spawning, NetworkConnectionToClient owner = null)
        {
            NetworkIdentity identity = spawning.transform.GetComponent<NetworkIdentity>();
            (identity.connectionToClient, identity.netId) = (owner, ++_lastId);
            spawning.SetActive(true);
            spawned.Add(identity.netId, identity);
            foreach (NetworkBehaviour behaviour in spawning.GetComponents<NetworkBehaviour>())
                behaviour.OnStartServer();
            if (aoi != null) aoi.OnSpawned(identity);
            if (aoi != null && identity.visibility != Visibility.ForceShown)
            {
                aoi.Rebuild(identity, true);
                return;
            }
            foreach (NetworkConnectionToClient ready in connections.Values.Where(each => each.isReady))
                ready.Show(identity);
        }

        public static void UnSpawn(GameObject leaving)
        {
            NetworkIdentity identity = leaving.transform.GetComponent<NetworkIdentity>();
            if (aoi != null) aoi.OnDestroyed(identity);
            spawned.Remove(identity.netId);
            foreach (NetworkConnectionToClient observer in identity.observers.Values.ToList()) observer.Hide(identity);
            (identity.connectionToClient, identity.netId) = (null, 0);
        }

        public static void Destroy(GameObject leaving)
        {
            UnSpawn(leaving);
            UnityEngine.Object.Destroy(leaving);
        }

        /// <summary>The first batch is made before the player object is spawned.</summary>
        public static void AddPlayerForConnection(NetworkConnectionToClient connection, GameObject player)
        {
            connection.identity = player.transform.GetComponent<NetworkIdentity>();
            connection.identity.connectionToClient = connection;
            SetClientReady(connection);
            Spawn(player, connection);
        }

        public static void ReplacePlayerForConnection(
            NetworkConnectionToClient connection, GameObject player, ReplacePlayerOptions _) =>
            AddPlayerForConnection(connection, player);

        public static void SetClientReady(NetworkConnectionToClient connection)
        {
            connection.isReady = true;
            if (connection.identity == null) return;
            connection.Sent.Add("[");
            foreach (NetworkIdentity identity in spawned.Values.Where(each => each.gameObject.activeSelf))
            {
                bool shown = identity.visibility == Visibility.Default
                    ? aoi == null || aoi.OnCheckObserver(identity, connection)
                    : identity.visibility == Visibility.ForceShown;
                if (shown && !connection.observing.Contains(identity)) connection.Show(identity);
            }
            connection.Sent.Add("]");
        }

        /// <summary>Interest management is not told.</summary>
        public static void SetClientNotReady(NetworkConnectionToClient connection)
        {
            connection.isReady = false;
            foreach (NetworkIdentity identity in connection.observing.ToList()) connection.Drop(identity);
        }
    }

    /// <summary>No part of Mirror: the transport, the frame loop and the host's screen, for tests.</summary>
    public static class Wire
    {
        internal static HashSet<NetworkIdentity> HiddenOnHost { get; } = new();

        public static NetworkConnectionToClient Connect(int id) =>
            NetworkServer.connections[id] = new NetworkConnectionToClient { connectionId = id };

        public static NetworkConnectionToClient ConnectHost() => NetworkServer.localConnection = Connect(0);

        /// <summary>Interest management hears only of the objects.</summary>
        public static void Disconnect(NetworkConnectionToClient connection)
        {
            NetworkServer.connections.Remove(connection.connectionId);
            foreach (NetworkIdentity identity in NetworkServer.spawned.Values.ToList())
            {
                if (identity.connectionToClient == connection) NetworkServer.Destroy(identity.gameObject);
                connection.Drop(identity);
            }
        }

        /// <summary>The messages since the last call: + spawns, - removes, and [ ] is a first batch.</summary>
        public static string Receive(NetworkConnectionToClient connection)
        {
            string messages = string.Join(" ", connection.Sent);
            connection.Sent.Clear();
            return messages;
        }

        public static bool IsDrawnOnHost(NetworkIdentity identity) => !HiddenOnHost.Contains(identity);

        public static void EndFrame() => NetworkLoop.OnLateUpdate?.Invoke();
    }
}
