// Deltas, and the calls that ask who sees what: as of the last report, less what has been despawned since.
using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        /// <summary>Evaluates everything. The report lasts until the next tick, whatever else is called.</summary>
        public Report Tick()
        {
            purview_report* report;
            StatusCode status = purview_tick(_handle, &report);
            return Lend(status, report, _ticked);
        }

        /// <summary>
        /// Evaluates at once the tree that the identity belongs to, and the trees that it needs by a link, for all
        /// players or for one. It delivers those players' outstanding despawns and changes of parent. It knows no
        /// budget, and the next tick repeats none of it.
        /// </summary>
        public Report Evaluate(IdentityId id, PlayerId? player = null) =>
            Evaluate(new ReadOnlySpan<IdentityId>(&id, 1), player);

        /// <summary>The same for the trees of many identities, in one report.</summary>
        public Report Evaluate(ReadOnlySpan<IdentityId> ids, PlayerId? player = null)
        {
            ulong only = player.GetValueOrDefault().Value;
            purview_report* report;
            fixed (IdentityId* first = ids)
            {
                StatusCode status = purview_evaluate(
                    _handle, (ulong*)first, (nuint)ids.Length, player.HasValue ? &only : null, &report);
                return Lend(status, report, _evaluated);
            }
        }

        /// <summary>The same for one player's whole view, such as after a teleport.</summary>
        public Report EvaluatePlayer(PlayerId player)
        {
            purview_report* report;
            StatusCode status = purview_evaluate_player(_handle, player.Value, &report);
            return Lend(status, report, _evaluated);
        }

        /// <summary>What the player sees, in ascending id: all of it, or one tier.</summary>
        public IdentityId[] Visible(PlayerId player, uint? tier = null)
        {
            var ids = new IdentityId[Visible(player, Span<IdentityId>.Empty, tier)];
            Visible(player, ids, tier);
            return ids;
        }

        /// <summary>The same without garbage. It writes as many as fit, and returns how many there are.</summary>
        public int Visible(PlayerId player, Span<IdentityId> ids, uint? tier = null)
        {
            uint only = tier.GetValueOrDefault();
            nuint count;
            fixed (IdentityId* room = ids)
            {
                Require(purview_visible(
                    _handle, player.Value, tier.HasValue ? &only : null, (ulong*)room, (nuint)ids.Length, &count));
            }
            return (int)count;
        }

        /// <summary>The players who see it, in ascending id.</summary>
        public PlayerId[] Observers(IdentityId id)
        {
            var players = new PlayerId[Observers(id, Span<PlayerId>.Empty)];
            Observers(id, players);
            return players;
        }

        /// <summary>The same without garbage. It writes as many as fit, and returns how many there are.</summary>
        public int Observers(IdentityId id, Span<PlayerId> players)
        {
            nuint count;
            fixed (PlayerId* room = players)
                Require(purview_observers(_handle, id.Value, (ulong*)room, (nuint)players.Length, &count));
            return (int)count;
        }

        /// <summary>False if either is unknown.</summary>
        public bool Sees(PlayerId player, IdentityId id)
        {
            byte sees;
            Require(purview_sees(_handle, player.Value, id.Value, &sees));
            return sees != 0;
        }

        /// <summary>Null unless the player sees it.</summary>
        public uint? TierOf(PlayerId player, IdentityId id)
        {
            int tier;
            Require(purview_tier_of(_handle, player.Value, id.Value, &tier));
            return tier < 0 ? (uint?)null : (uint)tier;
        }

        /// <summary>Decides one pair from the world as it is now, and changes nothing.</summary>
        public Explanation Explain(PlayerId player, IdentityId id)
        {
            purview_explanation* explanation;
            StatusCode status = purview_explain(_handle, player.Value, id.Value, &explanation);
            if (status != StatusCode.Ok) throw _handle.Refusal(status);
            using (new Owned(explanation)) return new Explanation(*explanation);
        }

        private Report Lend(StatusCode status, purview_report* report, ReportBuffer buffer)
        {
            // These have not touched the buffer, and a call from inside a custom rule may be on any thread.
            bool isRefused = status is StatusCode.Busy or StatusCode.UnknownIdentity or StatusCode.UnknownPlayer;
            Lease lease = isRefused ? default : new Lease(buffer);
            if (status == StatusCode.Ok) return new Report(report, lease, null);
            PurviewException error = _handle.Refusal(status);
            return status == StatusCode.RuleThrew ? new Report(report, lease, error) : throw error;
        }
    }
}
