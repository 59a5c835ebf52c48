using System;
using UnityEngine;

namespace Purview.Tests
{
    /// <summary>An empty scene.</summary>
    internal abstract class UnityFixture : Fixture
    {
        protected UnityFixture()
        {
            Mirror.NetworkServer.Shutdown();
            Player.Restart();
        }

        protected static T Make<T>(string name, float x = 0, Component? parent = null) where T : Component
        {
            T made = new GameObject(name).AddComponent<T>();
            made.transform.parent = parent?.transform;
            Move(made, x);
            return made;
        }

        protected static void Move(Component moved, float x) => moved.transform.position = new Vector3(x, 0, 0);

        /// <summary>The adapters log what goes wrong, which must fail a test all the same.</summary>
        protected static void ThrowLogged()
        {
            if (Player.Errors.Count == 0) return;
            var logged = new AggregateException(Player.Errors);
            Player.Errors.Clear();
            throw logged;
        }

        protected static void Output(params string[] expected)
        {
            Items(Player.Output, expected);
            Player.Output.Clear();
        }
    }
}
