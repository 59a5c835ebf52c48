using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Purview.Interop
{
    /// <summary>A native engine, and the custom rules that it may call. A running call keeps all of it alive.</summary>
    internal sealed class EngineHandle : SafeHandle
    {
        // A native thread that has called a custom rule stays attached to Mono, which waits for it for ever when the
        // program ends or the editor reloads its domain. So there, custom rules confine an engine to one thread.
#if UNITY_5_3_OR_NEWER
        private static readonly bool ThreadsStayAttached = true;
#else
        private static readonly bool ThreadsStayAttached = Type.GetType("Mono.Runtime") != null;
#endif
#if UNITY_EDITOR
        private bool _confined = true;
#else
        private bool _confined;
#endif

        private readonly Dictionary<uint, List<Callback>> _callbacks = new Dictionary<uint, List<Callback>>();
        private Exception? _ruleException;

        public EngineHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void Own(IntPtr engine) => SetHandle(engine);

        public uint AllowedThreads(uint wanted) => _confined ? 1 : wanted;

        /// <summary>Holds a rule set's callbacks in place of those that it had.</summary>
        public void Keep(uint ruleSet, List<Callback> callbacks)
        {
            Release(ruleSet);
            if (callbacks.Count == 0) return;
            _callbacks.Add(ruleSet, callbacks);
            if (ThreadsStayAttached && !_confined) Confine();
        }

        public void Release(uint ruleSet)
        {
            if (_callbacks.Remove(ruleSet, out List<Callback>? held)) Callback.Free(held);
        }

        public void NoteRuleException(Exception error) => Interlocked.CompareExchange(ref _ruleException, error, null);

        /// <summary>The refusal of a call that may have run custom rules.</summary>
        public PurviewException Refusal(StatusCode status) => Marshalling.Refusal(
            status, status == StatusCode.RuleThrew ? Interlocked.Exchange(ref _ruleException, null) : null);

        protected override bool ReleaseHandle()
        {
            Native.purview_destroy(handle);
            foreach (List<Callback> callbacks in _callbacks.Values) Callback.Free(callbacks);
            _callbacks.Clear();
            return true;
        }

        private unsafe void Confine()
        {
            purview_config* current;
            Marshalling.Require(Native.purview_get_config(this, &current));
            using var owned = new Owned(current);
            purview_config config = *current;
            config.threads = 1;
            Marshalling.Require(Native.purview_configure(this, &config));
            _confined = true;
        }
    }

    /// <summary>One of an engine's report buffers, which each call of its kind writes anew.</summary>
    internal sealed class ReportBuffer
    {
        public readonly EngineHandle Engine;
        public long Generation;

        public ReportBuffer(EngineHandle engine) => Engine = engine;
    }

    /// <summary>The right to read what a buffer holds now. It also keeps the engine from being collected.</summary>
    internal readonly struct Lease
    {
        private readonly ReportBuffer? _buffer;
        private readonly long _generation;

        /// <summary>Ends every earlier lease of the buffer.</summary>
        public Lease(ReportBuffer buffer) => (_buffer, _generation) = (buffer, ++buffer.Generation);

        public unsafe T* Check<T>(T* inBuffer) where T : unmanaged
        {
            if (_buffer == null || _buffer.Generation != _generation || _buffer.Engine.IsClosed) Refuse();
            return inBuffer;
        }

        private void Refuse()
        {
            if (_buffer == null) throw new InvalidOperationException("This report came from no engine.");
            if (_buffer.Engine.IsClosed) throw new ObjectDisposedException(nameof(PurviewEngine));
            throw new InvalidOperationException("A later tick or evaluation has replaced this report.");
        }
    }
}
