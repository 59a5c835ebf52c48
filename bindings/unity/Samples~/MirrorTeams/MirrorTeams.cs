using Purview;
using Purview.Unity;
using UnityEngine;

/// <summary>Put it beside Purview For Mirror. Players join two teams by turns, which share vision.</summary>
public sealed class MirrorTeams : MonoBehaviour
{
    private void Awake()
    {
        GetComponent<PurviewForMirror>().Started += world =>
        {
            world.PlayerAdded += (_, player) =>
            {
                var team = new GroupId(player.Value % 2);
                world.Engine.JoinGroup(team, player);
                world.Engine.ShareVision(team, true);
            };
        };
    }
}
