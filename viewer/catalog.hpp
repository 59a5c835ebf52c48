// What the frames of a page refer to by number: ids, names, rule sets, shapes and kinds of identity.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "purview/engine.hpp"
#include "viewer/bytes.hpp"
#include "viewer/id_table.hpp"
#include "viewer/options.hpp"

namespace purview::viewer {

using RuleSetNamer = std::function<std::string(RuleSetId)>;

class Catalog {
public:
    Catalog(const Engine& engine, RuleSetNamer name_of, const CaptureOptions& options);

    std::uint32_t number(IdentityId id) { return identities_.number_of(id.value); }
    std::uint32_t number(PlayerId id) { return players_.number_of(id.value); }
    std::uint32_t number(SpaceId id) { return spaces_.number_of(id.value); }
    [[nodiscard]] std::optional<std::uint32_t> find(IdentityId id) const { return identities_.find(id.value); }

    void name(IdentityId id, const std::string& name) { identities_.name(id.value, name); }
    void name(PlayerId id, const std::string& name) { players_.name(id.value, name); }
    void name(SpaceId id, const std::string& name) { spaces_.name(id.value, name); }
    void note_spawn(IdentityId id) { identities_.renew(id.value); }

    /// These let a name into a page that withholds the others. An identity's space goes with it.
    void disclose(IdentityId id);
    void disclose(PlayerId id) { players_.disclose(id.value); }
    void disclose(SpaceId id) { spaces_.disclose(id.value); }
    /// Adds a sentence for each reason why names were left out.
    void finish_names(bool run_goes_on, std::vector<std::string>& omissions);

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

}  // namespace purview::viewer
