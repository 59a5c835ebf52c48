// For PurrNet: put one in the first scene, beside the NetworkManager.
#nullable enable
using System;
using System.Collections.Generic;
using PurrNet;
using Purview;
using UnityEngine;

public sealed class PurviewServer : MonoBehaviour
{
    [SerializeField] private float _distance = 30, _deadZone = 5;
    [SerializeField] private LayerMask _anchorLayers = ~0;

    private readonly Dictionary<PlayerID, PlayerId> _toPurview = new();
    private readonly Dictionary<PlayerId, PlayerID> _toPurrNet = new();
    private readonly Dictionary<IdentityId, PurviewMirror> _mirrors = new();
    private IdentityId[] _ids = Array.Empty<IdentityId>();
    private Vector3[] _positions = Array.Empty<Vector3>();
    private ulong _lastId;

    public static PurviewServer? Instance { get; private set; }
    public PurviewEngine Engine { get; private set; } = null!;

    private void Awake()
    {
        Instance = this;
        Engine = new PurviewEngine();
        var nearby = new Purview.DistanceRule(_distance, _deadZone, (uint)_anchorLayers.value);
        Engine.DefaultRuleSet = Engine.AddRuleSet(new RuleSet(nearby));

        NetworkManager manager = GetComponent<NetworkManager>();
        manager.onPlayerJoined += OnPlayerJoined;
        manager.onPlayerLeft += OnPlayerLeft;
    }

    private void OnDestroy()
    {
        NetworkManager manager = GetComponent<NetworkManager>();
        manager.onPlayerJoined -= OnPlayerJoined;
        manager.onPlayerLeft -= OnPlayerLeft;
        Instance = null;
        Engine.Dispose();
    }

    private void FixedUpdate()
    {
        int count = 0;
        if (_ids.Length < _mirrors.Count)
            (_ids, _positions) = (new IdentityId[2 * _mirrors.Count], new Vector3[2 * _mirrors.Count]);
        foreach ((IdentityId id, PurviewMirror mirror) in _mirrors)
        {
            (_ids[count], _positions[count]) = (id, mirror.transform.position);
            count++;
        }
        Engine.SetPositions<Vector3>(_ids.AsSpan(0, count), _positions.AsSpan(0, count));

        foreach (PlayerDelta delta in Engine.Tick())
        {
            Reevaluate(delta.Player, delta.OutOfSight);
            Reevaluate(delta.Player, delta.Entered);
        }
    }

    // PurrNet takes the parent of what it evaluates for visible, so this starts from the root. Its callbacks may despawn
    // an object or drop a player meanwhile.
    private void Reevaluate(PlayerId player, ReadOnlySpan<IdentityId> ids)
    {
        foreach (IdentityId id in ids)
        {
            if (_mirrors.TryGetValue(id, out PurviewMirror? mirror) && _toPurrNet.TryGetValue(player, out PlayerID to))
                mirror.GetRootIdentity().EvaluateVisibility(to);
        }
    }

    public IdentityId Add(PurviewMirror mirror, SpawnOptions options)
    {
        var id = new IdentityId(++_lastId);
        Engine.Spawn(id, options);
        _mirrors.Add(id, mirror);
        return id;
    }

    public void Remove(IdentityId id)
    {
        Engine.Despawn(id);
        _mirrors.Remove(id);
    }

    public bool Sees(PlayerID player, IdentityId id) =>
        _toPurview.TryGetValue(player, out PlayerId known) && Engine.Sees(known, id);

    // An avatar can be given its owner before this component hears of the player.
    public PlayerId? IdOf(PlayerID? player)
    {
        if (player is not PlayerID given) return null;
        if (_toPurview.TryGetValue(given, out PlayerId id)) return id;
        id = new PlayerId(++_lastId);
        Engine.AddPlayer(id);
        (_toPurview[given], _toPurrNet[id]) = (id, given);
        return id;
    }

    private void OnPlayerJoined(PlayerID player, bool isReconnect, bool asServer)
    {
        if (asServer) IdOf(player);
    }

    private void OnPlayerLeft(PlayerID player, bool asServer)
    {
        if (!asServer || !_toPurview.Remove(player, out PlayerId id)) return;
        _toPurrNet.Remove(id);
        Engine.RemovePlayer(id);
    }
}
