// The calls about names.
#include <string>

#include "engine/engine_state.hpp"
#include "record/text.hpp"

namespace purview {
namespace {

Status check_known(const detail::World& world, IdentityId id) {
    return world.identity_ids().find(id) == detail::none ? detail::unknown(id) : Status{};
}

Status check_known(const detail::World& world, auto id) { return world.check(id); }

template <class Key>
Status give_name(Status known, detail::NameTable<Key>& table, Key slot, std::string_view name) {
    if (!known.ok()) return known;
    if (name.size() > limits::name_bytes) return detail::past_limit("the name", limits::name_bytes, "bytes");
    if (!record::is_plain_text(name)) return detail::invalid("a name must be UTF-8 without control characters");
    table.set(slot, name);
    return {};
}

Result<std::string> read_name(const detail::World& world, auto id) {
    if (Status status = check_known(world, id); !status.ok()) return status;
    return std::string{detail::find_name(world, id)};
}

}  // namespace

Status Engine::set_name(IdentityId id, std::string_view name) {
    const auto entry = [&] { return command::SetIdentityName{id, std::string{name}}; };
    return state_->grow<Status>(detail::room_for::name(name), entry, [&] {
        detail::World& world = state_->world;
        return give_name(check_known(world, id), world.names().identities, world.identity_ids().find(id), name);
    });
}

Status Engine::set_name(PlayerId player, std::string_view name) {
    const auto entry = [&] { return command::SetPlayerName{player, std::string{name}}; };
    return state_->grow<Status>(detail::room_for::name(name), entry, [&] {
        detail::World& world = state_->world;
        return give_name(check_known(world, player), world.names().players, world.player_ids().find(player), name);
    });
}

Status Engine::set_name(RuleSetId id, std::string_view name) {
    const auto entry = [&] { return command::SetRuleSetName{id, std::string{name}}; };
    return state_->grow<Status>(detail::room_for::name(name), entry, [&] {
        detail::World& world = state_->world;
        return give_name(check_known(world, id), world.names().rule_sets, world.rule_sets().find(id), name);
    });
}

Result<std::string> Engine::name_of(IdentityId id) const {
    return state_->read<Result<std::string>>([&] { return read_name(state_->world, id); });
}

Result<std::string> Engine::name_of(PlayerId player) const {
    return state_->read<Result<std::string>>([&] { return read_name(state_->world, player); });
}

Result<std::string> Engine::name_of(RuleSetId id) const {
    return state_->read<Result<std::string>>([&] { return read_name(state_->world, id); });
}

}  // namespace purview
