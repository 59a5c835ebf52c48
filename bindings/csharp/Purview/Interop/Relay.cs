using System;
using System.Collections.Concurrent;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;

namespace Purview.Interop
{
    /// <summary>Takes native code's calls to a trace's stream, or to the hooks around phases.</summary>
    /// <remarks>
    /// Native code holds a number, not a handle: an engine that is being finalized still writes the end of its trace,
    /// by when this object may be gone.
    /// </remarks>
    internal sealed unsafe class Relay : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte Sink(IntPtr context, byte* text, UIntPtr size);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Hook(IntPtr context, int phase);

        // The fields keep the delegates, and with them the function pointers, alive.
        private static readonly Sink WriteEntry = Write;
        private static readonly Hook BeginEntry = Begin, EndEntry = End;
        public static readonly IntPtr WriteFunction = Marshal.GetFunctionPointerForDelegate(WriteEntry);
        public static readonly IntPtr BeginFunction = Marshal.GetFunctionPointerForDelegate(BeginEntry);
        public static readonly IntPtr EndFunction = Marshal.GetFunctionPointerForDelegate(EndEntry);

        private static readonly ConcurrentDictionary<int, WeakReference<Relay>> All = new();
        private static int _lastNumber;

        private readonly int _number = Interlocked.Increment(ref _lastNumber);

        public Relay() => All[_number] = new WeakReference<Relay>(this);

        ~Relay() => All.TryRemove(_number, out _);

        public void* Context => (void*)(IntPtr)_number;
        public Stream? Stream { get; set; }
        public Action<Phase>? BeginPhase { get; set; }
        public Action<Phase>? EndPhase { get; set; }
        /// <summary>What the stream threw. Unwinding through native frames would end the process.</summary>
        public Exception? Failure { get; private set; }

        public void Dispose()
        {
            All.TryRemove(_number, out _);
            GC.SuppressFinalize(this);
        }

        private static Relay? From(IntPtr context) =>
            All.TryGetValue((int)context, out WeakReference<Relay>? weak) && weak.TryGetTarget(out Relay? relay)
                ? relay
                : null;

        [MonoPInvokeCallback(typeof(Sink))]
        private static byte Write(IntPtr context, byte* text, UIntPtr size)
        {
            if (From(context) is not { Stream: { } stream } relay) return 0;
            try
            {
                stream.Write(new ReadOnlySpan<byte>(text, checked((int)size.ToUInt64())));
                stream.Flush();
                return 1;
            }
            catch (Exception error)
            {
                relay.Failure = error;
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(Hook))]
        private static void Begin(IntPtr context, int phase) => Call(From(context)?.BeginPhase, phase);

        [MonoPInvokeCallback(typeof(Hook))]
        private static void End(IntPtr context, int phase) => Call(From(context)?.EndPhase, phase);

        private static void Call(Action<Phase>? hook, int phase)
        {
            try
            {
                hook?.Invoke((Phase)phase);
            }
            catch (Exception error)
            {
                // A profiler's fault must not cost a tick its deltas.
                System.Diagnostics.Trace.TraceError("A phase hook threw: {0}", error);
            }
        }
    }
}
