// For PurrNet: make an asset of this, and let it be the only rule in the NetworkManager's visibility rules.
#nullable enable
using PurrNet;
using UnityEngine;

[CreateAssetMenu(menuName = "PurrNet/NetworkVisibility/Purview")]
public sealed class PurviewRule : NetworkVisibilityRule
{
    public override int complexity => 1;

    public override bool CanSee(PlayerID player, NetworkIdentity target)
    {
        // Without a mirror, an object is seen whenever its parent is.
        if (!target.TryGetComponent(out PurviewMirror mirror)) return true;
        return mirror.Mirrored is { } id && PurviewServer.Instance is { } server && server.Sees(player, id);
    }
}
