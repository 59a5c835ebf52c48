// One line of a trace, understood and ready to make.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/trace/session.hpp"

namespace purview::cli {

/// Apart from the other changes, since timing a trace gathers moves into batches, as a server would.
struct Move {
    IdentityId object;
    Vec3 position;
};

struct Tick {};

/// Why the player does or does not see the identity.
struct Question {
    PlayerId player;
    IdentityId id;
};

/// A call that asks what is where, and changes no view.
struct Query {
    using Found = std::variant<std::vector<IdentityId>, CameraFrame>;
    std::function<Result<Found>(Session&)> ask;
};

/// A call with an argument that is out of range, and that would not be once it is converted for the engine.
struct OutOfRange {
    std::string place_and_cause;
};

/// What people call an identity, a player or a space. The engine is not told.
struct Naming {
    std::variant<IdentityId, PlayerId, SpaceId> subject;
    std::string name;
};

using Change = std::function<Status(Session&)>;
/// A call, other than a tick, that reports deltas.
using Evaluation = std::function<Report(Session&)>;

using Action = std::variant<Move, Tick, Change, Evaluation, Question, Query, OutOfRange, Naming>;

struct Call {
    /// The text is static.
    std::string_view op;
    Action action;
    /// Of a `Change`: its "id" and its "player".
    std::optional<IdentityId> identity{};
    std::optional<PlayerId> player{};
};

/// Of the changes that give and take back the answers of custom rules. They are no calls of the engine.
inline constexpr std::string_view answers_op = "answers";

}  // namespace purview::cli
