// The rule sets as they were given. Ids count up for ever, and slots are given again.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/ids.hpp"
#include "purview/rules.hpp"

namespace purview::detail {

class RuleSets {
public:
    explicit RuleSets(Pool& pool) : entries_(1, &pool), slots_{&pool}, free_{&pool} {}

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    /// `inherited` for none, and for an unknown one.
    [[nodiscard]] RuleSetSlot find(std::optional<RuleSetId> id) const {
        const auto found = id ? slots_.find(id->value) : slots_.end();
        return found == slots_.end() ? inherited : found->second;
    }
    /// None for `inherited`.
    [[nodiscard]] std::optional<RuleSetId> id(RuleSetSlot slot) const { return entries_[slot].id; }
    const RuleSet& operator[](RuleSetSlot slot) const { return entries_[slot].rules; }
    RuleSet& operator[](RuleSetSlot slot) { return entries_[slot].rules; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.id) visit(*entry.id, entry.rules);
        }
    }

    /// It takes `next_id`.
    RuleSetSlot add(const RuleSet& rules) {
        if (free_.empty()) {
            free_.push_back(static_cast<RuleSetSlot>(entries_.size()));
            entries_.emplace_back();
        }
        const RuleSetSlot slot = free_.back();
        free_.pop_back();
        entries_[slot] = {next_id, rules};
        slots_.emplace(next_id.value++, slot);
        return slot;
    }
    void remove(RuleSetId id) {
        const RuleSetSlot slot = find(id);
        slots_.erase(id.value);
        entries_[slot] = {};
        free_.push_back(slot);
    }

    /// How many living identities have it as their override.
    [[nodiscard]] std::uint32_t overrides(RuleSetSlot slot) const { return entries_[slot].overrides; }
    void change_override(RuleSetSlot from, RuleSetSlot to) {
        --entries_[from].overrides;
        ++entries_[to].overrides;
    }

    /// 0 once all have been given.
    RuleSetId next_id{1};

private:
    struct Entry {
        std::optional<RuleSetId> id;
        RuleSet rules;
        std::uint32_t overrides = 0;
    };

    /// The first stands for `inherited`.
    Vector<Entry> entries_;
    std::pmr::unordered_map<std::uint32_t, RuleSetSlot> slots_;
    Vector<RuleSetSlot> free_;
};

}  // namespace purview::detail
