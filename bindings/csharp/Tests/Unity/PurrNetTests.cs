using System;
using PurrNet;
using PurrNet.Modules;
using Purview.Unity;
using UnityEngine;

namespace Purview.Tests
{
    internal sealed class PurrNetTests : UnityFixture
    {
        private static readonly PlayerID One = new(1), Two = new(2), Three = new(3);

        private readonly NetworkManager _manager;
        private PurviewForPurrNet _adapter = null!;

        public PurrNetTests() => _manager = Make<NetworkManager>("manager");

        private HierarchyFactory Hierarchy => _manager.Hierarchy;

        public void SceneObjectsAreFollowedAndOnlyChangesAreEvaluated()
        {
            NetworkIdentity wolf = Make<NetworkIdentity>("wolf", 20), bear = Make<NetworkIdentity>("bear", 50);
            Start(wolf, bear);
            Join(One, "ann", 0);
            TickGives(One, "+ann +wolf");
            int evaluations = Hierarchy.Evaluations;
            Move(wolf, 33);
            TickGives(One, "");
            Move(wolf, 40);
            TickGives(One, "-wolf");
            Equal(Hierarchy.Evaluations, evaluations + 1);
        }

        public void ASpawnIsDecidedWhenTheRuleIsFirstAsked()
        {
            StartWithAnn();
            NetworkIdentity wolf = Make<NetworkIdentity>("wolf", 20), spy = Make<NetworkIdentity>("spy", 20);
            Make<NetworkIdentity>("collar", 20, wolf);
            RuleSetId never = _adapter.World.Engine.AddRuleSet(new RuleSet(new NeverRule()));
            _adapter.World.IdentityAdded += (added, id) =>
                _adapter.World.Engine.SetRuleSet(id, added == spy ? never : null);
            Hierarchy.Spawn(wolf);
            Hierarchy.Spawn(spy);
            Spawn("far", 31);
            Equal(Hierarchy.Receive(One), "+wolf +collar");
            TickGives(One, "");

            Hierarchy.Despawn(wolf);
            Move(wolf, 33);
            Hierarchy.Spawn(wolf);
            TickGives(One, "-wolf -collar");
            Equal(_adapter.World.Engine.GetIdentities().Length, 5);
        }

        public void AClientKeepsWhatItSpawnsUntilItCouldOwnIt()
        {
            StartWithAnn();
            NetworkIdentity drone = Make<NetworkIdentity>("drone", 100), flare = Make<NetworkIdentity>("flare", 200);
            Hierarchy.Spawn(drone, by: One);
            Hierarchy.Spawn(flare, by: One);
            TickGives(One, "");
            drone.owner = One;
            Hierarchy.FinishSpawns(by: One);
            TickGives(One, "-flare");
        }

        public void ThePassengerOfAHiddenVehicleIsHidden()
        {
            StartWithAnn();
            NetworkIdentity ship = Spawn("ship", 40), sailor = Spawn("sailor", 50, ship);
            Move(sailor, 25);
            TickGives(One, "");
            Move(ship, 28);
            TickGives(One, "+ship +sailor");

            ship.Override = Rules((_, _) => false, childrenInherit: false);
            Move(sailor, 50);
            TickGives(One, "-ship -sailor");
            Move(sailor, 25);
            TickGives(One, "");
            sailor.parent = null;
            Hierarchy.Evaluate(One, sailor);
            TickGives(One, "+sailor");
        }

        public void AChildThatIsSpawnedUnderAHiddenParentIsNotSent()
        {
            StartWithAnn();
            NetworkIdentity vault = Make<NetworkIdentity>("vault", 5);
            vault.Override = Rules((_, _) => false, childrenInherit: false);
            Hierarchy.Spawn(vault);
            Spawn("gem", 5, vault);
            TickGives(One, "");
            vault.Override = null;
            TickGives(One, "+vault +gem");
        }

        public void AnAvatarGivesSightWhileAnyOfItsIdentitiesIsEnabled()
        {
            StartWithAnn();
            NetworkIdentity controller = Make<NetworkIdentity>("drone", 100);
            NetworkIdentity body = controller.gameObject.AddComponent<NetworkIdentity>();
            Hierarchy.Spawn(controller);
            Spawn("wolf", 110);
            (controller.owner, body.owner, controller.enabled) = (One, One, false);
            TickGives(One, "+drone +drone +wolf");
            body.enabled = false;
            TickGives(One, "-wolf");
        }

        public void AnEntryThatTheGameMadeInTheEngineOutlastsPurrNets()
        {
            StartWithAnn();
            NetworkIdentity loot = Spawn("loot", 5);
            _adapter.World.Engine.Blacklist(_adapter.World.IdOf(loot), _adapter.World.IdOf(One));
            loot.blacklist.Add(One);
            TickGives(One, "+loot -loot");
            loot.blacklist.Clear();
            TickGives(One, "");
        }

        public void ComponentsAreIdentitiesOfOneObject()
        {
            StartWithAnn();
            NetworkIdentity chest = Make<NetworkIdentity>("chest", 20);
            NetworkIdentity loot = chest.gameObject.AddComponent<NetworkIdentity>();
            Hierarchy.Spawn(chest);
            PurrNetWorld world = _adapter.World;
            Items(world.Engine.ComponentsOf(world.IdOf(loot)), world.IdOf(chest), world.IdOf(loot));
            world.Engine.Blacklist(world.IdOf(loot), world.IdOf(One));
            TickGives(One, "+chest +chest -chest");
            Equal((chest.IsObserver(One), loot.IsObserver(One)), (true, false));

            Hierarchy.DespawnAlone(chest);
            world.Engine.Unblacklist(world.IdOf(loot), world.IdOf(One));
            TickGives(One, "-chest +chest");
            Hierarchy.DespawnAlone(loot);
            Equal(world.Engine.GetIdentities().Length, 1);
        }

        public void APlayerSeesFromAllThatItOwnsAndIsActive()
        {
            StartWithAnn();
            NetworkIdentity drone = Spawn("drone", 100);
            Spawn("wolf", 110);
            drone.owner = One;
            TickGives(One, "+drone +wolf");
            drone.enabled = false;
            TickGives(One, "-wolf");
            drone.owner = null;
            TickGives(One, "-drone");

            drone.owner = One;
            drone.EvaluateVisibility(One);
            drone.owner = null;
            TickGives(One, "+drone -drone");
        }

        public void AParentThatPurrNetShowsDoesNotHideItsChildren()
        {
            StartWithAnn();
            NetworkIdentity island = Spawn("island", 100);
            Spawn("palm", 5, island);
            Spawn("crab", 50, island);
            island.whitelist.Add(One);
            TickGives(One, "+island +palm");
            island.whitelist.Clear();
            TickGives(One, "-island -palm");
            island.Override = Rules((_, _) => true, childrenInherit: false);
            TickGives(One, "+island +palm");
        }

        public void ListsAndOverridesThatEndLeakNothing()
        {
            StartWithAnn();
            NetworkIdentity vault = Make<NetworkIdentity>("vault", 100), wolf = Spawn("wolf", 20);
            vault.Override = Rules((_, _) => false);
            Hierarchy.Spawn(vault);
            wolf.blacklist.Add(One);
            TickGives(One, "+wolf -wolf");
            vault.Override = null;
            vault.EvaluateVisibility(One);
            wolf.blacklist.Clear();
            TickGives(One, "+wolf");
        }

        public void TheManagersOwnRulesStillHide()
        {
            NetworkVisibilityRuleSet before = _manager.visibilityRules = Rules((_, target) => target.name != "spy");
            StartWithAnn();
            Spawn("wolf", 20);
            Spawn("spy", 20);
            Spawn("far", 50);
            TickGives(One, "+wolf");
            UnityEngine.Object.Destroy(_adapter);
            Equal((_manager.visibilityRules, PurviewWorld.Running.Count), (before, 0));
        }

        public void APlayerWhoReturnsHasItsAvatarAndItsBlacklists()
        {
            StartWithAnn();
            Spawn("wolf", 20);
            NetworkIdentity cub = Spawn("cub", 20);
            _adapter.World.Engine.Blacklist(_adapter.World.IdOf(cub), _adapter.World.IdOf(One));
            TickGives(One, "+wolf +cub -cub");
            _manager.Leave(One);
            Items(_adapter.World.Engine.GetPlayers());
            _manager.Join(One);
            TickGives(One, "");
            Hierarchy.Load(One);
            TickGives(One, "+ann +wolf");
        }

        public void AHostIsAPlayerLikeAnother()
        {
            Start(Make<NetworkIdentity>("wolf", 20), Make<NetworkIdentity>("bear", 50));
            _manager.Join(One);
            Spawn("host", 0).owner = One;
            Hierarchy.CatchUpHost(One);
            PurrNetWorld world = _adapter.World;
            _manager.StartAndStopClient(One);
            TickGives(One, "");
            Hierarchy.Load(One);
            TickGives(One, "-bear");
            Equal(_adapter.World, world);
        }

        public void WhatIsSpawnedByHandOrDestroyedUnannouncedIsLeftAlone()
        {
            StartWithAnn();
            NetworkIdentity predicted = Spawn("predicted", 50), gone = Spawn("gone", 50);
            TickGives(One, "");
            predicted.isManualSpawn = true;
            Move(predicted, 20);
            UnityEngine.Object.Destroy(gone.gameObject);
            TickGives(One, "");
            Equal(_adapter.World.Engine.GetIdentities().Length, 2);
        }

        public void ARestartedServerHasANewWorld()
        {
            StartWithAnn();
            PurviewEngine first = _adapter.World.Engine;
            _manager.StopServer();
            Throws<ObjectDisposedException>(() => first.GetPlayers());
            Throws<InvalidOperationException>(() => _ = _adapter.World);
            _manager.StartServer(Make<NetworkIdentity>("wolf", 20));
            Join(One, "bob", 100);
            TickGives(One, "+bob");
        }

        public void AFaultWhileStartingDoesNotStopTheTicks()
        {
            _manager.gameObject.AddComponent<PurviewForPurrNet>().Started += _ => throw new FormatException();
            _manager.StartServer(Make<NetworkIdentity>("wolf", 20));
            True(Throws<AggregateException>(ThrowLogged).InnerException is FormatException);
            Join(One, "ann", 0);
            TickGives(One, "+ann +wolf");
        }

        public void AComponentThatCannotWorkSaysSo()
        {
            True(Throws<InvalidOperationException>(() => Make<PurviewForPurrNet>("alone"))
                .Message.Contains("on alone"));
            _manager.StartServer();
            Throws<InvalidOperationException>(() => _manager.gameObject.AddComponent<PurviewForPurrNet>());
        }

        public void TheSampleSharesVisionInTeams()
        {
            _manager.gameObject.AddComponent<PurviewForPurrNet>();
            _manager.gameObject.AddComponent<PurrNetTeams>();
            _manager.StartServer(Make<NetworkIdentity>("bear", 110), Make<NetworkIdentity>("wolf", 210));
            Join(One, "ann", 0);
            Join(Two, "foe", 100);
            Join(Three, "mate", 200);
            TickGives(One, "+mate +ann +wolf");
        }

        private static NetworkVisibilityRuleSet Rules(
            Func<PlayerID, NetworkIdentity, bool> test, bool childrenInherit = true)
        {
            NetworkVisibilityRuleSet rules = NetworkVisibilityRuleSet.Of(new GamesRule(test));
            rules.childrenInherit = childrenInherit;
            return rules;
        }

        private void Start(params NetworkIdentity[] inScene)
        {
            _adapter = _manager.gameObject.AddComponent<PurviewForPurrNet>();
            _manager.StartServer(inScene);
        }

        private void StartWithAnn()
        {
            Start();
            Join(One, "ann", 0);
            TickGives(One, "+ann");
        }

        /// <summary>As PurrNet's player spawner does it: the avatar is spawned, and only then given away.</summary>
        private void Join(PlayerID player, string name, float x)
        {
            _manager.Join(player);
            Hierarchy.Load(player);
            Spawn(name, x).owner = player;
        }

        private NetworkIdentity Spawn(string name, float x, Component? parent = null)
        {
            NetworkIdentity identity = Make<NetworkIdentity>(name, x, parent);
            Hierarchy.Spawn(identity);
            return identity;
        }

        private void TickGives(PlayerID player, string messages)
        {
            _manager.Tick();
            ThrowLogged();
            Equal(Hierarchy.Receive(player), messages);
        }

        private sealed class GamesRule : NetworkVisibilityRule
        {
            private readonly Func<PlayerID, NetworkIdentity, bool> _test;

            public GamesRule(Func<PlayerID, NetworkIdentity, bool> test) => _test = test;

            public override int complexity => 0;

            public override bool CanSee(PlayerID player, NetworkIdentity target) => _test(player, target);
        }
    }
}
