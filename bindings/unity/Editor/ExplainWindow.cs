#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Purview.Unity
{
    /// <summary>Says why each player has or lacks the selected object.</summary>
    internal sealed class ExplainWindow : EditorWindow
    {
        private string[] _lines = Array.Empty<string>();
        private Vector2 _scroll;

        [MenuItem("Window/Analysis/Purview Explain")]
        private static void Open() => GetWindow<ExplainWindow>("Purview Explain");

        private static string[] Explain(GameObject? selected)
        {
            if (PurviewWorld.Running.Count == 0) return new[] { "Start a server or a host in Play mode." };
            string[] lines = selected == null
                ? Array.Empty<string>()
                : PurviewWorld.Running.SelectMany(world => world.Explain(selected)).ToArray();
            return lines.Length > 0 ? lines : new[] { "Select an object that the server has spawned." };
        }

        // Not in OnGUI, which must draw the same controls in all of a frame's passes.
        private void OnInspectorUpdate()
        {
            _lines = Explain(Selection.activeGameObject);
            Repaint();
        }

        private void OnGUI()
        {
            _scroll = EditorGUILayout.BeginScrollView(_scroll);
            foreach (string line in _lines) EditorGUILayout.LabelField(line, EditorStyles.wordWrappedLabel);
            EditorGUILayout.EndScrollView();
        }
    }
}
