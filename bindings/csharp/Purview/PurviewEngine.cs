// The engine as a whole, and its rule sets.
using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    /// <summary>
    /// One world and its players: tell it what changed, call <see cref="Tick"/>, and send each player its delta.
    /// </summary>
    /// <remarks>
    /// Changes do nothing to visibility until a tick or an evaluation. A call about an object accepts any of its
    /// identities. Any number of threads may read at once; a change, a tick or an evaluation must run alone. A refused
    /// call throws <see cref="PurviewException"/>.
    /// </remarks>
    public sealed unsafe partial class PurviewEngine : IDisposable
    {
        private readonly EngineHandle _handle = new EngineHandle();
        private readonly ReportBuffer _ticked, _evaluated;
        private Relay? _hooks;

        public PurviewEngine(Config config = default)
        {
            (_ticked, _evaluated) = (new ReportBuffer(_handle), new ReportBuffer(_handle));
            _hooks = HooksOf(config);
            IntPtr engine;
            fixed (byte* path = Utf8(config.RecordTo))
            {
                purview_config given = Write(config, path, _hooks);
                Require(purview_create(&given, &engine));
            }
            _handle.Own(engine);
        }

        /// <summary>The native library's release, as "major.minor.patch".</summary>
        public static string Version => Text(purview_version());

        /// <summary>Setting it has no effect on deltas. After a new cell size, the next tick indexes anew.</summary>
        public Config Config
        {
            get
            {
                purview_config* config;
                Require(purview_get_config(_handle, &config));
                using var owned = new Owned(config);
                return new Config
                {
                    Threads = config->threads,
                    Broadphase = config->broadphase,
                    CellSize = config->cell_size,
                    RecordTo = config->record_to == null ? null : Text(config->record_to),
                    MemoryCap = config->memory_cap,
                    BeginPhase = _hooks?.BeginPhase,
                    EndPhase = _hooks?.EndPhase,
                };
            }
            set
            {
                Relay? hooks = HooksOf(value);
                fixed (byte* path = Utf8(value.RecordTo))
                {
                    purview_config given = Write(value, path, hooks);
                    Require(purview_configure(_handle, &given));
                }
                _hooks = hooks;
            }
        }

        public ReportOptions ReportOptions
        {
            get
            {
                purview_report_options* options;
                Require(purview_get_report_options(_handle, &options));
                using var owned = new Owned(options);
                return new ReportOptions
                {
                    Objects = options->objects != 0,
                    Waking = options->waking != 0,
                    Parents = options->parents != 0,
                };
            }
            set
            {
                var given = new purview_report_options
                {
                    struct_size = (nuint)sizeof(purview_report_options),
                    objects = Flag(value.Objects),
                    waking = Flag(value.Waking),
                    parents = Flag(value.Parents),
                };
                Require(purview_set_report_options(_handle, &given));
            }
        }

        /// <summary>What root objects inherit. A new engine has none, so everyone sees everything.</summary>
        public RuleSetId? DefaultRuleSet
        {
            get
            {
                uint id;
                Require(purview_get_default_rule_set(_handle, &id));
                return OptionalRuleSet(id);
            }
            set => Require(purview_set_default_rule_set(_handle, RuleSetOrNone(value)));
        }

        /// <summary>Why the recording or the ring has stopped, if it has. The engine goes on without it.</summary>
        public PurviewException? RecordingError =>
            purview_recording_status(_handle) is var status && status != StatusCode.Ok
                ? Refusal(status, _sink?.Failure)
                : null;

        public RuleSetId AddRuleSet(RuleSet ruleSet)
        {
            using var writer = new RuleWriter(_handle);
            purview_rule_set given = writer.Write(ruleSet);
            uint id;
            Require(purview_add_rule_set(_handle, &given, &id));
            writer.Commit(id);
            return new RuleSetId(id);
        }

        public void RedefineRuleSet(RuleSetId id, RuleSet ruleSet)
        {
            using var writer = new RuleWriter(_handle);
            purview_rule_set given = writer.Write(ruleSet);
            Require(purview_redefine_rule_set(_handle, id.Value, &given));
            writer.Commit(id.Value);
        }

        /// <summary>It is refused while the set is the default or any identity's override.</summary>
        public void RemoveRuleSet(RuleSetId id)
        {
            Require(purview_remove_rule_set(_handle, id.Value));
            _handle.Release(id.Value);
        }

        /// <summary>A copy, which may be changed and handed to <see cref="RedefineRuleSet"/>.</summary>
        public RuleSet GetRuleSet(RuleSetId id)
        {
            purview_rule_set* given;
            Require(purview_get_rule_set(_handle, id.Value, &given));
            using var owned = new Owned(given);
            RuleSet ruleSet = RuleReader.Read(*given);
            GC.KeepAlive(_handle);
            return ruleSet;
        }

        /// <summary>All of them, in ascending id.</summary>
        public RuleSetId[] RuleSets()
        {
            purview_ids* ids;
            Require(purview_rule_sets(_handle, &ids));
            return Array.ConvertAll(TakeIds<ulong>(ids), id => new RuleSetId((uint)id));
        }

        public Stats GetStats()
        {
            purview_stats* stats;
            Require(purview_get_stats(_handle, &stats));
            using (new Owned(stats)) return new Stats(*stats);
        }

        /// <summary>With so many of the players and rule sets that cost most. It walks every view.</summary>
        public Stats GetStats(uint costliest)
        {
            var options = new purview_stats_options
            {
                struct_size = (nuint)sizeof(purview_stats_options),
                costliest = costliest,
            };
            purview_stats* stats;
            Require(purview_get_stats_with(_handle, &options, &stats));
            using (new Owned(stats)) return new Stats(*stats);
        }

        /// <summary>Checks the engine's structures against each other. It is slow, and meant for tests.</summary>
        public void Validate() => Require(purview_validate(_handle));

        /// <summary>Frees the native engine, and with it the memory of its reports.</summary>
        public void Dispose()
        {
            _handle.Dispose();
            _sink?.Dispose();
            _hooks?.Dispose();
        }

        private static Relay? HooksOf(Config config) =>
            config.BeginPhase == null && config.EndPhase == null
                ? null
                : new Relay { BeginPhase = config.BeginPhase, EndPhase = config.EndPhase };

        private static purview_config Write(Config config, byte* recordTo, Relay? hooks) => new purview_config
        {
            struct_size = (nuint)sizeof(purview_config),
            threads = config.Threads,
            broadphase = config.Broadphase,
            cell_size = config.CellSize,
            record_to = recordTo,
            memory_cap = checked((nuint)config.MemoryCap),
            begin_phase = hooks == null ? IntPtr.Zero : Relay.BeginFunction,
            end_phase = hooks == null ? IntPtr.Zero : Relay.EndFunction,
            hooks_context = hooks == null ? null : hooks.Context,
        };
    }
}
