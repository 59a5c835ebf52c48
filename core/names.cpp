#include "core/names.hpp"

#include "core/world.hpp"

namespace purview::detail {

std::string_view find_name(const World& world, IdentityId id) {
    return world.names().identities[world.identity_ids().find(id)];
}

std::string_view find_name(const World& world, PlayerId id) {
    return world.names().players[world.player_ids().find(id)];
}

std::string_view find_name(const World& world, RuleSetId id) {
    return world.names().rule_sets[world.rule_sets().find(id)];
}

}  // namespace purview::detail
