// Updates: what to send of what stays seen.
using System;
using System.Collections.Generic;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        public void SetTraffic(IdentityId id, Traffic traffic)
        {
            purview_traffic given = traffic.Write();
            Require(purview_set_traffic(_handle, id.Value, &given));
        }

        /// <summary>If nothing else enters on a tick, one entry or update goes out even if it is too large.</summary>
        public void SetBandwidth(PlayerId player, Bandwidth bandwidth)
        {
            uint bytes = bandwidth.Bytes.GetValueOrDefault(), entryBytes = bandwidth.EntryBytes.GetValueOrDefault();
            var given = new purview_bandwidth
            {
                struct_size = (nuint)sizeof(purview_bandwidth),
                bytes = bandwidth.Bytes.HasValue ? &bytes : null,
                entry_bytes = bandwidth.EntryBytes.HasValue ? &entryBytes : null,
                exit_bytes = bandwidth.ExitBytes,
            };
            Require(purview_set_bandwidth(_handle, player.Value, &given));
        }

        /// <summary>
        /// Multiplies the identity's weight for one player, by 1 to 255, until the identity exits. Returns whether the
        /// player sees it; if not, nothing is kept.
        /// </summary>
        public bool SetFocus(PlayerId player, IdentityId id, uint focus)
        {
            byte seen;
            Require(purview_set_focus(_handle, player.Value, id.Value, focus, &seen));
            return seen != 0;
        }

        /// <summary>
        /// Everyone who sees one of these both before and after the next tick gets it in
        /// <see cref="PlayerDelta.Updates"/>, once it is due and fits. Moving does not mark. An unknown id is skipped,
        /// and the others apply. It goes into <paramref name="skipped"/>, or without that list it throws.
        /// </summary>
        public void MarkChanged(ReadOnlySpan<IdentityId> ids, List<BadEntry>? skipped = null)
        {
            skipped?.Clear();
            purview_bad_entries* bad = null;
            StatusCode status;
            fixed (IdentityId* first = ids)
                status = purview_mark_changed(_handle, (ulong*)first, (nuint)ids.Length, &bad);
            TakeBatch(status, bad, skipped);
        }

        /// <summary>Takes back the updates of a packet that was lost, so that they come again.</summary>
        public void Resend(PlayerId player, ReadOnlySpan<IdentityUpdate> updates)
        {
            fixed (IdentityUpdate* first = updates)
                Require(purview_resend(_handle, player.Value, first, (nuint)updates.Length));
        }
    }
}
