using System.Collections.Generic;
using System.Linq;

namespace Purview.Tests
{
    /// <summary>Traffic, paces, bandwidth, focus, marks and resending.</summary>
    internal sealed class UpdateTests : Fixture
    {
        public void SettingsReadBack()
        {
            var heavy = new Traffic { Weight = 2, UpdateBytes = 0, SpawnBytes = 4, Rank = 5 };
            IdentityId tail = new(31), horse = new(40), saddle = new(41);
            Equal(Engine.Describe(Wolf).Traffic, default);
            Engine.SetTraffic(Wolf, heavy);
            Engine.Spawn(Cub, new SpawnOptions { Traffic = heavy });
            Engine.SpawnComponent(tail, Cub, new ComponentOptions { Traffic = heavy });
            Engine.SpawnPrefab(new Prefab { Nodes = { new PrefabNode { Traffic = heavy } } }, new[] { horse, saddle });
            foreach (IdentityId id in new[] { Wolf, Cub, tail, saddle }) Equal(Engine.Describe(id).Traffic, heavy);
            Refused(StatusCode.InvalidArgument, "weight", () => Engine.SetTraffic(Wolf, new Traffic { Weight = 0 }));

            var modem = new Bandwidth { Bytes = 9, EntryBytes = 7, ExitBytes = 2 };
            Engine.SetBandwidth(Ann, modem);
            Equal(Engine.Describe(Ann).Bandwidth, modem);
            RuleSetId paced = Engine.AddRuleSet(new RuleSet { Pace = { new Pace(3, 7) } });
            Equal(Engine.GetRuleSet(paced).Pace.Single(), new Pace(3, 7));
        }

        public void ALostUpdateComesAgain()
        {
            Engine.SetBandwidth(Ann, new Bandwidth { Bytes = 1 });
            True(Engine.SetFocus(Ann, Wolf, 2) && !Engine.SetFocus(Bob, Wolf, 2));
            var skipped = new List<BadEntry>();
            Engine.MarkChanged(new[] { AnnAvatar, Cub, Wolf }, skipped);
            Equal(skipped.Single().Index, 1);

            IdentityUpdate[] lost = Engine.Tick()[0].Updates.ToArray();
            Equal(lost.Single(), new IdentityUpdate(Wolf, 1));
            UpdateState waiting = Engine.Explain(Ann, AnnAvatar).Update.GetValueOrDefault();
            Equal((waiting.Wait, waiting.Sent, waiting.PendingFrom), (UpdateWait.Bandwidth, 1UL, 2UL));

            Engine.Resend(Ann, lost);
            Engine.SetBandwidth(Ann, default);
            Equal(Engine.Tick()[0].Updates[1], new IdentityUpdate(Wolf, 1));
            Equal(Engine.GetStats().Updates, 2UL);
        }
    }
}
