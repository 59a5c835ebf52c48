using Purview;
using Purview.Unity;
using UnityEngine;

/// <summary>Put it beside Purview For PurrNet. Players join two teams by turns, which share vision.</summary>
public sealed class PurrNetTeams : MonoBehaviour
{
    private void Awake()
    {
        GetComponent<PurviewForPurrNet>().Started += world =>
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
