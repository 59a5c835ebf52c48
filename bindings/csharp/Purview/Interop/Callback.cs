using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Purview.Interop
{
    /// <summary>A custom rule or a raycast for native code: one static function for all, a context for each.</summary>
    internal sealed unsafe class Callback
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Predicate(IntPtr context, ulong player, ulong id, byte wasSeen);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte Caster(IntPtr context, purview_raycast_batch* batch);

        // The fields keep the delegates, and with them the function pointers, alive.
        private static readonly Predicate AskEntry = Ask;
        private static readonly Caster CastEntry = Cast;
        public static readonly IntPtr AskFunction = Marshal.GetFunctionPointerForDelegate(AskEntry);
        public static readonly IntPtr CastFunction = Marshal.GetFunctionPointerForDelegate(CastEntry);

        private readonly object _target;
        private readonly EngineHandle _engine;
        private GCHandle _self;

        /// <param name="target">A <see cref="CustomRule"/> or a <see cref="Raycaster"/>.</param>
        /// <param name="engine">Hears of what it throws.</param>
        public Callback(object? target, EngineHandle engine)
        {
            (_target, _engine) = (target ?? throw new ArgumentException("A rule is null."), engine);
            // A strong handle would keep an engine whose rule mentions it from ever being collected. IL2CPP has no
            // weak handle that tracks resurrection, so a finalizer that still uses an engine finds its rules gone.
            _self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public void* Context => (void*)GCHandle.ToIntPtr(_self);
        public CustomRule Rule => (CustomRule)_target;
        public Raycaster Raycaster => (Raycaster)_target;

        public static Callback From(IntPtr context) =>
            Find(context) ?? throw new ObjectDisposedException(nameof(CustomRule));

        public static void Free(List<Callback> callbacks)
        {
            foreach (Callback callback in callbacks) callback._self.Free();
        }

        private static Callback? Find(IntPtr context) => (Callback?)GCHandle.FromIntPtr(context).Target;

        [MonoPInvokeCallback(typeof(Predicate))]
        private static int Ask(IntPtr context, ulong player, ulong id, byte wasSeen)
        {
            const int Fails = 0, Passes = 1, NoAnswer = -1;
            if (Find(context) is not { } callback) return NoAnswer;
            try
            {
                return callback.Rule.Passes(new PlayerId(player), new IdentityId(id), wasSeen != 0) ? Passes : Fails;
            }
            catch (Exception error)
            {
                // Unwinding through native frames would end the process.
                callback._engine.NoteRuleException(error);
                return NoAnswer;
            }
        }

        [MonoPInvokeCallback(typeof(Caster))]
        private static byte Cast(IntPtr context, purview_raycast_batch* batch)
        {
            if (Find(context) is not { } callback) return 0;
            try
            {
                callback.Raycaster.Cast(new RaycastBatch(batch));
                return 1;
            }
            catch (Exception error)
            {
                callback._engine.NoteRuleException(error);
                return 0;
            }
        }
    }

    /// <summary>IL2CPP lets native code call a static method that has an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
