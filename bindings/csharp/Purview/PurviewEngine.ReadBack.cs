// What was set, whether or not a tick has seen it. A custom rule may ask all of this. Lists of ids ascend.
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        public bool Contains(PlayerId player)
        {
            byte exists;
            Require(purview_has_player(_handle, player.Value, &exists));
            return exists != 0;
        }

        public bool Contains(IdentityId id)
        {
            byte exists;
            Require(purview_has_identity(_handle, id.Value, &exists));
            return exists != 0;
        }

        public IdentityInfo Describe(IdentityId id)
        {
            purview_identity_info* info;
            Require(purview_describe_identity(_handle, id.Value, &info));
            using (new Owned(info)) return new IdentityInfo(*info);
        }

        public PlayerInfo Describe(PlayerId player)
        {
            purview_player_info* info;
            Require(purview_describe_player(_handle, player.Value, &info));
            using (new Owned(info)) return new PlayerInfo(*info);
        }

        public GroupInfo Describe(GroupId group)
        {
            purview_group_info* info;
            Require(purview_describe_group(_handle, group.Value, &info));
            using (new Owned(info)) return new GroupInfo(*info);
        }

        public ShapeInfo ShapesOf(IdentityId obj)
        {
            purview_shape_info* info;
            Require(purview_shapes_of(_handle, obj.Value, &info));
            using (new Owned(info)) return new ShapeInfo(*info);
        }

        public PlayerId[] GetPlayers()
        {
            purview_ids* ids;
            Require(purview_players(_handle, &ids));
            return TakeIds<PlayerId>(ids);
        }

        public IdentityId[] GetIdentities()
        {
            purview_ids* ids;
            Require(purview_identities(_handle, &ids));
            return TakeIds<IdentityId>(ids);
        }

        public PlayerId[] WhitelistOf(IdentityId id)
        {
            purview_ids* ids;
            Require(purview_whitelist_of(_handle, id.Value, &ids));
            return TakeIds<PlayerId>(ids);
        }

        public PlayerId[] BlacklistOf(IdentityId id)
        {
            purview_ids* ids;
            Require(purview_blacklist_of(_handle, id.Value, &ids));
            return TakeIds<PlayerId>(ids);
        }

        /// <summary>The identities that it needs.</summary>
        public IdentityId[] LinksOf(IdentityId id)
        {
            purview_ids* ids;
            Require(purview_links_of(_handle, id.Value, &ids));
            return TakeIds<IdentityId>(ids);
        }

        /// <summary>All of the object's identities, in order of attachment.</summary>
        public IdentityId[] ComponentsOf(IdentityId obj)
        {
            purview_ids* ids;
            Require(purview_components_of(_handle, obj.Value, &ids));
            return TakeIds<IdentityId>(ids);
        }

        /// <summary>The first identity of each object directly below.</summary>
        public IdentityId[] ChildrenOf(IdentityId obj)
        {
            purview_ids* ids;
            Require(purview_children_of(_handle, obj.Value, &ids));
            return TakeIds<IdentityId>(ids);
        }

        public IdentityId[] OwnedBy(PlayerId player)
        {
            purview_ids* ids;
            Require(purview_owned_by(_handle, player.Value, &ids));
            return TakeIds<IdentityId>(ids);
        }
    }
}
