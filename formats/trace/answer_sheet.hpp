// Stands in for a custom rule or a raycast: a trace cannot hold its code, so it holds its answers.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <variant>
#include <vector>

#include "purview/rules.hpp"
#include "record/answer_log.hpp"

namespace purview::formats {

/// What one custom rule said about one player, or one raycast about one anchor.
struct Answers {
    /// Among those of its kind in its set.
    std::uint64_t rule = 0;
    std::variant<PlayerId, record::AnchorName> viewer;
    std::vector<IdentityId> yes{}, no{}, threw{};
};

/// Where it has no answer, it gives the one that favours what the player was last told.
class AnswerSheet {
public:
    /// `inverted` is whether the rule stands under an odd number of `not`s.
    explicit AnswerSheet(bool inverted) : inverted_{inverted} {}

    void add(const Answers& answers);
    void clear() { marks_.clear(); }
    /// Throws where the rule did.
    [[nodiscard]] bool passes(PlayerId player, IdentityId id, bool was_seen) const;

private:
    struct Marks {
        bool yes = false, no = false, threw = false;
    };

    bool inverted_;
    std::map<PlayerId, std::unordered_map<IdentityId, Marks>> marks_;
};

/// An answer holds until another replaces it. Where it has none, the line is blocked.
class RaycastSheet {
public:
    void add(const Answers& answers);
    void cast(const RaycastBatch& batch) const;

private:
    std::set<std::pair<record::AnchorName, IdentityId>> clear_;
};

/// Those of one rule set, in the order in which the rules are written.
struct AnswerSheets {
    std::vector<std::shared_ptr<AnswerSheet>> custom_rules;
    std::vector<std::shared_ptr<RaycastSheet>> raycasts;
};

/// Gives each custom rule and each raycast a new sheet to answer from, and appends those.
[[nodiscard]] RuleSet with_sheets(RuleSet rule_set, AnswerSheets& sheets);

}  // namespace purview::formats
