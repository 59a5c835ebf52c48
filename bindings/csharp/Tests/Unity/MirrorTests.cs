using System;
using Mirror;
using Purview.Unity;
using UnityEngine;

namespace Purview.Tests
{
    /// <summary>What is particular to Mirror: its first batch, connections, host and forced visibility.</summary>
    internal sealed class MirrorTests : MirrorFixture
    {
        public void TheFirstBatchIsMeasuredFromTheUnspawnedAvatar()
        {
            Spawn("far", 0);
            NetworkIdentity wolf = Spawn("wolf", 0);
            Tick();
            Move(wolf, 120);
            NetworkConnectionToClient ann = Join("ann", 100), bob = Join("bob", 95);
            Gets(ann, "[ +wolf ] +ann +bob");
            Gets(bob, "[ +wolf +ann ] +bob");
            TickGives(ann, "");
            Gets(bob, "");
        }

        public void ASpawnReachesOnlyThoseInRangeAndDoesNotWait()
        {
            NetworkConnectionToClient ann = JoinAnn();
            NetworkIdentity wolf = Spawn("wolf", 20);
            Spawn("far", 31);
            Gets(ann, "+wolf");
            NetworkServer.UnSpawn(wolf.gameObject);
            Move(wolf, 33);
            NetworkServer.Spawn(wolf.gameObject);
            TickGives(ann, "-wolf");
            Equal(World.Engine.GetIdentities().Length, 3);
        }

        public void ARuleSetFromOnStartServerHoldsForAnAvatar()
        {
            NetworkConnectionToClient ann = JoinAnn(), spy = Wire.Connect(2);
            RuleSetId secret = World.Engine.AddRuleSet(new RuleSet(new NeverRule()) { Linger = 5 });
            OnStart script = Make<OnStart>("spy", 5);
            NetworkIdentity avatar = script.gameObject.AddComponent<NetworkIdentity>();
            script.Run = () => World.Engine.SetRuleSet(World.IdOf(avatar), secret);
            NetworkServer.AddPlayerForConnection(spy, avatar.gameObject);
            TickGives(ann, "");
            Gets(spy, "[ +ann ] +spy");
        }

        public void AClientGetsNothingBeforeItsFirstBatch()
        {
            Spawn("rules", 500, visibility: Visibility.ForceShown);
            World.Engine.DefaultRuleSet = null;
            NetworkConnectionToClient ann = Wire.Connect(1);
            NetworkServer.SetClientReady(ann);
            World.IdOf(ann);
            Spawn("wolf", 0);
            TickGives(ann, "");
            TickGives(Join("ann", 0, ann), "[ +rules +wolf ] +ann");
        }

        public void AClientThatLoadsASceneIsToldEverythingAnew()
        {
            NetworkIdentity wolf = Spawn("wolf", 20), sleeper = Spawn("sleeper", 10);
            NetworkConnectionToClient ann = JoinAnn();
            NetworkServer.SetClientNotReady(ann);
            Spawn("cub", 5);
            TickGives(ann, "");
            Move(wolf, 50);
            sleeper.gameObject.SetActive(false);
            NetworkServer.SetClientReady(ann);
            TickGives(ann, "[ +ann +cub ] +sleeper");

            NetworkServer.SetClientNotReady(ann);
            NetworkServer.SetClientReady(ann);
            NetworkServer.SetClientNotReady(ann);
            Move(ann.identity, 70);
            NetworkServer.SetClientReady(ann);
            TickGives(ann, "[ +ann +cub ] [ +wolf +ann ]");
        }

        public void AReplacedAvatarMovesTheView()
        {
            Spawn("wolf", 20);
            Spawn("bear", 120);
            NetworkConnectionToClient ann = JoinAnn();
            GameObject ghost = Make<NetworkIdentity>("ghost", 100).gameObject;
            NetworkServer.ReplacePlayerForConnection(ann, ghost, ReplacePlayerOptions.KeepAuthority);
            TickGives(ann, "[ +bear ] +ghost -wolf");
        }

        public void AReusedConnectionIdIsANewPlayer()
        {
            NetworkIdentity wolf = Spawn("wolf", 20), chest = Spawn("chest", 500);
            NetworkConnectionToClient ann = JoinAnn();
            World.Engine.Blacklist(World.IdOf(wolf), World.IdOf(ann));
            World.Engine.Whitelist(World.IdOf(chest), World.IdOf(ann));
            TickGives(ann, "-wolf +chest");
            Wire.Disconnect(ann);
            TickGives(Join("bob", 0, Wire.Connect(ann.connectionId)), "[ +wolf ] +bob");
            Equal((World.Engine.GetPlayers().Length, World.Engine.BlacklistOf(World.IdOf(wolf)).Length), (1, 0));
            Throws<ArgumentException>(() => World.IdOf(ann));
        }

        public void AnOwnerHasItsObjectButSeesFromItOnlyIfAsked()
        {
            NetworkIdentity drone = Spawn("drone", 200);
            Spawn("wolf", 210);
            NetworkConnectionToClient ann = JoinAnn();
            drone.AssignClientAuthority(ann);
            TickGives(ann, "+drone");
            Adapter.SeeFromAllOwned = true;
            TickGives(ann, "+wolf");
            drone.RemoveClientAuthority();
            TickGives(ann, "-drone -wolf");
        }

        public void AnOwnerKeepsItsObjectUnderAHiddenParent()
        {
            NetworkIdentity ship = Spawn("ship", 200), bag = Spawn("bag", 200, ship);
            NetworkConnectionToClient ann = JoinAnn();
            ann.identity.transform.parent = ship.transform;
            bag.AssignClientAuthority(ann);
            TickGives(ann, "+bag");
            bag.RemoveClientAuthority();
            TickGives(ann, "-bag");
        }

        public void ForcedVisibilityHoldsAndReachesChildren()
        {
            NetworkConnectionToClient ann = JoinAnn();
            RuleSetId close = World.Engine.AddRuleSet(new RuleSet(new DistanceRule(10, 0)));
            World.IdentityAdded += (_, id) => World.Engine.SetRuleSet(id, close);
            NetworkIdentity island = Spawn("island", 20, visibility: Visibility.ForceShown);
            Spawn("palm", 5, island);
            Spawn("crab", 50, island);
            TickGives(ann, "+island +palm");
            island.visibility = Visibility.ForceHidden;
            TickGives(ann, "-island -palm");
            island.visibility = Visibility.Default;
            TickGives(ann, "");
            Move(island, 8);
            TickGives(ann, "+island +palm");
        }

        public void ForcedVisibilityAndTheGamesRuleSetsBothReachChildren()
        {
            NetworkConnectionToClient ann = JoinAnn();
            RuleSetId close = World.Engine.AddRuleSet(new RuleSet(new DistanceRule(10, 0)));
            NetworkIdentity camp = Spawn("camp", 20, visibility: Visibility.ForceShown);
            NetworkIdentity cave = Spawn("cave", 5, visibility: Visibility.ForceHidden);
            foreach (NetworkIdentity parent in new[] { camp, cave }) World.Engine.SetRuleSet(World.IdOf(parent), close);
            Spawn("stash", 20, camp);
            Spawn("flag", 5, camp);
            Spawn("gem", 5, cave);
            TickGives(ann, "+camp +flag");
            (camp.visibility, cave.visibility) = (Visibility.Default, Visibility.Default);
            TickGives(ann, "+cave -camp -flag +gem");
        }

        public void AHostDrawsOnlyWhatItSees()
        {
            NetworkIdentity wolf = Spawn("wolf", 20), bear = Spawn("bear", 50);
            Join("host", 0, Wire.ConnectHost());
            NetworkIdentity cub = Spawn("cub", 5), elk = Spawn("elk", 90);
            Tick();
            Items(Array.ConvertAll(new[] { wolf, bear, cub, elk }, Wire.IsDrawnOnHost), true, false, true, false);
            Move(wolf, 50);
            Move(bear, 20);
            Tick();
            Equal((Wire.IsDrawnOnHost(wolf), Wire.IsDrawnOnHost(bear)), (false, true));
        }

        public void ARestartedServerHasANewWorld()
        {
            int starts = 0;
            Adapter.Started += _ => starts++;
            JoinAnn();
            PurviewEngine first = World.Engine;
            NetworkServer.Shutdown();
            Tick();
            Throws<ObjectDisposedException>(() => first.GetPlayers());
            Throws<InvalidOperationException>(() => _ = World);
            NetworkServer.Listen(100);
            Spawn("wolf", 20);
            Gets(Join("bob", 0), "[ +wolf ] +bob");
            Equal((starts, PurviewWorld.Running.Count), (2, 1));
        }

        public void ACopyOfTheManagerDoesNotTakeOver()
        {
            NetworkConnectionToClient ann = JoinAnn();
            PurviewForMirror copy = Make<PurviewForMirror>("copy");
            UnityEngine.Object.Destroy(copy.gameObject);
            Spawn("far", 100);
            TickGives(ann, "");

            NetworkServer.Shutdown();
            UnityEngine.Object.Destroy(Make<PurviewForMirror>("copy").gameObject);
            Tick();
            True(NetworkServer.aoi == Adapter);
        }

        public void AComponentThatComesLateHidesWhatWasSent()
        {
            UnityEngine.Object.Destroy(Adapter);
            Spawn("wolf", 20);
            Spawn("far", 100);
            NetworkConnectionToClient ann = JoinAnn();
            Make<PurviewForMirror>("late");
            TickGives(ann, "-far");
        }

        public void TicksKeepToTheInterval()
        {
            NetworkIdentity wolf = Spawn("wolf", 50);
            Adapter.Interval = 2;
            NetworkConnectionToClient ann = JoinAnn();
            Tick();
            Tick();
            Move(wolf, 20);
            TickGives(ann, "");
            TickGives(ann, "+wolf");
        }

        public void TheSampleSharesVisionInTeams()
        {
            Adapter.gameObject.AddComponent<MirrorTeams>();
            NetworkConnectionToClient ann = JoinAnn();
            Join("foe", 100);
            Join("mate", 200);
            Spawn("bear", 110);
            Spawn("wolf", 210);
            TickGives(ann, "+mate +wolf");
        }

        private sealed class OnStart : NetworkBehaviour
        {
            public Action? Run { get; set; }

            public override void OnStartServer() => Run?.Invoke();
        }
    }
}
