// One line of a trace, understood and ready to make.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/input/json_value.hpp"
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
};

/// Of the changes that give and take back the answers of custom rules. They are no calls of the engine.
inline constexpr std::string_view answers_op = "answers";

/// The beginnings of lists that are too long for one line, by key.
using ListParts = std::map<std::string, std::vector<std::uint64_t>, std::less<>>;

/// Turns lines into calls. A batch is a `Move` for each entry, and a part of a list is no call at all.
class CallQueue {
public:
    /// Throws `InputError` if the line cannot be understood.
    void add(const bench::JsonValue& line);
    std::optional<Call> take();

private:
    void add_part(const bench::JsonValue& line);
    void add_moves(const bench::JsonValue& line);

    std::deque<Call> calls_;
    ListParts parts_;
    std::size_t ids_ahead_ = 0;
    bool has_answers_ = false;
};

}  // namespace purview::cli
