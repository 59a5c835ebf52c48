// Stands in for a custom rule: a trace cannot hold its code, so it holds its answers.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "purview/rules.hpp"

namespace purview::formats {

/// What one rule said about one player.
struct Answers {
    /// Among the custom rules of its set.
    std::uint64_t rule = 0;
    PlayerId player;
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

using AnswerSheets = std::vector<std::shared_ptr<AnswerSheet>>;

/// Gives each custom rule a new sheet to answer from, and appends those in the order in which the rules are written.
[[nodiscard]] RuleSet with_sheets(RuleSet rule_set, AnswerSheets& sheets);

}  // namespace purview::formats
