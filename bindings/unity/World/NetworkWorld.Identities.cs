// Adding and removing identities, and following their owners and lists.
#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Purview.Unity
{
    public abstract partial class NetworkWorld<TIdentity, TPlayer>
    {
        private readonly List<Member> _members = new();
        private readonly Dictionary<TIdentity, Member> _memberOf = new();
        private readonly Dictionary<IdentityId, Member> _memberById = new();
        private readonly HashSet<PlayerId> _listed = new();
        private readonly RuleSetId _shown, _hidden;
        private ulong _lastIdentity;

        /// <summary>Raised before anyone sees the identity: the place to give it a rule set or a group.</summary>
        public event Action<TIdentity, IdentityId>? IdentityAdded;

        protected int IdentityCount => _members.Count;

        /// <summary>It lasts until the identity is despawned.</summary>
        public IdentityId IdOf(TIdentity identity) =>
            Find(identity)?.Id ?? throw new ArgumentException($"{identity} is not spawned on the server.");

        /// <summary>A custom rule may ask this.</summary>
        public TIdentity? IdentityOf(IdentityId id) =>
            _memberById.TryGetValue(id, out Member? member) ? member.Identity : null;

        protected void Add(TIdentity identity) => Find(identity);

        protected void Remove(TIdentity identity)
        {
            if (!_memberOf.Remove(identity, out Member? member)) return;
            _memberById.Remove(member.Id);
            DropProxy(member);
            Member last = _members[_members.Count - 1];
            (_members[member.Index], last.Index) = (last, member.Index);
            _members.RemoveAt(_members.Count - 1);

            // In the engine a first identity takes its object along, so it stays, unowned, until the others have gone.
            Body body = member.Body;
            if (member.Id != body.Id) Engine.Despawn(member.Id);
            else if (body.Members > 1) Engine.SetOwner(body.Id, null);
            if (--body.Members > 0) return;
            _bodyOf.Remove(body.GameObject);
            _bodyById.Remove(body.Id);
            Engine.Despawn(body.Id);
        }

        private bool IsLive(TIdentity identity) => identity != null && IsSpawned(identity);

        private Member? Find(TIdentity identity)
        {
            if (_memberOf.TryGetValue(identity, out Member? member)) return member;
            if (!IsLive(identity)) return null;
            // Rule sets are handed down the components, so they are added in their order.
            foreach (TIdentity sibling in identity.GetComponents<TIdentity>())
            {
                if (!_memberOf.ContainsKey(sibling) && IsSpawned(sibling)) Spawn(sibling);
            }
            return _memberOf.GetValueOrDefault(identity);
        }

        private void Spawn(TIdentity identity)
        {
            var id = new IdentityId(++_lastIdentity);
            if (_bodyOf.TryGetValue(identity.gameObject, out Body? body))
            {
                Engine.SpawnComponent(id, body.Id);
            }
            else
            {
                Engine.Spawn(id);
                body = new Body(identity.gameObject, id);
                _bodyOf.Add(body.GameObject, body);
                _bodyById.Add(id, body);
            }
            body.Members++;
            var member = new Member(identity, id, body) { Index = _members.Count };
            _members.Add(member);
            _memberOf.Add(identity, member);
            _memberById.Add(id, member);

            Follow(body, identity);
            Follow(member);
            body.Root.GrewInTick = _tick;
            if (IdentityAdded is { } added) Guarded(() => added(identity, id));
            // The game may just have given it a rule set.
            if (_memberById.ContainsKey(id)) Force(member);
        }

        /// <returns>Whether something changed that the library may act on by itself.</returns>
        private bool Follow(Member member)
        {
            TIdentity identity = member.Identity;
            PlayerId? owner = TryGetOwner(identity, out TPlayer player) ? _peerOf.GetValueOrDefault(player)?.Id : null;
            Forced forced = ForcedOf(identity);
            bool changed = owner != member.Owner || forced != member.Forced;

            if (owner != member.Owner) Engine.SetOwner(member.Id, member.Owner = owner);
            if (owner.HasValue && IsAnchor(identity) != member.Anchor)
                Engine.SetAnchor(member.Id, member.Anchor = !member.Anchor);
            member.Forced = forced;
            Force(member);
            FollowList(member.Id, WhitelistOf(identity), ref member.Whitelist, white: true);
            FollowList(member.Id, BlacklistOf(identity), ref member.Blacklist, white: false);
            return changed;
        }

        // The engine must know, because it hides the children of what it takes for hidden.
        private void Force(Member member)
        {
            bool hides = member.Forced == Forced.Hidden;
            if (hides || member.IsHidden)
            {
                // The game may give it a rule set at any time.
                RuleSetId? current = Engine.Describe(member.Id).RuleSet;
                if (current != _hidden) member.Unforced = current;
                Engine.SetRuleSet(member.Id, hides ? _hidden : member.Unforced);
                member.IsHidden = hides;
            }

            // A proxy leaves the game's rule set in place, for the children to inherit.
            if (member.Forced != Forced.Shown)
            {
                DropProxy(member);
            }
            else if (member.Proxy == null)
            {
                member.Proxy = new IdentityId(++_lastIdentity);
                Engine.SpawnComponent(member.Shown, member.Body.Id, new ComponentOptions { RuleSet = _shown });
                _memberById.Add(member.Shown, member);
            }
        }

        private void DropProxy(Member member)
        {
            if (member.Proxy is not { } proxy) return;
            member.Proxy = null;
            _memberById.Remove(proxy);
            Engine.Despawn(proxy);
        }

        private void FollowList(IdentityId id, IReadOnlyCollection<TPlayer> list, ref List<PlayerId>? copy, bool white)
        {
            if (copy == null && list.Count == 0) return;
            _listed.Clear();
            foreach (TPlayer player in list)
            {
                if (_peerOf.TryGetValue(player, out Peer? peer)) _listed.Add(peer.Id);
            }
            copy ??= new List<PlayerId>();
            for (int i = copy.Count - 1; i >= 0; i--)
            {
                PlayerId player = copy[i];
                if (_listed.Contains(player)) continue;
                copy.RemoveAt(i);
                if (!white) Engine.Unblacklist(id, player);
                else if (_peerById.ContainsKey(player)) Engine.Unwhitelist(id, player);
            }
            foreach (PlayerId player in _listed)
            {
                // An entry that the game made in the engine is the game's to take back.
                bool added = white ? Engine.Whitelist(id, player) : Engine.Blacklist(id, player);
                if (added && !copy.Contains(player)) copy.Add(player);
            }
            if (list.Count == 0) copy = null;
        }

        /// <summary>An identity, and what the engine was last told about it.</summary>
        private sealed class Member
        {
            public readonly TIdentity Identity;
            public readonly IdentityId Id;
            public readonly Body Body;
            public int Index;
            public PlayerId? Owner;
            public bool Anchor = true;
            public Forced Forced;
            public bool IsHidden;
            /// <summary>The game's rule set, while it is hidden.</summary>
            public RuleSetId? Unforced;
            /// <summary>While it is shown by force: a further component, which all see in its place.</summary>
            public IdentityId? Proxy;
            public List<PlayerId>? Whitelist, Blacklist;

            public Member(TIdentity identity, IdentityId id, Body body) => (Identity, Id, Body) = (identity, id, body);

            public IdentityId Shown => Proxy ?? Id;
        }
    }
}
