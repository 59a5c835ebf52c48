#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine.SceneManagement;

namespace Purview.Unity
{
    /// <summary>Gives each loaded scene a space, so two copies of one scene are apart.</summary>
    internal sealed class SceneSpaces
    {
        private readonly Dictionary<Scene, SpaceId?> _spaces = new(new SameScene());
        private ulong _last;

        /// <summary>What outlives scenes, as avatars often do, is in the active one.</summary>
        public SpaceId Of(Scene scene) => Own(scene) ?? Own(SceneManager.GetActiveScene()) ?? default;

        private SpaceId? Own(Scene scene) => _spaces.TryGetValue(scene, out SpaceId? space) ? space : Add(scene);

        private SpaceId? Add(Scene scene)
        {
            foreach (Scene unloaded in _spaces.Keys.Where(known => !known.IsValid()).ToList()) _spaces.Remove(unloaded);
            if (scene.name == "DontDestroyOnLoad") return _spaces[scene] = null;
            bool isAlone = !_spaces.Values.Any(space => space.HasValue);
            return _spaces[scene] = new SpaceId(isAlone ? 0 : ++_last);
        }

        // The default comparer would box each scene.
        private sealed class SameScene : IEqualityComparer<Scene>
        {
            public bool Equals(Scene left, Scene right) => left == right;
            public int GetHashCode(Scene scene) => scene.GetHashCode();
        }
    }
}
