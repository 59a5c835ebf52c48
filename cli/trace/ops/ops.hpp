// The ops of the trace format, a file to a subject. A new one is a function, and a row in the table of its file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/input/arguments.hpp"
#include "cli/trace/call_queue.hpp"
#include "cli/trace/ops/fields.hpp"

namespace purview::cli {

/// For the arguments of one call.
class ArgumentReader : public bench::ArgumentReader {
public:
    explicit ArgumentReader(ListParts& parts) : bench::ArgumentReader{Source::trace}, parts_{&parts} {}

    /// A list of any length: the parts that came ahead, and then what the line has.
    template <class Id>
    std::vector<Id> ids(const JsonValue& line, std::string_view key) {
        std::vector<Id> all;
        if (const auto ahead = parts_->find(key); ahead != parts_->end()) {
            for (const std::uint64_t value : ahead->second) all.push_back({value});
            parts_->erase(ahead);
        }
        for (const Id id : find_ids<Id>(line, key)) all.push_back(id);
        return all;
    }

private:
    ListParts* parts_;
};

struct Op {
    std::string_view name;
    Action (*read)(const JsonValue& line, ArgumentReader& arguments);
};

[[nodiscard]] std::vector<Op> object_ops();
[[nodiscard]] std::vector<Op> recording_ops();
[[nodiscard]] std::vector<Op> report_ops();
[[nodiscard]] std::vector<Op> player_ops();
[[nodiscard]] std::vector<Op> visibility_ops();
[[nodiscard]] std::vector<Op> shape_ops();

/// A call to a method of the engine, with arguments that are already known.
template <class Method, class... Arguments>
Change calling(Method method, const Arguments&... arguments) {
    return [=](Session& session) -> Status { return (session.engine().*method)(arguments...); };
}

/// For an op that takes "player" or "id". `make` gets the engine and whichever it is.
template <class Make>
Change for_player_or_identity(const JsonValue& line, Make make) {
    const auto change_for = [&](auto id) -> Change {
        return [id, make](Session& session) -> Status { return make(session.engine(), id); };
    };
    if (has_first_of(line, "player", "id")) return change_for(id_at<PlayerId>(line, "player"));
    return change_for(id_at<IdentityId>(line, "id"));
}

/// What a rule set's name stands for is known only when the call is made. `make` gets the engine and the id.
template <class Make>
Change with_rule_set(std::optional<std::string> name, Make make) {
    return [name = std::move(name), make = std::move(make)](Session& session) mutable -> Status {
        const auto found = session.find_rule_set(name);
        // An unknown name goes on as an unknown id, so that of several faults the engine names its own choice.
        Status status = make(session.engine(), found.value_or(RuleSetId{}));
        if (status.code() == StatusCode::unknown_rule_set) return found.status();
        return status;
    };
}

}  // namespace purview::cli
