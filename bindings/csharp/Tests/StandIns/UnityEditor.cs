// The members of Unity's editor that the package uses.
#nullable disable
using System;
using System.Collections.Generic;
using UnityEditor.Build;
using UnityEngine;

namespace UnityEditor
{
    public sealed class MenuItem : Attribute { public MenuItem(string _) { } }

    public class AssetPostprocessor { }

    public class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string _) where T : EditorWindow => CreateInstance<T>();

        public void Repaint() => Player.Send(this, "OnGUI");
    }

    public static class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public static class EditorStyles
    {
        public static object wordWrappedLabel => null;
    }

    public static class EditorGUILayout
    {
        public static Vector2 BeginScrollView(Vector2 scroll) => scroll;
        public static void LabelField(string text, object _) => Player.Output.Add(text);
        public static void EndScrollView() { }
    }

    public enum BuildTarget { Android }

    public enum BuildTargetGroup { Android }

    public static class EditorUserBuildSettings
    {
        public static BuildTarget activeBuildTarget => BuildTarget.Android;
    }

    public static class BuildPipeline
    {
        public static BuildTargetGroup GetBuildTargetGroup(BuildTarget target) => (BuildTargetGroup)target;
    }

    public static class PlayerSettings
    {
        private static readonly Dictionary<NamedBuildTarget, string[]> Symbols = new();

        public static void GetScriptingDefineSymbols(NamedBuildTarget target, out string[] symbols) =>
            symbols = Symbols.GetValueOrDefault(target, Array.Empty<string>());

        public static void SetScriptingDefineSymbols(NamedBuildTarget target, string[] symbols)
        {
            Symbols[target] = symbols;
            Player.Output.Add($"{target.TargetName}: {string.Join(" ", symbols)}");
        }
    }
}

namespace UnityEditor.Build
{
    public struct NamedBuildTarget
    {
        public static NamedBuildTarget Standalone => new() { TargetName = "Standalone" };
        public static NamedBuildTarget Server => new() { TargetName = "Server" };

        public string TargetName { get; private set; }

        public static NamedBuildTarget FromBuildTargetGroup(BuildTargetGroup group) =>
            new() { TargetName = $"{group}" };
    }
}

namespace UnityEditor.Compilation
{
    public static class CompilationPipeline
    {
        internal static HashSet<string> Assemblies { get; } = new();

        public static string GetAssemblyDefinitionFilePathFromAssemblyName(string name) =>
            Assemblies.Contains(name) ? $"Assets/{name}.asmdef" : null;
    }
}
