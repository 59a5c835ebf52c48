using System.Reflection;
using PurrNet;

namespace Purview.Tests
{
    internal sealed class SampleTests : Fixture
    {
        public void ThePurrNetSampleEvaluatesOnlyWhatChanged()
        {
            const PlayerID Player = (PlayerID)7;
            var manager = new NetworkManager();
            var server = new PurviewServer { Sibling = manager };
            var rule = new PurviewRule();
            PurviewMirror avatar = new(), wolf = new();
            wolf.transform.position.x = 20;
            Send(server, "Awake");
            Send(avatar, "OnSpawned", true);
            Send(wolf, "OnSpawned", true);
            Send(avatar, "OnOwnerChanged", null, Player, true);
            manager.Join(Player);
            True(!rule.CanSee(Player, wolf) && rule.CanSee(Player, new NetworkIdentity()));

            Send(server, "FixedUpdate");
            Send(server, "FixedUpdate");
            Items(wolf.Evaluated, Player);
            True(rule.CanSee(Player, new NetworkIdentity { Sibling = wolf }));

            wolf.transform.position.x = 40;
            Send(server, "FixedUpdate");
            Items(wolf.Evaluated, Player, Player);
            True(!rule.CanSee(Player, wolf));

            Send(wolf, "OnDespawned", true);
            manager.Leave(Player);
            Equal((server.Engine.GetIdentities().Length, server.Engine.GetPlayers().Length), (1, 0));
            Send(server, "OnDestroy");
        }

        public void ThePurrNetSampleHidesThePassengerOfAHiddenVehicle()
        {
            const PlayerID Player = (PlayerID)7;
            var server = new PurviewServer { Sibling = new NetworkManager() };
            var rule = new PurviewRule();
            PurviewMirror avatar = new() { owner = Player }, ship = new() { Rule = rule }, sailor = new() { Rule = rule };
            ship.Carry(sailor);
            (ship.transform.position.x, sailor.transform.position.x) = (40, 25);
            Send(server, "Awake");
            foreach (PurviewMirror mirror in new[] { avatar, ship, sailor }) Send(mirror, "OnSpawned", true);
            Send(server, "FixedUpdate");
            Items(sailor.Observers);

            ship.transform.position.x = 28;
            Send(server, "FixedUpdate");
            Items(sailor.Observers, Player);
            Send(server, "OnDestroy");
        }

        private static void Send(object component, string message, params object?[] arguments) => component.GetType()
            .GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)!.Invoke(component, arguments);
    }
}
