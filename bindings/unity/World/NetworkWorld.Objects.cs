// Following game objects: their positions, scenes, layers and parents.
#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Purview.Unity
{
    public abstract partial class NetworkWorld<TIdentity, TPlayer>
    {
        private readonly Dictionary<GameObject, Body> _bodyOf = new();
        private readonly Dictionary<IdentityId, Body> _bodyById = new();
        private readonly SceneSpaces _spaces = new();
        private long _pass;

        /// <summary>For occluders, viewpoints and queries. A scene that is loaded alone has space 0.</summary>
        public SpaceId SpaceOf(Scene scene) => Settings.ScenesAreSpaces ? _spaces.Of(scene) : default;

        private static bool IsUsable(Vector3 at) =>
            Math.Abs(at.x) <= Limits.MaxCoordinate && Math.Abs(at.y) <= Limits.MaxCoordinate &&
            Math.Abs(at.z) <= Limits.MaxCoordinate;

        private void FollowAll()
        {
            ApplySettings();
            _pass++;
            // Backwards, because a removal fills its gap from the end.
            for (int i = _members.Count - 1; i >= 0; i = Math.Min(i, _members.Count) - 1)
            {
                Member member = _members[i];
                if (!IsLive(member.Identity))
                {
                    Remove(member.Identity);
                    continue;
                }
                if (Follow(member)) Recheck(member);
                if (member.Body.Pass != _pass) Follow(member.Body, member.Identity);
                member.Body.Pass = _pass;
            }
        }

        private void Follow(Body body, TIdentity identity)
        {
            Vector3 at = body.Transform.position;
            bool usable = IsUsable(at);
            if (usable && !at.Equals(body.Position))
            {
                body.Position = at;
                Engine.SetPosition(body.Id, new Vec3(at.x, at.y, at.z));
            }

            // What physics has thrown to NaN or out of the world is near nothing, so it gets a space to itself.
            SpaceId space = usable ? SpaceOf(body.GameObject.scene) : new SpaceId(~body.Id.Value);
            if (space != body.Space)
            {
                body.Space = space;
                SetSpace(body.Id);
            }

            int layer = body.GameObject.layer;
            if (layer != body.Layer) Engine.SetLayer(body.Id, body.Layer = layer);
            if (FindParent(identity)?.Body != body.Parent) Attach(body, identity);
        }

        // The engine takes children along, but each must stay where it was last found until it is looked at itself.
        private void SetSpace(IdentityId id)
        {
            Engine.SetSpace(id, _bodyById[id].Space);
            foreach (IdentityId child in Engine.ChildrenOf(id)) SetSpace(child);
        }

        private Member? FindParent(TIdentity identity) => ParentOf(identity) is { } parent ? Find(parent) : null;

        // From the root down: two objects that swapped places since the last tick would otherwise make a cycle.
        private void Attach(Body body, TIdentity identity)
        {
            Member? parent = FindParent(identity);
            if (parent != null) Attach(parent.Body, parent.Identity);
            if (parent?.Body == body.Parent) return;
            // A child that is despawned with its parent is announced by the library, like any other.
            ParentOptions options = parent == null ? ParentOptions.None : ParentOptions.SurvivesParent;
            Engine.SetParent(body.Id, parent?.Body.Id, options);
            body.Parent = parent?.Body;
        }

        /// <summary>A game object with identities on it, and what the engine was last told about it.</summary>
        private sealed class Body
        {
            public readonly GameObject GameObject;
            public readonly Transform Transform;
            public readonly IdentityId Id;
            public int Members, Layer;
            public long Pass, GrewInTick = -1;
            public Vector3 Position;
            public SpaceId Space;
            public Body? Parent;

            public Body(GameObject gameObject, IdentityId id) =>
                (GameObject, Transform, Id) = (gameObject, gameObject.transform, id);

            public Body Root => Parent is { Members: > 0 } ? Parent.Root : this;
        }
    }
}
