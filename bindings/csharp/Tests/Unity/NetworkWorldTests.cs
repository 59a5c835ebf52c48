using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mirror;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Purview.Tests
{
    /// <summary>What both adapters share, tried through Mirror's.</summary>
    internal sealed class NetworkWorldTests : MirrorFixture
    {
        public void MovesAndSettingsAreFollowed()
        {
            NetworkIdentity wolf = Spawn("wolf", 50);
            NetworkConnectionToClient ann = JoinAnn();
            foreach ((float x, string messages) in new[] { (33, ""), (25, "+wolf"), (33, ""), (40, "-wolf") })
            {
                Move(wolf, x);
                TickGives(ann, messages);
            }
            Adapter.Settings.Distance = 45;
            TickGives(ann, "+wolf");
            Adapter.Settings.AnchorLayers = 1 << 3;
            TickGives(ann, "-wolf");
            ann.identity.gameObject.layer = 3;
            TickGives(ann, "+wolf");
        }

        public void ScenesAreApartAndWhatOutlivesThemIsInTheActiveOne()
        {
            Scene copy = SceneManager.CreateScene("Main"), lasting = SceneManager.CreateScene("DontDestroyOnLoad");
            Spawn("wolf", 20);
            SceneManager.MoveGameObjectToScene(Spawn("bear", 20).gameObject, copy);
            NetworkConnectionToClient ann = Join("ann", 0);
            TickGives(ann, "[ +wolf ] +ann");
            SceneManager.MoveGameObjectToScene(ann.identity.gameObject, lasting);
            TickGives(ann, "");
            SceneManager.SetActiveScene(copy);
            TickGives(ann, "-wolf +bear");
            Adapter.Settings.ScenesAreSpaces = false;
            TickGives(ann, "+wolf");
        }

        public void TheOnlySceneHasTheDefaultSpace()
        {
            NetworkIdentity wolf = Spawn("wolf", 20), bear = Spawn("bear", 20);
            Scene cave = SceneManager.CreateScene("Cave");
            SceneManager.MoveGameObjectToScene(bear.gameObject, cave);
            Tick();
            Items(World.Engine.WithinSphere(default, 30), World.IdOf(wolf));
            Equal(World.Engine.Describe(World.IdOf(bear)).Space, World.SpaceOf(cave));
        }

        public void AChildThatGetsOffStaysInItsScene()
        {
            Scene harbour = SceneManager.CreateScene("Harbour");
            NetworkIdentity sailor = Spawn("sailor", 5), ship = Spawn("ship", 5);
            sailor.transform.parent = ship.transform;
            NetworkConnectionToClient ann = JoinAnn();
            sailor.transform.parent = null;
            SceneManager.MoveGameObjectToScene(ship.gameObject, harbour);
            TickGives(ann, "-ship");
        }

        public void APassengerComesAndGoesWithItsVehicle()
        {
            NetworkConnectionToClient ann = JoinAnn();
            NetworkIdentity ship = Spawn("ship", 40);
            NetworkIdentity sailor = Spawn("sailor", 25, Make<MonoBehaviour>("deck", 0, ship));
            TickGives(ann, "");
            Move(ship, 28);
            TickGives(ann, "+ship +sailor");
            Move(ship, 40);
            TickGives(ann, "-sailor -ship");
            NetworkServer.UnSpawn(ship.gameObject);
            TickGives(ann, "+sailor");
            Equal(World.IdentityOf(World.IdOf(sailor)), sailor);
        }

        public void WhatIsThrownOutOfTheWorldIsHiddenUntilItReturns()
        {
            NetworkConnectionToClient ann = JoinAnn();
            NetworkIdentity wolf = Spawn("wolf", 20), lost = Spawn("lost", float.NaN);
            Move(wolf, 1e20f);
            TickGives(ann, "+wolf -wolf");
            Move(lost, 10);
            TickGives(ann, "+lost");
        }

        public void AGameThatTicksTheEngineItselfLosesNothing()
        {
            NetworkIdentity wolf = Spawn("wolf", 20), cub = Spawn("cub", 20);
            NetworkConnectionToClient ann = JoinAnn();
            World.Engine.Blacklist(World.IdOf(wolf), World.IdOf(ann));
            World.Engine.Tick();
            TickGives(ann, "-wolf");
            World.Engine.Blacklist(World.IdOf(cub), World.IdOf(ann));
            World.Engine.Evaluate(World.IdOf(cub));
            Spawn("far", 100);
            TickGives(ann, "-cub");
        }

        public void FaultsOfTheGameAreLoggedAndTicksGoOn()
        {
            NetworkIdentity wolf = Spawn("wolf", 20);
            NetworkConnectionToClient ann = JoinAnn();
            World.IdentityAdded += (_, _) => throw new FormatException();
            Spawn("cub", 5);
            True(Throws<AggregateException>(ThrowLogged).InnerException is FormatException);
            Adapter.Settings.Distance = -1;
            Move(wolf, 50);
            True(Throws<AggregateException>(Tick)
                .InnerException is PurviewException { Code: StatusCode.InvalidArgument });
            TickGives(ann, "+cub -wolf");

            var broken = new RuleSet(new CustomRule((_, _, _) => throw new FormatException()));
            World.Engine.SetRuleSet(World.IdOf(wolf), World.Engine.AddRuleSet(broken));
            True(Throws<AggregateException>(Tick)
                .InnerException is PurviewException { InnerException: FormatException });
        }

        public void ACustomRuleFindsTheGamesObjects()
        {
            NetworkConnectionToClient ann = JoinAnn();
            var named = new CustomRule((player, id, _) =>
                World.TryGetPlayer(player, out NetworkConnectionToClient asking) && asking == ann &&
                World.IdentityOf(id)?.name == "wolf");
            World.Engine.DefaultRuleSet = World.Engine.AddRuleSet(new RuleSet(new AllOfRule(World.InRange, named)));
            Spawn("wolf", 20);
            Spawn("wolf", 50);
            Spawn("cub", 20);
            TickGives(ann, "+wolf");
        }

        public void AServerStartsAsItsSettingsSay()
        {
            string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Directory.CreateDirectory(folder);
            Adapter.Settings.RecordTo = Path.Combine(folder, "trace.jsonl");
            Adapter.Settings.Threads = 2;
            JoinAnn();
            Equal(World.Engine.Config.Threads, 2u);
            NetworkServer.Shutdown();
            string trace = File.ReadAllText(Adapter.Settings.RecordTo);
            Directory.Delete(folder, recursive: true);
            True(trace.Contains("add_player", StringComparison.Ordinal));
        }

        public void FollowingMovesMakesNoGarbage()
        {
            NetworkIdentity wolf = Spawn("wolf", 20);
            JoinAnn();
            Tick();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int x = 0; x < 30; x++)
            {
                Move(wolf, x);
                Tick();
            }
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Equal(World.Engine.Describe(World.IdOf(wolf)).Position.X, 29);
        }

        /// <summary>Without a dead zone, who observes what follows from the scene alone.</summary>
        public void RandomGamesAgreeWithTheScene()
        {
            Adapter.Settings.DeadZone = 0;
            Scene[] scenes = { SceneManager.GetActiveScene(), SceneManager.CreateScene("Cave") };
            var random = new System.Random(1);
            int observed = 0;
            for (int tick = 0; tick < 300; tick++)
            {
                for (int step = 0; step < 6; step++) Change(random, scenes);
                Tick();
                foreach (NetworkConnectionToClient player in NetworkServer.connections.Values)
                {
                    IEnumerable<NetworkIdentity> expected = NetworkServer.spawned.Values.Where(identity =>
                        player.isReady && (identity.connectionToClient == player || Sees(player, identity)));
                    Items(player.observing.Select(each => each.netId).OrderBy(id => id),
                        expected.Select(each => each.netId).OrderBy(id => id).ToArray());
                    observed += player.observing.Count;
                }
            }
            World.Engine.Validate();
            True(observed > 2000);
        }

        private static bool Sees(NetworkConnectionToClient player, NetworkIdentity identity)
        {
            Transform parent = identity.transform.parent;
            if (parent != null && !Sees(player, parent.GetComponent<NetworkIdentity>())) return false;
            return identity.connectionToClient == player ||
                   (identity.visibility == Visibility.Default &&
                    identity.gameObject.scene == player.identity.gameObject.scene &&
                    Math.Abs(identity.transform.position.x - player.identity.transform.position.x) <= 30);
        }

        private static void Change(System.Random random, Scene[] scenes)
        {
            NetworkConnectionToClient[] players = NetworkServer.connections.Values.ToArray();
            NetworkIdentity[] all = NetworkServer.spawned.Values.ToArray();
            int slot = 1 + random.Next(4), x = random.Next(80);
            if (!NetworkServer.connections.TryGetValue(slot, out NetworkConnectionToClient? player))
            {
                Join("avatar", x, Wire.Connect(slot));
                return;
            }
            NetworkIdentity one = all[random.Next(all.Length)], other = all[random.Next(all.Length)];
            bool isAvatar = players.Any(each => each.identity == one);
            switch (random.Next(12))
            {
                case 0 or 1 when all.Length < 25: Spawn("thing", x); break;
                case 2 when !isAvatar: Orphan(all, each => each == one); NetworkServer.Destroy(one.gameObject); break;
                case 3 when !isAvatar && one.connectionToClient == null: one.AssignClientAuthority(player); break;
                case 3 when !isAvatar: one.RemoveClientAuthority(); break;
                case 4: one.transform.parent = IsBelow(other.transform, one.transform) ? null : other.transform; break;
                case 5 when one != other: Lift(one.transform, above: other.transform); break;
                case 6: SceneManager.MoveGameObjectToScene(one.gameObject, scenes[x % 4 == 0 ? 1 : 0]); break;
                case 7: one.visibility = x % 4 == 0 ? Visibility.ForceHidden : Visibility.Default; break;
                case 8 when x % 4 == 0: NetworkServer.SetClientNotReady(player); break;
                case 8 or 9: NetworkServer.SetClientReady(player); break;
                case 10 when x % 4 == 0:
                    Orphan(all, each => each.connectionToClient == player);
                    Wire.Disconnect(player);
                    break;
                default: Move(one, x); break;
            }
        }

        private static void Lift(Transform lifted, Transform above)
        {
            lifted.parent = null;
            above.parent = lifted;
        }

        private static bool IsBelow(Transform? lower, Transform upper) =>
            lower is not null && (lower == upper || IsBelow(lower.parent, upper));

        private static void Orphan(NetworkIdentity[] all, Func<NetworkIdentity, bool> isLeaving)
        {
            foreach (NetworkIdentity child in all.Where(each => each.transform.parent != null))
            {
                if (isLeaving(child.transform.parent!.GetComponent<NetworkIdentity>())) child.transform.parent = null;
            }
        }
    }
}
