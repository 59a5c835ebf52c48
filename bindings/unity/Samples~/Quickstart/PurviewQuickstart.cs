using Purview;
using UnityEngine;

/// <summary>Put it on any object and press Play. The console shows a wolf that comes into view and leaves.</summary>
public sealed class PurviewQuickstart : MonoBehaviour
{
    private void Start()
    {
        using var engine = new PurviewEngine();

        // Things come into view at 30 units, and leave beyond 35.
        engine.DefaultRuleSet = engine.AddRuleSet(new RuleSet(new DistanceRule(distance: 30, deadZone: 5)));

        PlayerId player = new(1);
        IdentityId avatar = new(10), wolf = new(20);
        engine.AddPlayer(player);
        engine.Spawn(avatar, new SpawnOptions { Owner = player });
        engine.Spawn(wolf);

        foreach (float x in new[] { 50, 25, 33, 40 })
        {
            engine.SetPosition(wolf, new Vec3(x, 0, 0));
            foreach (PlayerDelta delta in engine.Tick())
            {
                foreach (IdentityId id in delta.Exited) Debug.Log($"player {delta.Player}: despawn {id}");
                foreach (IdentityId id in delta.Entered) Debug.Log($"player {delta.Player}: spawn {id}");
            }
        }
    }
}
