// The ops that the engine answers.
#include "cli/trace/ops/ops.hpp"
#include "record/names.hpp"

namespace purview::cli {
namespace {

Action tick(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", record::answers_follow_key});
    return Tick{};
}

Action evaluate(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "ids", "player", record::answers_follow_key});
    const auto evaluating = [player = find_id<PlayerId>(line, "player")](auto what) -> Evaluation {
        return [what = std::move(what), player](Session& session) { return session.engine().evaluate(what, player); };
    };
    if (has_first_of(line, "id", "ids")) return evaluating(id_at<IdentityId>(line, "id"));
    return evaluating(arguments.ids<IdentityId>(line, "ids"));
}

Action evaluate_player(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "player", record::answers_follow_key});
    const auto player = id_at<PlayerId>(line, "player");
    return Evaluation{[player](Session& session) { return session.engine().evaluate_player(player); }};
}

Action explain(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const PlayerId player = player_with(line, "id");
    return Question{player, id_at<IdentityId>(line, "id")};
}

}  // namespace

std::vector<Op> report_ops() {
    return {{"tick", tick}, {"evaluate", evaluate}, {"evaluate_player", evaluate_player}, {"explain", explain}};
}

}  // namespace purview::cli
