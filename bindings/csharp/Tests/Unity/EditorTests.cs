using System;
using Mirror;
using Purview.Unity;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Compilation;
using UnityEngine;

namespace Purview.Tests
{
    internal sealed class EditorTests : MirrorFixture
    {
        public void TheWindowExplainsTheSelectedObject()
        {
            var window = new ExplainWindow();
            Player.Send(window, "OnInspectorUpdate");
            Output("Start a server or a host in Play mode.");

            NetworkIdentity wolf = Spawn("wolf", 20);
            NetworkConnectionToClient ann = JoinAnn(), bob = Join("bob", 100);
            Selection.activeGameObject = Adapter.gameObject;
            Player.Send(window, "OnInspectorUpdate");
            Output("Select an object that the server has spawned.");

            Selection.activeGameObject = Make<MonoBehaviour>("mesh", 20, wolf).gameObject;
            Player.Send(window, "OnInspectorUpdate");
            Output(
                "wolf (NetworkIdentity) is identity 1.",
                $"connection(1) has it. {World.Engine.Explain(World.IdOf(ann), World.IdOf(wolf))}",
                $"connection(2) does not have it. {World.Engine.Explain(World.IdOf(bob), World.IdOf(wolf))}");
        }

        public void RangesAreDrawnAroundWhatPlayersSeeFrom()
        {
            Player.Send(Adapter, "OnDrawGizmosSelected");
            Output("sphere 30 at 0", "sphere 35 at 0");

            Spawn("drone", 20).AssignClientAuthority(Join("ann", 7));
            Tick();
            Adapter.Settings.Axes = Axes.XZ;
            Player.Send(Adapter, "OnDrawGizmos");
            Output("circle 30 at 7", "circle 35 at 7");
            Adapter.Settings.DrawRanges = false;
            Player.Send(Adapter, "OnDrawGizmos");
            Output();
        }

        public void SymbolsFollowTheLibrariesAlsoForDedicatedServers()
        {
            PlayerSettings.SetScriptingDefineSymbols(NamedBuildTarget.Server, new[] { "MINE" });
            CompilationPipeline.Assemblies.Add("Mirror");
            Player.Output.Clear();
            Import();
            Output("Standalone: PURVIEW_MIRROR", "Server: MINE PURVIEW_MIRROR", "Android: PURVIEW_MIRROR");
            Import();
            Output();
            CompilationPipeline.Assemblies.SymmetricExceptWith(new[] { "Mirror", "PurrNet.Runtime" });
            Import();
            Output("Standalone: PURVIEW_PURRNET", "Server: MINE PURVIEW_PURRNET", "Android: PURVIEW_PURRNET");
        }

        public void TheQuickStartPrintsAWolf()
        {
            Player.Send(Make<PurviewQuickstart>("sample"), "Start");
            Output("player 1: spawn 10", "player 1: spawn 20", "player 1: despawn 20");
        }

        private static void Import()
        {
            string[] none = Array.Empty<string>();
            Player.Send(new LibrarySymbols(), "OnPostprocessAllAssets", none, none, none, none, false);
        }
    }
}
