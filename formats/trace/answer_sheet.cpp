#include "formats/trace/answer_sheet.hpp"

#include <stdexcept>
#include <utility>

namespace purview::formats {
namespace {

/// The limit on JSON nesting bounds the recursion.
Rule with_sheets(const Rule& rule, bool inverted, AnswerSheets& sheets) {
    const auto each_of = [&](std::vector<Rule> parts) {
        for (Rule& part : parts) part = with_sheets(part, inverted, sheets);
        return parts;
    };
    if (const auto* all = rule.as<AllOfRule>()) return AllOfRule{each_of(all->rules)};
    if (const auto* any = rule.as<AnyOfRule>()) return AnyOfRule{each_of(any->rules)};
    if (const auto* negation = rule.as<NotRule>()) return NotRule{with_sheets(negation->rule, !inverted, sheets)};
    if (const auto* sight = rule.as<SightRule>(); sight != nullptr && sight->raycast.cast) {
        SightRule answering = *sight;
        const auto sheet = sheets.raycasts.emplace_back(std::make_shared<RaycastSheet>());
        answering.raycast = {[sheet](const RaycastBatch& batch) { sheet->cast(batch); }};
        return answering;
    }
    const auto* custom = rule.as<CustomRule>();
    if (custom == nullptr) return rule;
    const auto sheet = sheets.custom_rules.emplace_back(std::make_shared<AnswerSheet>(inverted));
    return CustomRule{
        [sheet](PlayerId player, IdentityId id, bool was_seen) { return sheet->passes(player, id, was_seen); },
        custom->complexity};
}

}  // namespace

void AnswerSheet::add(const Answers& answers) {
    auto& marks = marks_[std::get<PlayerId>(answers.viewer)];
    for (const IdentityId id : answers.yes) marks[id].yes = true;
    for (const IdentityId id : answers.no) marks[id].no = true;
    for (const IdentityId id : answers.threw) marks[id].threw = true;
}

bool AnswerSheet::passes(PlayerId player, IdentityId id, bool was_seen) const {
    const bool favouring = was_seen != inverted_;
    const auto of_player = marks_.find(player);
    if (of_player == marks_.end()) return favouring;
    const auto found = of_player->second.find(id);
    if (found == of_player->second.end()) return favouring;
    if (found->second.threw) throw std::runtime_error{"so the trace says"};
    return favouring ? !found->second.no : found->second.yes;
}

void RaycastSheet::add(const Answers& answers) {
    const auto& anchor = std::get<record::AnchorName>(answers.viewer);
    for (const IdentityId id : answers.yes) clear_.emplace(anchor, id);
    for (const IdentityId id : answers.no) clear_.erase({anchor, id});
}

void RaycastSheet::cast(const RaycastBatch& batch) const {
    const record::AnchorName anchor{batch.anchor, batch.player, batch.viewpoint};
    for (std::size_t index = 0; index < batch.ids.size(); ++index)
        batch.clear[index] = clear_.contains({anchor, batch.ids[index]});
}

RuleSet with_sheets(RuleSet rule_set, AnswerSheets& sheets) {
    for (Rule& rule : rule_set.rules) rule = with_sheets(rule, false, sheets);
    return rule_set;
}

}  // namespace purview::formats
