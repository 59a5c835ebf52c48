using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Purview.Tests
{
    internal sealed class OperationTests : Fixture
    {
        public void PrefabsSpawnWholeAndRemovalsAreListed()
        {
            var knight = new Prefab { Nodes = { new() { IsChild = true, Offset = At(1) } }, Groups = { Team } };
            IdentityId sword = new(31);
            Refused(StatusCode.DuplicateId, "20", () => Engine.SpawnPrefab(knight, new[] { Cub, Wolf }));
            Engine.SpawnPrefab(knight, new[] { Cub, sword }, new SpawnOptions { Position = At(5), Owner = Bob });
            Equal((Engine.Describe(sword).Position, Engine.Describe(sword).Owner), (At(6), Bob));
            Items(Engine.Describe(sword).Groups, Team);
            var removed = new List<IdentityId>();
            Engine.Despawn(Cub, removed);
            Engine.RemovePlayer(Bob, removed, despawnOwned: true);
            Items(removed, sword, Cub, BobAvatar);
        }

        public void NamesAreReadBackAndExplained()
        {
            RuleSetId nearby = Engine.RuleSets()[0];
            Engine.SetName(Wolf, "волк");
            Engine.SetName(Ann, "Ann");
            Engine.SetName(nearby, null);
            Equal((Engine.NameOf(Wolf), Engine.NameOf(Ann), Engine.NameOf(nearby)), ("волк", "Ann", ""));
            True(Engine.Explain(Ann, Wolf).Sentence.Contains("волк"));
        }

        public void SnapshotsTakeTheirCustomRulesAgain()
        {
            RuleSetId id = SetRule(new CustomRule((player, _, _) => player == Ann));
            var rules = new Dictionary<RuleSetId, CustomRule[]> { [id] = new CustomRule[] { new((_, _, _) => true) } };
            string path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Engine.SaveFile(path);
            using var other = new PurviewEngine();
            Refused(StatusCode.InvalidArgument, "custom rule 0", () => other.Load(Engine.Save()));
            other.LoadFile(path, rules);
            File.Delete(path);
            other.Load(Engine.Save(), rules);
            GC.Collect();
            Items(other.Observers(Wolf), Ann);
            Equal(other.Tick().Count, 1);
            Items(other.Observers(Wolf), Ann, Bob);
        }

        public void TreesAndPlayersAreHandedOver()
        {
            (byte[] tree, byte[] view) = (Engine.ExportTree(Wolf), Engine.ExportPlayer(Ann));
            Engine.Despawn(Wolf);
            Items(Engine.ImportTree(tree), Wolf);
            Engine.ImportPlayer(Ann, view);
            Equal(Engine.Tick().Count, 0);
        }

        public void TracesGoToStreams()
        {
            using MemoryStream recorded = new(), kept = new();
            Engine.SetRing(5);
            Engine.StartRecording(recorded);
            GC.Collect();
            Engine.Tick();
            Engine.StopRecording();
            Engine.WriteRing(kept);
            Equal(Encoding.UTF8.GetString(kept.ToArray()), Encoding.UTF8.GetString(recorded.ToArray()));
            True(Encoding.UTF8.GetString(kept.ToArray()).EndsWith("{\"op\":\"tick\"}\n"));

            Engine.StartRecording(new MemoryStream(new byte[1]));
            True(Throws<PurviewException>(Engine.StopRecording).InnerException is NotSupportedException);
        }

        public void HooksTheCapAndCostsAreInTheConfigAndTheStats()
        {
            var begun = new List<Phase>();
            Engine.Config = new Config { MemoryCap = 1, BeginPhase = begun.Add, EndPhase = _ => throw new Exception() };
            Engine.Config = Engine.Config;
            GC.Collect();
            Refused(StatusCode.OverMemoryCap, "memory cap", () => Engine.Spawn(Cub));
            Engine.Tick();
            Engine.Evaluate(Wolf);
            Items(begun, Phase.Relocate, Phase.Resolve, Phase.Publish, Phase.Evaluate);
            Stats stats = Engine.GetStats(costliest: 1);
            Equal((stats.Evaluations, stats.Backlog, stats.CostliestPlayers[0].Player), (1UL, 0UL, Ann));
            Equal(stats.CostliestRuleSets[0].RuleSet, Engine.DefaultRuleSet);
        }
    }
}
