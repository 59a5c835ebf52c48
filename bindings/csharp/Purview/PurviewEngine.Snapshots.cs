// Names, snapshots, hand-offs and recordings.
using System;
using System.Collections.Generic;
using System.IO;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        private delegate StatusCode Loader(purview_load_options* options);

        /// <summary>The stream of the recording, if it has one.</summary>
        private Relay? _sink;

        /// <summary>For explanations, traces and the viewer. It has no control characters. Null removes it.</summary>
        public void SetName(IdentityId id, string? name)
        {
            fixed (byte* text = Utf8(name)) Require(purview_name_identity(_handle, id.Value, text));
        }

        public void SetName(PlayerId player, string? name)
        {
            fixed (byte* text = Utf8(name)) Require(purview_name_player(_handle, player.Value, text));
        }

        public void SetName(RuleSetId id, string? name)
        {
            fixed (byte* text = Utf8(name)) Require(purview_name_rule_set(_handle, id.Value, text));
        }

        /// <summary>Empty if it has none.</summary>
        public string NameOf(IdentityId id)
        {
            purview_text* name;
            Require(purview_name_of_identity(_handle, id.Value, &name));
            return TakeText(name);
        }

        public string NameOf(PlayerId player)
        {
            purview_text* name;
            Require(purview_name_of_player(_handle, player.Value, &name));
            return TakeText(name);
        }

        public string NameOf(RuleSetId id)
        {
            purview_text* name;
            Require(purview_name_of_rule_set(_handle, id.Value, &name));
            return TakeText(name);
        }

        /// <summary>The world, the views, and what players have yet to be told. Not the config.</summary>
        public byte[] Save()
        {
            purview_bytes* snapshot;
            Require(purview_save(_handle, &snapshot));
            return TakeBytes(snapshot);
        }

        /// <summary>The file is written whole or not at all, and replaces nothing but an earlier snapshot.</summary>
        public void SaveFile(string path)
        {
            fixed (byte* text = Utf8(path)) Require(purview_save_file(_handle, text));
        }

        /// <summary>Replaces all that a snapshot holds, so that the next reports are the saved engine's.</summary>
        /// <param name="snapshot">What <see cref="Save"/> gave.</param>
        /// <param name="customRules">Those of each rule set that has any, in the order that they are written.</param>
        /// <param name="raycasts">The same for the sight rules that had one.</param>
        public void Load(
            ReadOnlySpan<byte> snapshot, IReadOnlyDictionary<RuleSetId, CustomRule[]>? customRules = null,
            IReadOnlyDictionary<RuleSetId, Raycaster[]>? raycasts = null)
        {
            fixed (byte* pinned = snapshot)
            {
                (IntPtr data, int size) = ((IntPtr)pinned, snapshot.Length);
                Load(options => purview_load(_handle, (void*)data, (nuint)size, options), customRules, raycasts);
            }
        }

        public void LoadFile(
            string path, IReadOnlyDictionary<RuleSetId, CustomRule[]>? customRules = null,
            IReadOnlyDictionary<RuleSetId, Raycaster[]>? raycasts = null)
        {
            fixed (byte* pinned = Utf8(path))
            {
                var text = (IntPtr)pinned;
                Load(options => purview_load_file(_handle, (byte*)text, options), customRules, raycasts);
            }
        }

        /// <summary>An object and all below it, with their settings, lists, groups, shapes, names and links.</summary>
        public byte[] ExportTree(IdentityId obj)
        {
            purview_bytes* exported;
            Require(purview_export_tree(_handle, obj.Value, &exported));
            return TakeBytes(exported);
        }

        /// <summary>Spawns it whole or not at all. Its parent, owners and rule sets must exist here.</summary>
        /// <returns>Its identities, parents first.</returns>
        public IdentityId[] ImportTree(ReadOnlySpan<byte> exported)
        {
            purview_ids* spawned;
            fixed (byte* data = exported) Require(purview_import_tree(_handle, data, (nuint)exported.Length, &spawned));
            return TakeIds<IdentityId>(spawned);
        }

        /// <summary>A player's view, settings, viewpoints, groups, name and list entries.</summary>
        public byte[] ExportPlayer(PlayerId player)
        {
            purview_bytes* exported;
            Require(purview_export_player(_handle, player.Value, &exported));
            return TakeBytes(exported);
        }

        /// <summary>Adds the player if need be. What it saw and does not exist here exits as despawned.</summary>
        public void ImportPlayer(PlayerId player, ReadOnlySpan<byte> exported)
        {
            fixed (byte* data = exported)
                Require(purview_import_player(_handle, player.Value, data, (nuint)exported.Length));
        }

        /// <summary>Starts a trace with a snapshot, in place of one that is being written.</summary>
        public void StartRecording(string path)
        {
            fixed (byte* text = Utf8(path))
            {
                purview_trace_output output = Output(text, null);
                Require(purview_start_recording(_handle, &output));
            }
            _sink = null;
        }

        /// <summary>The same into a stream, which may compress. It is flushed on each tick, and left open.</summary>
        public void StartRecording(Stream stream)
        {
            var sink = new Relay { Stream = stream ?? throw new ArgumentNullException(nameof(stream)) };
            purview_trace_output output = Output(null, sink);
            Require(purview_start_recording(_handle, &output));
            _sink = sink;
        }

        /// <summary>Ends the trace. It throws if that had stopped, or its end could not be written.</summary>
        public void StopRecording()
        {
            StatusCode status = purview_stop_recording(_handle);
            if (status == StatusCode.Busy) throw Refusal(status);
            using Relay? sink = _sink;
            _sink = null;
            if (status != StatusCode.Ok) throw Refusal(status, sink?.Failure);
        }

        /// <summary>Keeps a trace of at least the last so many ticks in memory. 0 frees it.</summary>
        public void SetRing(uint ticks) => Require(purview_set_ring(_handle, ticks));

        /// <summary>Writes the ring out as a trace that replays alone.</summary>
        public void WriteRing(string path)
        {
            fixed (byte* text = Utf8(path))
            {
                purview_trace_output output = Output(text, null);
                Require(purview_write_ring(_handle, &output));
            }
        }

        public void WriteRing(Stream stream)
        {
            using var sink = new Relay { Stream = stream ?? throw new ArgumentNullException(nameof(stream)) };
            purview_trace_output output = Output(null, sink);
            StatusCode status = purview_write_ring(_handle, &output);
            if (status != StatusCode.Ok) throw Refusal(status, sink.Failure);
        }

        private static purview_trace_output Output(byte* path, Relay? sink) => new purview_trace_output
        {
            struct_size = (nuint)sizeof(purview_trace_output),
            path = path,
            sink = sink == null ? IntPtr.Zero : Relay.WriteFunction,
            context = sink == null ? null : sink.Context,
        };

        private void Load(
            Loader load, IReadOnlyDictionary<RuleSetId, CustomRule[]>? customRules,
            IReadOnlyDictionary<RuleSetId, Raycaster[]>? raycasts)
        {
            RuleSetId[] replaced = RuleSets();
            var callbacks = new Dictionary<uint, List<Callback>>();
            try
            {
                purview_given_rule[] rules = Bind(customRules, callbacks, (set, nth, callback) => new purview_given_rule
                {
                    rule_set = set,
                    nth = nth,
                    passes = Callback.AskFunction,
                    context = callback.Context,
                });
                var casts = Bind(raycasts, callbacks, (set, nth, callback) => new purview_given_raycast
                {
                    rule_set = set,
                    nth = nth,
                    raycast = Callback.CastFunction,
                    context = callback.Context,
                    is_static = Flag(callback.Raycaster.IsStatic),
                });
                fixed (purview_given_rule* firstRule = rules)
                fixed (purview_given_raycast* firstCast = casts)
                {
                    var options = new purview_load_options
                    {
                        struct_size = (nuint)sizeof(purview_load_options),
                        custom_rules = firstRule,
                        custom_rule_count = (nuint)rules.Length,
                        raycasts = firstCast,
                        raycast_count = (nuint)casts.Length,
                    };
                    Require(load(&options));
                }
            }
            catch
            {
                foreach (List<Callback> own in callbacks.Values) Callback.Free(own);
                throw;
            }
            foreach (RuleSetId id in replaced) _handle.Release(id.Value);
            foreach (KeyValuePair<uint, List<Callback>> own in callbacks) _handle.Keep(own.Key, own.Value);
        }

        /// <summary>Adds a callback for each target, and gives what C takes for it.</summary>
        private T[] Bind<TTarget, T>(
            IReadOnlyDictionary<RuleSetId, TTarget[]>? targets, Dictionary<uint, List<Callback>> callbacks,
            Func<uint, uint, Callback, T> write)
        {
            var given = new List<T>();
            foreach (var pair in targets ?? new Dictionary<RuleSetId, TTarget[]>())
            {
                uint set = pair.Key.Value;
                callbacks.TryAdd(set, new List<Callback>());
                for (uint nth = 0; nth < pair.Value.Length; nth++)
                {
                    var callback = new Callback(pair.Value[nth], _handle);
                    callbacks[set].Add(callback);
                    given.Add(write(set, nth, callback));
                }
            }
            return given.ToArray();
        }
    }
}
