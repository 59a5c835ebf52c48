using Mirror;
using Purview.Unity;
using UnityEngine;

namespace Purview.Tests
{
    /// <summary>A running Mirror server with the component's default settings, and nothing in it.</summary>
    internal abstract class MirrorFixture : UnityFixture
    {
        protected MirrorFixture()
        {
            Adapter = Make<PurviewForMirror>("manager");
            NetworkServer.Listen(100);
        }

        protected PurviewForMirror Adapter { get; }
        protected MirrorWorld World => Adapter.World;

        protected static NetworkIdentity Spawn(
            string name, float x, Component? parent = null, Visibility visibility = Visibility.Default)
        {
            NetworkIdentity identity = Make<NetworkIdentity>(name, x, parent);
            identity.visibility = visibility;
            NetworkServer.Spawn(identity.gameObject);
            return identity;
        }

        protected static NetworkConnectionToClient Join(
            string name, float x, NetworkConnectionToClient? connection = null)
        {
            connection ??= Wire.Connect(NetworkServer.connections.Count + 1);
            NetworkServer.SetClientReady(connection);
            NetworkServer.AddPlayerForConnection(connection, Make<NetworkIdentity>(name, x).gameObject);
            return connection;
        }

        /// <summary>Ann at x = 0, whose first messages have been read.</summary>
        protected static NetworkConnectionToClient JoinAnn()
        {
            NetworkConnectionToClient ann = Join("ann", 0);
            Tick();
            Wire.Receive(ann);
            return ann;
        }

        protected static void Tick()
        {
            Time.unscaledTimeAsDouble++;
            Wire.EndFrame();
            ThrowLogged();
        }

        protected static void Gets(NetworkConnectionToClient connection, string messages)
        {
            ThrowLogged();
            Equal(Wire.Receive(connection), messages);
        }

        protected static void TickGives(NetworkConnectionToClient connection, string messages)
        {
            Tick();
            Gets(connection, messages);
        }
    }
}
