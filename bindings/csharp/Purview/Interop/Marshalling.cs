using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Purview.Interop
{
    /// <summary>Conversions between C's values and C#'s.</summary>
    internal static unsafe class Marshalling
    {
        public static void Require(StatusCode status)
        {
            if (status != StatusCode.Ok) throw Refusal(status);
        }

        /// <summary>It must be made on the thread of the call, which holds the message.</summary>
        public static PurviewException Refusal(StatusCode status, Exception? inner = null) =>
            new PurviewException(status, Text(Native.purview_message()), inner);

        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        /// <summary>With a null at its end. No text is an empty one.</summary>
        public static byte[] Utf8(string? text) =>
            text?.IndexOf('\0') >= 0
                ? throw new ArgumentException("The text holds a null character.")
                : Encoding.UTF8.GetBytes(text + '\0');

        public static string TakeText(purview_text* text)
        {
            using (new Owned(text)) return Text(text->text);
        }

        public static byte[] TakeBytes(purview_bytes* bytes)
        {
            using (new Owned(bytes)) return View(bytes->items, bytes->count).ToArray();
        }

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        // Enum.HasFlag would box under Mono.
        public static byte Flag(ParentOptions options, ParentOptions flag) => Flag((options & flag) != 0);

        public static T? Optional<T>(T* value) where T : unmanaged => value == null ? (T?)null : *value;

        public static RuleSetId? OptionalRuleSet(uint id) => id == 0 ? (RuleSetId?)null : new RuleSetId(id);

        /// <summary>C takes 0 as none, but a default id is a mistake that would show everything to everyone.</summary>
        public static uint RuleSetOrNone(RuleSetId? id) =>
            id?.Value != 0
                ? id.GetValueOrDefault().Value
                : throw new PurviewException(StatusCode.UnknownRuleSet, "rule set 0 does not exist");

        public static ReadOnlySpan<T> View<T>(T* items, nuint count) where T : unmanaged =>
            new ReadOnlySpan<T>(items, checked((int)count));

        public static ReadOnlySpan<T> Ids<T>(purview_ids ids) where T : unmanaged => View((T*)ids.items, ids.count);

        public static purview_ids IdList(void* items, int count) =>
            new purview_ids { items = (ulong*)items, count = (nuint)count };

        /// <summary>Copies a result, and frees it.</summary>
        public static T[] TakeIds<T>(purview_ids* ids) where T : unmanaged
        {
            using (new Owned(ids)) return Ids<T>(*ids).ToArray();
        }

        /// <summary>Copies as much of a result as fits, frees it, and gives its whole length.</summary>
        public static int TakeIds(purview_ids* ids, Span<IdentityId> room)
        {
            using var owned = new Owned(ids);
            ReadOnlySpan<IdentityId> all = Ids<IdentityId>(*ids);
            all.Slice(0, Math.Min(all.Length, room.Length)).CopyTo(room);
            return all.Length;
        }
    }

    /// <summary>Frees a result at the end of a <c>using</c>.</summary>
    internal readonly unsafe ref struct Owned
    {
        private readonly void* _result;

        public Owned(void* result) => _result = result;

        public void Dispose() => Native.purview_free(_result);
    }

    /// <summary>Native memory for the nested arguments of one call.</summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        private readonly List<IntPtr> _blocks = new List<IntPtr>();

        public T* Allocate<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(count * sizeof(T)));
            _blocks.Add(block);
            return (T*)block;
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* copy = Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        /// <summary>A list of structs that can grow, as C takes it.</summary>
        public T** Pointers<TItem, T>(IReadOnlyList<TItem> items, Func<TItem, T> write) where T : unmanaged
        {
            int count = items.Count;
            T* structs = Allocate<T>(count);
            var pointers = (T**)Allocate<IntPtr>(count);
            for (int i = 0; i < count; i++)
            {
                structs[i] = write(items[i]);
                pointers[i] = &structs[i];
            }
            return pointers;
        }

        public void Dispose()
        {
            foreach (IntPtr block in _blocks) Marshal.FreeHGlobal(block);
            _blocks.Clear();
        }
    }
}
