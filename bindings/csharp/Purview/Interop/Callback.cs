using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Purview.Interop
{
    /// <summary>A custom rule as native code knows it: one static function for all, and a context for each.</summary>
    internal sealed class Callback
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Predicate(IntPtr context, ulong player, ulong id, byte wasSeen);

        // The field keeps the delegate, and with it the function pointer, alive.
        private static readonly Predicate Entry = Ask;
        public static readonly IntPtr Function = Marshal.GetFunctionPointerForDelegate(Entry);

        public readonly CustomRule Rule;
        private readonly EngineHandle _engine;
        private GCHandle _self;

        public Callback(CustomRule rule, EngineHandle engine)
        {
            (Rule, _engine) = (rule, engine);
            // A strong handle would keep an engine whose rule mentions it from ever being collected. IL2CPP has no
            // weak handle that tracks resurrection, so a finalizer that still uses an engine finds its rules gone.
            _self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public IntPtr Context => GCHandle.ToIntPtr(_self);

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
    }

    /// <summary>IL2CPP lets native code call a static method that has an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
