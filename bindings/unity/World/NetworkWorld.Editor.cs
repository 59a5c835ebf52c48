// What the editor shows. None of it changes the world.
#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Purview.Unity
{
    public abstract partial class NetworkWorld<TIdentity, TPlayer>
    {
        public override IReadOnlyList<string> Explain(GameObject gameObject)
        {
            Transform? holder = gameObject.transform;
            while (holder != null && !_bodyOf.ContainsKey(holder.gameObject)) holder = holder.parent;
            var lines = new List<string>();
            if (holder == null) return lines;

            foreach (TIdentity identity in holder.GetComponents<TIdentity>())
            {
                if (!_memberOf.TryGetValue(identity, out Member? member)) continue;
                lines.Add($"{holder.name} ({identity.GetType().Name}) is identity {member.Id}.");
                foreach (Peer peer in _peerOf.Values.OrderBy(peer => peer.Id))
                {
                    string state = IsObserver(peer.Player, identity) ? "has it" : "does not have it";
                    lines.Add($"{peer.Player} {state}. {Engine.Explain(peer.Id, member.Shown).Sentence}");
                }
            }
            return lines;
        }

        public override void DrawRanges()
        {
            IEnumerable<Body> anchors = _members
                .Where(member => member.Owner.HasValue && member.Anchor)
                .Select(member => member.Body)
                .Where(body => (Settings.AnchorLayers.value & (1 << body.Layer)) != 0);
            foreach (Body body in anchors.Distinct()) RangeGizmo.Draw(Settings, body.Position);
        }
    }
}
