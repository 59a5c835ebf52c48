// For PurrNet: put one on the root of each networked prefab.
#nullable enable
using PurrNet;
using Purview;
using UnityEngine;

public sealed class PurviewMirror : NetworkIdentity
{
    public IdentityId? Mirrored { get; private set; }

    protected override void OnSpawned(bool asServer)
    {
        if (!asServer || PurviewServer.Instance is not { } server) return;
        Vector3 at = transform.position;
        var options = new SpawnOptions { Position = new(at.x, at.y, at.z), Layer = layer, Owner = server.IdOf(owner) };
        Mirrored = server.Add(this, options);
    }

    protected override void OnDespawned(bool asServer)
    {
        if (!asServer || Mirrored is not { } mirrored) return;
        PurviewServer.Instance?.Remove(mirrored);
        Mirrored = null;
    }

    protected override void OnOwnerChanged(PlayerID? oldOwner, PlayerID? newOwner, bool asServer)
    {
        if (asServer) MirrorOwner(newOwner);
    }

    protected override void OnOwnerReconnected(PlayerID ownerId) => MirrorOwner(ownerId);

    private void MirrorOwner(PlayerID? player)
    {
        if (Mirrored is { } mirrored && PurviewServer.Instance is { } server)
            server.Engine.SetOwner(mirrored, server.IdOf(player));
    }
}
