#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>The engine of a running server, set up as the inspector says.</summary>
    public abstract class PurviewWorld : IDisposable
    {
        private static readonly List<PurviewWorld> Worlds = new();

        private readonly RuleSetId _default;
        private (float, float, int, Axes) _applied;
        private bool _recording;

        private protected PurviewWorld(PurviewSettings settings)
        {
            Settings = settings;
            string? trace = string.IsNullOrEmpty(settings.RecordTo) ? null : settings.RecordTo;
            Engine = new PurviewEngine(new Config { Threads = (uint)settings.Threads, RecordTo = trace });
            Engine.DefaultRuleSet = _default = Engine.AddRuleSet(new RuleSet(InRange));
            (_applied, _recording) = (Range, trace != null);
            Worlds.Add(this);
        }

        public static IReadOnlyList<PurviewWorld> Running => Worlds;

        /// <summary>For rule sets, groups and queries. The adapter adds, moves, removes and ticks.</summary>
        public PurviewEngine Engine { get; }

        public PurviewSettings Settings { get; }

        /// <summary>The rule that the settings now describe, to combine with your own.</summary>
        public DistanceRule InRange =>
            new(Settings.Distance, Settings.DeadZone, (uint)Settings.AnchorLayers.value, Settings.Axes);

        private protected bool IsDisposed { get; private set; }

        private (float, float, int, Axes) Range =>
            (Settings.Distance, Settings.DeadZone, Settings.AnchorLayers.value, Settings.Axes);

        /// <summary>Why each player has or lacks the networked object that this is, or is inside of.</summary>
        public abstract IReadOnlyList<string> Explain(GameObject gameObject);

        /// <summary>To be called from <c>OnDrawGizmos</c>.</summary>
        public abstract void DrawRanges();

        public void Dispose()
        {
            IsDisposed = true;
            Worlds.Remove(this);
            Engine.Dispose();
        }

        private protected void ApplySettings()
        {
            if (_applied == Range) return;
            _applied = Range;
            Guarded(() => Engine.RedefineRuleSet(_default, new RuleSet(InRange)));
        }

        private protected void CheckRecording()
        {
            if (!_recording || Engine.RecordingError is not { } error) return;
            _recording = false;
            Debug.LogException(error);
        }

        /// <summary>A fault in the game's code or settings must not stop a tick, and so freeze every view.</summary>
        private protected static void Guarded(Action action)
        {
            try
            {
                action();
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
        }
    }
}
