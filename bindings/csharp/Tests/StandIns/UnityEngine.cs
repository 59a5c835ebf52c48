// The members of Unity that the package uses, so that it can be compiled and run without an editor.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    /// <summary>Once it is destroyed it equals null, and its game object can no longer be reached.</summary>
    public class Object
    {
        public virtual string name { get; set; }
        internal bool Destroyed { get; private set; }

        public static bool operator ==(Object left, Object right) =>
            left is null || right is null ? (left ?? right)?.Destroyed != false : ReferenceEquals(left, right);
        public static bool operator !=(Object left, Object right) => !(left == right);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        public override string ToString() => name;

        public static void Destroy(Object target)
        {
            if (target == null) return;
            if (target is GameObject holder)
            {
                foreach (Component component in holder.GetComponents<Component>().Reverse()) Destroy(component);
            }
            Player.Send(target, "OnDestroy");
            target.Destroyed = true;
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        private readonly List<Component> _components = new();

        public GameObject(string name)
        {
            (this.name, scene) = (name, SceneManager.GetActiveScene());
            transform = AddComponent<Transform>();
            Player.Objects.Add(this);
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public Scene scene { get; internal set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && transform.parent?.gameObject.activeInHierarchy != false;

        public void SetActive(bool active) => activeSelf = active;

        public T AddComponent<T>() where T : Component
        {
            var component = (T)Activator.CreateInstance(typeof(T), nonPublic: true);
            component.gameObject = this;
            _components.Add(component);
            Player.Send(component, "Awake");
            Player.Send(component, "OnEnable");
            return component;
        }

        public T[] GetComponents<T>() => _components.Where(component => component != null).OfType<T>().ToArray();
    }

    public class Component : Object
    {
        private GameObject _gameObject;

        public GameObject gameObject
        {
            get => Destroyed ? throw new InvalidOperationException("It has been destroyed.") : _gameObject;
            internal set => _gameObject = value;
        }

        public override string name => _gameObject.name;
        public Transform transform => gameObject.transform;

        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(GetComponents<T>());
        }

        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public class MonoBehaviour : Component
    {
        public bool enabled { get; set; } = true;
        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
    }

    /// <summary>Unlike Unity's, it does not move its children.</summary>
    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
        public Transform parent { get; set; }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
    }

    public struct Quaternion
    {
        public static Quaternion identity => default;
    }

    public struct Matrix4x4
    {
        internal Vector3 Position, Scale;

        public static Matrix4x4 identity => default;

        public static Matrix4x4 TRS(Vector3 position, Quaternion _, Vector3 scale) =>
            new() { Position = position, Scale = scale };
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int value) => new() { value = value };
    }

    public struct Vector2 { }

    public struct Color
    {
        public static Color green => default;
        public static Color yellow => default;
    }

    public static class Gizmos
    {
        public static Matrix4x4 matrix { get; set; }
        public static Color color { get; set; }

        public static void DrawWireSphere(Vector3 center, float radius) =>
            Player.Output.Add(
                $"{(matrix.Scale.y == 0 ? "circle" : "sphere")} {radius} at {matrix.Position.x + center.x}");
    }

    public static class Time
    {
        public static double unscaledTimeAsDouble { get; set; }
    }

    public static class Debug
    {
        public static void Log(object message) => Player.Output.Add(message.ToString());
        public static void LogException(Exception error) => Player.Errors.Add(error);
    }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string _) { } }

    public sealed class MinAttribute : Attribute { public MinAttribute(float _) { } }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string _) { } }

    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int _) { } }

    public sealed class DisallowMultipleComponent : Attribute { }

    /// <summary>No part of Unity: what tests use to drive the rest, and to see what it did.</summary>
    public static class Player
    {
        public static List<GameObject> Objects { get; } = new();
        public static List<string> Output { get; } = new();
        public static List<Exception> Errors { get; } = new();

        public static void Send(object target, string message, params object[] arguments) => target.GetType()
            .GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static)
            ?.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);

        public static void Restart()
        {
            foreach (GameObject left in Objects) Object.Destroy(left);
            Objects.Clear();
            Output.Clear();
            Errors.Clear();
            SceneManager.SetActiveScene(SceneManager.CreateScene("Main"));
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal int Handle;

        public string name { get; internal set; }

        public static bool operator ==(Scene left, Scene right) => left.Handle == right.Handle;
        public static bool operator !=(Scene left, Scene right) => left.Handle != right.Handle;
        public override bool Equals(object other) => other is Scene scene && this == scene;
        public override int GetHashCode() => Handle;
        public bool IsValid() => Handle != 0;
    }

    public static class SceneManager
    {
        private static Scene _active;
        private static int _last;

        public static Scene CreateScene(string name) => new() { Handle = ++_last, name = name };
        public static Scene GetActiveScene() => _active;
        public static void SetActiveScene(Scene scene) => _active = scene;
        public static void MoveGameObjectToScene(GameObject moved, Scene scene) => moved.scene = scene;
    }
}
