// Prints what the runtime believes about purview.h, as assertions for the C++ compiler. See layouts.hpp.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Purview.Interop;

namespace Purview.Tests
{
    internal static class Layouts
    {
        private static readonly (Type Type, string Name)[] SharedStructs =
        {
            (typeof(Vec2), "purview_vec2"), (typeof(Vec3), "purview_vec3"), (typeof(Quat), "purview_quaternion"),
            (typeof(Surface), "purview_surface"), (typeof(Tier), "purview_tier"),
            (typeof(TierChange), "purview_tier_change"), (typeof(Cap), "purview_cap"),
            (typeof(Pace), "purview_pace"), (typeof(IdentityUpdate), "purview_update"),
        };

        private static readonly (Type Type, string Prefix)[] Constants =
        {
            (typeof(Limits), ""), (typeof(StatusCode), ""), (typeof(Axes), "AXES_"), (typeof(ShapePlane), "PLANE_"),
            (typeof(Broadphase), "BROADPHASE_"), (typeof(RuleKind), "RULE_"), (typeof(VolumeKind), "VOLUME_"),
            (typeof(Reason), "REASON_"), (typeof(Flip), "FLIP_"), (typeof(Phase), "PHASE_"),
            (typeof(UpdateWait), "WAIT_"),
        };

        public static void Print()
        {
            Type[] types = typeof(Native).Assembly.GetTypes();
            foreach (Type type in types.Where(type => type.Name.StartsWith("purview_"))) PrintStruct(type, type.Name);
            foreach ((Type type, string name) in SharedStructs) PrintStruct(type, name);
            foreach ((Type type, string prefix) in Constants)
            {
                foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Static))
                {
                    string name = SnakeCase(field.Name).ToUpperInvariant();
                    Assert($"PURVIEW_{prefix}{name} == {field.GetRawConstantValue()}");
                }
            }
            foreach (MethodInfo import in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                var parts = import.GetParameters().Select(each => each.ParameterType).Prepend(import.ReturnType);
                Assert($"is_like<{string.Join(", ", parts.Select(Shape))}>({import.Name})");
            }
        }

        private static void PrintStruct(Type type, string name)
        {
            // Only a blittable struct can be pinned, and only then is its marshalled layout the one in memory.
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            FieldInfo[] fields = type.GetFields(BindingFlags.Public | BindingFlags.Instance);
            string[] names = fields.Select(field => SnakeCase(field.Name)).ToArray();
            Assert($"sizeof({name}) == {Marshal.SizeOf(type)}");
            // This fails if C has one more field, even in what C# takes for padding.
            Console.WriteLine($"void count_fields({name} all) {{ auto [{string.Join(", ", names)}] = all; }}");
            foreach ((FieldInfo field, string fieldName) in fields.Zip(names, (field, text) => (field, text)))
            {
                Assert($"offsetof({name}, {fieldName}) == {Marshal.OffsetOf(type, field.Name)}");
                Assert($"shape<decltype({name}::{fieldName})> == {Shape(field.FieldType)}");
            }
        }

        private static int Shape(Type type)
        {
            if (type == typeof(void)) return 0;
            if (type.IsPointer || type == typeof(EngineHandle)) return IntPtr.Size;
            int size = Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
            return type == typeof(float) || type == typeof(double) ? -size : size;
        }

        private static string SnakeCase(string name) =>
            Regex.Replace(name, "(?<=[a-z])(?=[A-Z])", "_").ToLowerInvariant();

        private static void Assert(string condition) => Console.WriteLine($"static_assert({condition});");
    }
}
