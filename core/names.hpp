// What people call identities, players and rule sets.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/slots.hpp"
#include "purview/ids.hpp"

namespace purview::detail {

/// By slot.
template <class Key>
class NameTable {
public:
    explicit NameTable(std::pmr::memory_resource* memory) : names_{memory} {}

    /// Empty if there is none.
    std::string_view operator[](Key slot) const {
        const auto found = names_.empty() ? names_.end() : names_.find(slot);
        return found == names_.end() ? std::string_view{} : found->second;
    }
    void set(Key slot, std::string_view name) {
        if (name.empty()) {
            names_.erase(slot);
        } else {
            names_[slot] = name;
        }
    }
    void forget(std::span<const Key> slots) {
        for (; !slots.empty() && !names_.empty(); slots = slots.subspan(1)) names_.erase(slots.front());
    }

private:
    std::pmr::unordered_map<Key, std::pmr::string> names_;
};

struct Names {
    explicit Names(std::pmr::memory_resource* memory) : identities{memory}, players{memory}, rule_sets{memory} {}

    void forget(std::span<const Slot> despawned, std::span<const PlayerSlot> departed) {
        identities.forget(despawned);
        players.forget(departed);
    }

    NameTable<Slot> identities;
    NameTable<PlayerSlot> players;
    NameTable<RuleSetSlot> rule_sets;
};

class World;

/// Empty for what has none, or does not exist.
std::string_view find_name(const World& world, IdentityId id);
std::string_view find_name(const World& world, PlayerId id);
std::string_view find_name(const World& world, RuleSetId id);

}  // namespace purview::detail
