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
        /// <summary>How often so far an object's parts have come to differ for a player.</summary>
        public ulong ExceptionsBegun => _stats.exceptions_begun;
        /// <summary>How often so far they have come to agree again.</summary>
        public ulong ExceptionsEnded => _stats.exceptions_ended;

        public ulong Identities => _stats.identities;
        public ulong Players => _stats.players;
        /// <summary>Native memory held, spare capacity included.</summary>
        public ulong MemoryBytes => _stats.memory_bytes;
        /// <summary><see cref="Config.Threads"/>, with 0 resolved.</summary>
        public uint Threads => _stats.threads;
        /// <summary>The instruction set that the kernels run on, such as "AVX2".</summary>
        public string CpuTarget { get; }
        public IReadOnlyList<IndexStats> Indexes { get; }
    }
}
