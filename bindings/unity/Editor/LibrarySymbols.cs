#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Compilation;

namespace Purview.Unity
{
    /// <summary>Defines the symbol that an adapter is compiled under, while its library is in the project.</summary>
    /// <remarks>
    /// Version defines see packages alone, and both libraries may be in Assets. Mirror's own symbol will not do: it is
    /// not set for dedicated servers, which would then be built without the adapter and show everything.
    /// </remarks>
    internal sealed class LibrarySymbols : AssetPostprocessor
    {
        private static readonly (string Assembly, string Symbol)[] Libraries =
        {
            ("Mirror", "PURVIEW_MIRROR"),
            ("PurrNet.Runtime", "PURVIEW_PURRNET"),
        };

        // This also runs while scripts fail to compile, as they do when a library has just been removed.
        private static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool didDomainReload)
        {
            Update(NamedBuildTarget.Standalone);
            Update(NamedBuildTarget.Server);
            BuildTargetGroup active = BuildPipeline.GetBuildTargetGroup(EditorUserBuildSettings.activeBuildTarget);
            Update(NamedBuildTarget.FromBuildTargetGroup(active));
        }

        private static void Update(NamedBuildTarget target)
        {
            PlayerSettings.GetScriptingDefineSymbols(target, out string[] before);
            List<string> symbols = before.ToList();
            foreach ((string assembly, string symbol) in Libraries)
            {
                if (string.IsNullOrEmpty(CompilationPipeline.GetAssemblyDefinitionFilePathFromAssemblyName(assembly)))
                    symbols.Remove(symbol);
                else if (!symbols.Contains(symbol))
                    symbols.Add(symbol);
            }
            // Setting them compiles everything again.
            if (!symbols.SequenceEqual(before)) PlayerSettings.SetScriptingDefineSymbols(target, symbols.ToArray());
        }
    }
}
