using System;
using System.Collections.Generic;
using System.IO;

namespace Purview.Tests
{
    internal sealed class WorldTests : Fixture
    {
        public void SettingsAndStatsAreReadBack()
        {
            var config = new Config { Threads = 3, Broadphase = Broadphase.KdTree, CellSize = 16 };
            Engine.Config = config;
            Equal(Engine.Config, config);
            Engine.ReportOptions = new ReportOptions { Waking = true };
            Equal((Engine.ReportOptions.Objects, Engine.ReportOptions.Waking), (false, true));
            Engine.SetPosition(Wolf, At(-200));
            Ids(Engine.Tick().Slept, Wolf);

            Stats stats = Engine.GetStats();
            Equal((stats.Ticks, stats.Identities, stats.Players), (2UL, 3UL, 2UL));
            Equal((stats.Entered, stats.Exited), (0UL, 1UL));
            IndexStats index = stats.Indexes[0];
            Equal((index.Broadphase, index.CellSize, index.Range, index.Cells), (Broadphase.KdTree, 16f, 30f, 3UL));
            True(stats.CpuTarget.Length > 0 && Version.TryParse(PurviewEngine.Version, out _));
            Engine.Validate();
        }

        public void ARecordingGoesToAPathInAnyScript()
        {
            DirectoryInfo folder =
                Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
            string path = Path.Combine(folder.FullName, "запись 🐺.jsonl");
            using (var engine = new PurviewEngine(new Config { RecordTo = path }))
            {
                engine.Spawn(new IdentityId(424242));
                Equal((engine.Config.RecordTo, engine.RecordingError), (path, null));
            }
            True(File.ReadAllText(path).Contains("424242"));
            folder.Delete(recursive: true);
            Refused(StatusCode.IoError, "запись 🐺", () => new PurviewEngine(new Config { RecordTo = path }));
            Throws<ArgumentException>(() => new PurviewEngine(new Config { RecordTo = "a\0b" }));
        }

        public void PlayersComeAndGo()
        {
            PlayerId guest = new(3), loading = new(4);
            Engine.AddPlayer(guest, seen: new[] { Wolf, Cub });
            Engine.AddPlayer(loading, paused: true);
            PlayerDelta delta = Engine.Tick()[0];
            Ids(delta.Despawned, Cub);
            Ids(delta.OutOfSight, Wolf);
            True(Engine.Describe(loading).Paused && Engine.Describe(loading).Budget == null);

            Engine.RemovePlayer(Ann);
            Engine.RemovePlayer(Bob, despawnOwned: true);
            Items(Engine.GetPlayers(), guest, loading);
            Items(Engine.GetIdentities(), AnnAvatar, Wolf);
            True(Engine.Contains(guest) && !Engine.Contains(Ann) && Engine.Contains(Wolf) && !Engine.Contains(Cub));
        }

        public void PlayerSettingsAreReadBack()
        {
            var viewpoint = new Viewpoint(new Vec3(1, 2, 3), layer: 4, new SpaceId(5), lends: true);
            Engine.SetPaused(Bob, true);
            Engine.SetBudget(Bob, 5);
            Engine.SetRangeScale(Bob, 2);
            Engine.SetViewpoint(Bob, new ViewpointId(7), default);
            Engine.SetViewpoint(Bob, new ViewpointId(8), viewpoint);
            PlayerInfo info = Engine.Describe(Bob);
            Equal((info.Paused, info.Budget, info.RangeScale), (true, 5U, 2f));
            Equal(info.Viewpoints[new ViewpointId(8)], viewpoint);
            True(Engine.RemoveViewpoint(Bob, new ViewpointId(8)) && !Engine.RemoveViewpoint(Bob, new ViewpointId(8)));
            Engine.SetBudget(Bob, null);
            Equal(Engine.Describe(Bob).Budget, null);
        }

        public void GroupsAreReadBack()
        {
            True(Engine.JoinGroup(Team, Ann) && Engine.JoinGroup(Team, Bob, lends: false));
            True(Engine.JoinGroup(Team, Wolf) && !Engine.JoinGroup(Team, Wolf));
            Engine.ShareVision(Team, true);
            GroupInfo info = Engine.Describe(Team);
            True(info.SharesVision && info.Camera == null);
            Items(info.Players, Ann, Bob);
            Items(info.Watchers, Bob);
            Items(info.Identities, Wolf);
            Items(Engine.Describe(Wolf).Groups, Team);
            Items(Engine.Describe(Bob).Groups, Team);
            True(Engine.LeaveGroup(Team, Bob) && Engine.LeaveGroup(Team, Wolf) && !Engine.LeaveGroup(Team, Wolf));
        }

        public void SpawnOptionsAreReadBack()
        {
            RuleSetId hidden = SetRule(new NeverRule());
            IdentityId collar = new(29);
            Engine.Spawn(Cub, new SpawnOptions
            {
                Position = new Vec3(1, 2, 3),
                Layer = 4,
                Space = new SpaceId(5),
                Owner = Bob,
                Parent = Wolf,
                ParentOptions = ParentOptions.SurvivesParent,
                RuleSet = hidden,
                Anchor = false,
                Whitelist = new[] { Ann },
                Blacklist = new[] { Bob },
            });
            Engine.SpawnComponent(collar, Cub, new ComponentOptions { Owner = Ann, Blacklist = new[] { Ann } });

            IdentityInfo info = Engine.Describe(Cub);
            Equal((info.Position, info.Layer, info.Space.Value, info.Anchor), (new Vec3(1, 2, 3), 4, 5UL, false));
            Equal((info.Owner, info.Parent, info.RuleSet), (Bob, Wolf, hidden));
            Equal(info.ParentOptions, ParentOptions.SurvivesParent);
            info = Engine.Describe(collar);
            Equal((info.Object, info.Anchor, info.RuleSet, info.EffectiveRuleSet), (Cub, true, null, hidden));
            Items(Engine.WhitelistOf(Cub), Ann);
            Items(Engine.BlacklistOf(Cub), Bob);
            Items(Engine.BlacklistOf(collar), Ann);
            Items(Engine.ComponentsOf(collar), Cub, collar);
            Items(Engine.ChildrenOf(Wolf), Cub);
            Items(Engine.OwnedBy(Ann), AnnAvatar, collar);
        }

        public void AChildTakesThePlaceThatItIsNotGiven()
        {
            IdentityId atOrigin = new(31), outside = new(32);
            Engine.SetSpace(Wolf, new SpaceId(5));
            Engine.Spawn(Cub, new SpawnOptions { Parent = Wolf });
            Engine.Spawn(atOrigin, new SpawnOptions { Parent = Wolf, Position = default });
            Engine.Spawn(outside, new SpawnOptions { Parent = Wolf, Space = default });
            Engine.SetPosition(Wolf, At(25));
            Equal((Engine.Describe(Cub).Position, Engine.Describe(Cub).Space.Value), (At(25), 5UL));
            Equal((Engine.Describe(atOrigin).Position, Engine.Describe(atOrigin).Space.Value), (At(0), 5UL));
            Equal((Engine.Describe(outside).Position, Engine.Describe(outside).Space.Value), (At(20), 0UL));
        }

        public void ABlacklistKeepsAPlayerWhoIsNotForgotten()
        {
            True(Engine.Blacklist(Wolf, Ann) && Engine.Blacklist(Wolf, Bob));
            Engine.RemovePlayer(Ann);
            Engine.RemovePlayer(Bob, forget: true);
            Items(Engine.BlacklistOf(Wolf), Ann);
        }

        public void ExceptionsAreCounted()
        {
            Engine.SpawnComponent(Cub, Wolf);
            Engine.Blacklist(Cub, Ann);
            Engine.Tick();
            Equal((Engine.GetStats().ExceptionsBegun, Engine.GetStats().ExceptionsEnded), (1UL, 0UL));
        }

        public void SettersAreReadBack()
        {
            const ParentOptions Riding = ParentOptions.FollowsParent | ParentOptions.RevealsAncestors;
            Engine.SetLayer(Wolf, 9);
            Engine.SetSpace(BobAvatar, new SpaceId(6));
            Engine.SetParent(Wolf, BobAvatar, Riding);
            Engine.SetOwner(Wolf, Ann);
            Engine.SetAnchor(Wolf, false);
            Engine.SetRangeScale(Wolf, 3);
            IdentityInfo info = Engine.Describe(Wolf);
            Equal((info.Layer, info.Space.Value, info.ParentOptions), (9, 6UL, Riding));
            Equal((info.Owner, info.Anchor, info.RangeScale), (Ann, false, 3f));
            Engine.SetParent(Wolf, null);
            Engine.SetOwner(Wolf, null);
            Equal((Engine.Describe(Wolf).Parent, Engine.Describe(Wolf).Owner), (null, null));
        }

        public void ListsReachTreesAndRunOut()
        {
            Engine.SpawnComponent(Cub, Wolf);
            True(Engine.Whitelist(Wolf, Bob, tree: true, ticks: 1) && Engine.Blacklist(Wolf, Ann, tree: true));
            Engine.Tick();
            Items(Engine.Observers(Cub), Bob);
            True(Engine.Unblacklist(Wolf, Ann));
            Engine.Tick();
            Items(Engine.Observers(Cub), Ann);
            Items(Engine.Observers(Wolf), Ann);
            True(Engine.Whitelist(Wolf, Bob) && Engine.Unwhitelist(Wolf, Bob) && !Engine.Unwhitelist(Wolf, Bob));
        }

        public void ABatchIsReadFromTheCallersStructs()
        {
            (int Health, Vec3 Position)[] mobs = { (1, At(90)), (2, At(5)) };
            Engine.SetPositions<(int, Vec3)>(new[] { Wolf, AnnAvatar }, mobs, offset: sizeof(int));
            Equal((Engine.Describe(Wolf).Position, Engine.Describe(AnnAvatar).Position), (At(90), At(5)));
            Engine.SetPositions<System.Numerics.Vector3>(new[] { Wolf }, new[] { System.Numerics.Vector3.UnitX });
            Equal(Engine.Describe(Wolf).Position, At(1));
            Engine.SetPositions(default, default);

            Throws<ArgumentException>(() => Engine.SetPositions(new[] { Wolf }, new Vec3[2]));
            Throws<ArgumentOutOfRangeException>(() => Engine.SetPositions<Vec3>(new[] { Wolf }, new Vec3[1], 4));
            Throws<ArgumentOutOfRangeException>(() => Engine.SetPositions<Vec2>(new[] { Wolf }, new Vec2[1]));
        }

        public void BadEntriesAreListedOrThrown()
        {
            IdentityId[] ids = { Cub, Wolf, AnnAvatar };
            Vec3[] positions = { At(0), At(90), At(float.NaN) };
            var skipped = new List<BadEntry> { default };
            Engine.SetPositions(ids, positions, skipped);
            Items(skipped.ConvertAll(entry => (entry.Index, entry.Code)),
                (0, StatusCode.UnknownIdentity), (2, StatusCode.InvalidArgument));
            Equal(Engine.Describe(Wolf).Position, At(90));
            Refused(StatusCode.UnknownIdentity, "identity 30", () => Engine.SetPositions(ids, positions));
        }

        public void RefusalsNameTheirCause()
        {
            Refused(StatusCode.DuplicateId, "identity 20", () => Engine.Spawn(Wolf));
            Refused(StatusCode.UnknownPlayer, "player 9", () => Engine.EvaluatePlayer(new PlayerId(9)));
            Refused(StatusCode.UnknownRuleSet, "rule set 0", () => Engine.DefaultRuleSet = default(RuleSetId));
            Refused(StatusCode.InvalidArgument, "1 tick", () => Engine.Whitelist(Wolf, Bob, ticks: 0));
            Refused(StatusCode.InvalidArgument, "axes", () => SetRule(new DistanceRule(axes: (Axes)256)));
            Throws<ArgumentNullException>(() => Engine.AddRuleSet(null!));
            Throws<ArgumentException>(() => SetRule(new AllOfRule(new Rule[1])));
            Throws<ArgumentException>(() => Engine.SetVolumes(Wolf, new Volume[1]));
        }
    }
}
