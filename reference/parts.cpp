// What an identity takes from the hierarchy: its rule set and, if it is a part, what its wearer has.
#include <algorithm>
#include <ranges>

#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// The object that an identity hangs on: its own for a later component, and otherwise the parent, if there is one.
Object* host_of(const Identity& identity) { return identity.is_first() ? identity.object->parent : identity.object; }

bool is_gear(const Object& object) {
    return object.follows() && !object.parent_options.survives_parent && !object.parent_options.reveals_ancestors;
}

}  // namespace

const Identity* Reference::overrider(const Identity& identity) const {
    if (identity.rule_set) return &identity;
    const Identity* inherited = nullptr;
    for (const Object* object : identity.object->ancestry() | std::views::reverse) {
        for (const Identity* earlier : object->identities) {
            if (earlier == &identity) break;
            if (earlier->rule_set && rule_sets_.at(*earlier->rule_set).children_inherit) inherited = earlier;
        }
    }
    return inherited;
}

std::optional<RuleSetId> Reference::effective_rule_set(const Identity& identity) const {
    const Identity* from = overrider(identity);
    return from != nullptr ? from->rule_set : default_rule_set_;
}

const RuleSet* Reference::rules_for(const Identity& identity) const {
    const std::optional<RuleSetId> id = effective_rule_set(identity);
    return id ? &rule_sets_.at(*id) : nullptr;
}

bool Reference::is_part(const Identity& identity, const Object& whole) const {
    const Identity* from = overrider(identity);
    return from == nullptr || from == &whole.first() || std::ranges::count(from->object->ancestry(), &whole) == 0;
}

const Identity* Reference::wearer_of(const Identity& identity) const {
    const Object* host = host_of(identity);
    return host != nullptr && is_part(identity, *host) ? &host->first() : nullptr;
}

std::vector<const Identity*> Reference::stand_ins_for(const Identity& identity) const {
    std::vector<const Identity*> wearers;
    for (const Identity* part = &identity; part->arriving && (!part->is_first() || part->object->follows());) {
        part = wearer_of(*part);
        if (part == nullptr) break;
        wearers.push_back(part);
    }
    return wearers;
}

bool Reference::gives_sight(const Identity& identity) {
    if (!identity.owner || !identity.anchor) return false;
    if (identity.is_first() && !is_gear(*identity.object)) return true;
    const Identity& carrier = host_of(identity)->first();
    return carrier.owner != identity.owner || gives_sight(carrier);
}

}  // namespace purview::reference
