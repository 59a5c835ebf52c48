// Meshes, occluders and what they block.
using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        /// <summary>Defines triangles for occluders to place. Each has three indices in a row, as in Unity.</summary>
        public void AddMesh(MeshId id, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> triangles)
        {
            if (triangles.Length % 3 != 0)
                throw new ArgumentException($"{triangles.Length} indices make no whole triangles.", nameof(triangles));
            fixed (Vec3* points = vertices)
            fixed (int* indices = triangles)
            {
                var mesh = new purview_mesh
                {
                    struct_size = (nuint)sizeof(purview_mesh),
                    vertices = points,
                    vertex_count = (nuint)vertices.Length,
                    triangles = (purview_triangle*)indices,
                    triangle_count = (nuint)(triangles.Length / 3),
                };
                Require(purview_add_mesh(_handle, id.Value, &mesh));
            }
        }

        /// <summary>It is refused while an occluder uses it.</summary>
        public void RemoveMesh(MeshId id) => Require(purview_remove_mesh(_handle, id.Value));

        /// <summary>Makes an occluder, or moves it or switches it.</summary>
        public void SetOccluder(OccluderId id, in Occluder occluder)
        {
            Quat rotation = occluder.Rotation ?? Quat.Identity;
            var given = new purview_occluder
            {
                struct_size = (nuint)sizeof(purview_occluder),
                mesh = occluder.Mesh.Value,
                space = occluder.Space.Value,
                position = occluder.Position,
                layer = occluder.Layer,
                rotation = &rotation,
                one_sided = Flag(occluder.OneSided),
                disabled = Flag(occluder.Disabled),
            };
            Require(purview_set_occluder(_handle, id.Value, &given));
        }

        public void RemoveOccluder(OccluderId id) => Require(purview_remove_occluder(_handle, id.Value));

        /// <summary>Has each static <see cref="Raycaster"/> asked again about the anchors near a box.</summary>
        public void InvalidateSight(Vec3 min, Vec3 max, SpaceId space = default) =>
            Require(purview_invalidate_sight(_handle, min, max, space.Value));

        /// <summary>Whether no occluder blocks the segment for an eye at its start.</summary>
        public bool IsClear(Vec3 from, Vec3 to, SpaceId space = default, uint occluderMask = Rule.AllLayers)
        {
            var options = new purview_occluder_options
            {
                struct_size = (nuint)sizeof(purview_occluder_options),
                space = space.Value,
                ignored_occluders = ~occluderMask,
            };
            byte clear;
            Require(purview_is_clear(_handle, from, to, &options, &clear));
            return clear != 0;
        }

        public Occluder Describe(OccluderId id)
        {
            purview_occluder* given;
            Require(purview_describe_occluder(_handle, id.Value, &given));
            using var owned = new Owned(given);
            return new Occluder
            {
                Mesh = new MeshId(given->mesh),
                Position = given->position,
                Rotation = *given->rotation,
                Space = new SpaceId(given->space),
                Layer = given->layer,
                OneSided = given->one_sided != 0,
                Disabled = given->disabled != 0,
            };
        }

        public OccluderMesh GetMesh(MeshId id)
        {
            purview_mesh* mesh;
            Require(purview_get_mesh(_handle, id.Value, &mesh));
            using var owned = new Owned(mesh);
            return new OccluderMesh(
                View(mesh->vertices, mesh->vertex_count).ToArray(),
                View((int*)mesh->triangles, mesh->triangle_count * 3).ToArray());
        }

        /// <summary>All of them, in ascending id.</summary>
        public MeshId[] Meshes()
        {
            purview_ids* ids;
            Require(purview_meshes(_handle, &ids));
            return TakeIds<MeshId>(ids);
        }

        public OccluderId[] Occluders()
        {
            purview_ids* ids;
            Require(purview_occluders(_handle, &ids));
            return TakeIds<OccluderId>(ids);
        }
    }
}
