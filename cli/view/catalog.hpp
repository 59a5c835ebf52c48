// What the frames of a page refer to by number: ids, names, rule sets, shapes and kinds of identity.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "cli/view/bytes.hpp"
#include "purview/engine.hpp"

namespace purview::cli::viewer {

/// Numbers 64-bit ids from 0 as they turn up, since JavaScript's numbers cannot hold them.
class IdTable {
public:
    std::uint32_t number_of(std::uint64_t id);
    /// The last name of an id holds for the whole page.
    void name(std::uint64_t id, const std::string& name) { names_[id] = name; }

    void write(Bytes& out) const;
    [[nodiscard]] std::size_t bytes() const { return ids_.size(); }

private:
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    std::unordered_map<std::uint64_t, std::string> names_;
    Bytes ids_;
    std::uint32_t last_low_half_ = 0;
};

using RuleSetNamer = std::function<std::string(RuleSetId)>;

class Catalog {
public:
    Catalog(const Engine& engine, RuleSetNamer name_of) : engine_{engine}, name_of_{std::move(name_of)} {}

    std::uint32_t number(IdentityId id) { return identities_.number_of(id.value); }
    std::uint32_t number(PlayerId id) { return players_.number_of(id.value); }
    std::uint32_t number(SpaceId id) { return spaces_.number_of(id.value); }

    void name(IdentityId id, const std::string& name) { identities_.name(id.value, name); }
    void name(PlayerId id, const std::string& name) { players_.name(id.value, name); }
    void name(SpaceId id, const std::string& name) { spaces_.name(id.value, name); }

    /// Rule sets may have been redefined since the last one.
    void begin_frame() { rule_sets_now_.clear(); }
    /// All that the page shows of an identity, but for its position and its parent.
    std::uint32_t kind_of(IdentityId id, const IdentityInfo& info);

    void write(Bytes& out) const;
    [[nodiscard]] std::size_t bytes() const;

private:
    std::uint32_t rule_set_place(RuleSetId id);

    const Engine& engine_;
    RuleSetNamer name_of_;
    IdTable identities_, players_, spaces_;
    RecordTable rule_sets_, shapes_, kinds_;
    std::map<RuleSetId, std::uint32_t> rule_sets_now_;
    Bytes kind_;
};

}  // namespace purview::cli::viewer
