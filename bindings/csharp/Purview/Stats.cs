using System;
using System.Collections.Generic;
using Purview.Interop;
using static Purview.Interop.Marshalling;

namespace Purview
{
    /// <summary>The spatial index of one rule set that measures distance, over all spaces.</summary>
    public readonly struct IndexStats
    {
        private readonly purview_index_stats _index;

        internal IndexStats(in purview_index_stats index) => _index = index;

        /// <summary>Null for the identities that inherit the default.</summary>
        public RuleSetId? RuleSet => OptionalRuleSet(_index.rule_set);
        /// <summary>The one in use: never automatic.</summary>
        public Broadphase Broadphase => _index.broadphase;
        public float CellSize => _index.cell_size;
        /// <summary>The greatest distance plus dead zone among its rules.</summary>
        public float Range => _index.range;
        /// <summary>Occupied ones.</summary>
        public ulong Cells => _index.cells;
    }

    /// <summary>The work that a player makes.</summary>
    public readonly struct PlayerCost
    {
        private readonly purview_cost _cost;

        internal PlayerCost(purview_cost cost) => _cost = cost;

        public PlayerId Player => new PlayerId(_cost.id);
        /// <summary>Objects near enough to be tested when it is woken.</summary>
        public ulong Candidates => _cost.candidates;
        /// <summary>The last tick's entries, changes of tier and exits.</summary>
        public ulong Events => _cost.events;
    }

    /// <summary>The same for the identities that one rule set applies to, summed over the players.</summary>
    public readonly struct RuleSetCost
    {
        private readonly purview_cost _cost;

        internal RuleSetCost(purview_cost cost) => _cost = cost;

        /// <summary>Null for the identities that have none.</summary>
        public RuleSetId? RuleSet => OptionalRuleSet((uint)_cost.id);
        public ulong Candidates => _cost.candidates;
        public ulong Events => _cost.events;
    }

    /// <summary>What the last tick did and cost in wall-clock time, and the engine as it is now.</summary>
    public sealed class Stats
    {
        // Its pointers are not followed after the constructor.
        private readonly purview_stats _stats;

        internal unsafe Stats(in purview_stats stats)
        {
            _stats = stats;
            CpuTarget = Text(stats.cpu_target);
            var indexes = new IndexStats[(int)stats.index_count];
            for (int i = 0; i < indexes.Length; i++) indexes[i] = new IndexStats(*stats.indexes[i]);
            Indexes = indexes;
            ThreadShortage = Text(stats.thread_shortage);
            purview_cost[] players = View(stats.costliest_players, stats.costliest_player_count).ToArray();
            purview_cost[] ruleSets = View(stats.costliest_rule_sets, stats.costliest_rule_set_count).ToArray();
            CostliestPlayers = Array.ConvertAll(players, cost => new PlayerCost(cost));
            CostliestRuleSets = Array.ConvertAll(ruleSets, cost => new RuleSetCost(cost));
        }

        /// <summary>So far.</summary>
        public ulong Ticks => _stats.ticks;
        /// <summary>The batches of positions since the tick before.</summary>
        public double PositionsMilliseconds => _stats.positions_milliseconds;
        /// <summary>Moving identities between cells, and waking the players near a change.</summary>
        public double RelocateMilliseconds => _stats.relocate_milliseconds;
        /// <summary>Working out each woken player's view and delta.</summary>
        public double ResolveMilliseconds => _stats.resolve_milliseconds;
        /// <summary>Ordering the deltas, and updating the indexes from identities to players.</summary>
        public double PublishMilliseconds => _stats.publish_milliseconds;
        public double TotalMilliseconds =>
            PositionsMilliseconds + RelocateMilliseconds + ResolveMilliseconds + PublishMilliseconds;
        /// <summary>The part of the total that more cores cannot shorten.</summary>
        public double SerialMilliseconds => _stats.serial_milliseconds;
        /// <summary>Those whose view was looked at.</summary>
        public ulong PlayersWoken => _stats.players_woken;
        /// <summary>Identities that were given a new place in the index.</summary>
        public ulong Relocated => _stats.relocated;
        /// <summary>Distances measured between an anchor and an identity.</summary>
        public ulong Candidates => _stats.candidates;
        /// <summary>Events, summed over the players.</summary>
        public ulong Entered => _stats.entered;
        public ulong Exited => _stats.exited;
        public ulong Updates => _stats.updates;
        /// <summary>Pairs of an anchor and an object whose sight the last tick had to test or ask about.</summary>
        public ulong SightTests => _stats.sight_tests;
        /// <summary>How often so far an object's parts have come to differ for a player.</summary>
        public ulong ExceptionsBegun => _stats.exceptions_begun;
        /// <summary>How often so far they have come to agree again.</summary>
        public ulong ExceptionsEnded => _stats.exceptions_ended;

        public ulong Identities => _stats.identities;
        public ulong Players => _stats.players;
        /// <summary>Native memory held, spare capacity included.</summary>
        public ulong MemoryBytes => _stats.memory_bytes;
        /// <summary>How many a tick may use now.</summary>
        public uint Threads => _stats.threads;
        /// <summary>The instruction set that the kernels run on, such as "AVX2".</summary>
        public string CpuTarget { get; }
        public IReadOnlyList<IndexStats> Indexes { get; }
        /// <summary>Why <see cref="Threads"/> is below what was asked for. Empty if it is not.</summary>
        public string ThreadShortage { get; }

        /// <summary>So far, as are the next three.</summary>
        public ulong Evaluations => _stats.evaluations;
        public double EvaluationMilliseconds => _stats.evaluation_milliseconds;
        public ulong EvaluationEntered => _stats.evaluation_entered;
        public ulong EvaluationExited => _stats.evaluation_exited;
        /// <summary>Objects that wait for a budget, summed over the players.</summary>
        public ulong Backlog => _stats.backlog;
        public ulong PlayersWithBacklog => _stats.players_with_backlog;
        public ulong LongestBacklog => _stats.longest_backlog;
        /// <summary>The greatest first. Both are empty unless they were asked for.</summary>
        public IReadOnlyList<PlayerCost> CostliestPlayers { get; }
        public IReadOnlyList<RuleSetCost> CostliestRuleSets { get; }
    }
}
