#include "formats/trace/call_queue.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "formats/input_error.hpp"
#include "formats/trace/ops.hpp"
#include "purview/limits.hpp"
#include "record/names.hpp"

namespace purview::formats {
namespace {

/// They are held until their call comes.
constexpr std::size_t most_ids_ahead = limits::identities;

/// What the engine can be given as it stands is left to the engine, which may have another fault to name first.
Call in_range(std::string_view op, Call call, const ArgumentReader& arguments) {
    if (arguments.hides_a_fault())
        return {op, Refusal{Status{StatusCode::invalid_argument, *arguments.out_of_range()}, true}};
    call.op = op;
    return call;
}

/// Of a `part` or `answers` line. Each takes some memory, so none counts as empty.
std::size_t ids_in(const JsonValue& line) {
    std::size_t count = 0;
    for (const std::string_view key :
         {"ids", "seen", "whitelist", "blacklist", "vertices", "triangles", "yes", "no", "threw"}) {
        if (const auto list = line.find(key)) count += list->items().size();
    }
    // A snapshot counts as the identities that it could hold.
    constexpr std::size_t letters_an_id = 128;
    if (const auto data = line.find("data")) count += data->text().size() / letters_an_id;
    return std::max<std::size_t>(count, 1);
}

Call read_refused(const JsonValue& line) {
    static constexpr std::array codes{StatusCode::unknown_identity, StatusCode::unknown_player,
                                      StatusCode::unknown_rule_set, StatusCode::duplicate_id,
                                      StatusCode::invalid_argument, StatusCode::limit_exceeded};
    line.allow_keys({"op", "call", "error"});
    std::vector<std::string_view> names;
    names.reserve(codes.size());
    for (const StatusCode code : codes) names.push_back(to_string(code));
    const Status refusal{codes.at(line.at("error").one_of("error", names)),
                         "it was refused when it was recorded, and its arguments have no form in a trace"};
    return {op_named(line.at("call")).name, Refusal{refusal}};
}

}  // namespace

void CallQueue::add(const JsonValue& line) {
    const Op& op = op_named(line.selector("op"));
    count_ids_ahead(line, op.name);
    if (op.name == record::end_answers_op) return end_answers(line);
    if (held_ && op.name != answers_op)
        line.fail(R"(expected "answers" or "end_answers", after a call with "answers_follow")");
    if (op.name == "part") return add_part(line);
    if (op.name == "moves") {
        add_batch<command::SetPosition>(line, op.name, "positions");
    } else if (op.name == "set_facings") {
        add_batch<command::SetFacing>(line, op.name, "facings");
    } else if (op.name == "refused") {
        parts_ = {};
        calls_.push_back(read_refused(line));
    } else {
        ArgumentReader arguments{parts_};
        calls_.push_back(in_range(op.name, op.read(line, arguments), arguments));
    }
    if (op.name == answers_op) {
        has_answers_ = true;
        return;
    }
    check_parts_used(line);
    if (const auto follow = line.find(record::answers_follow_key); follow && follow->boolean()) {
        held_ = std::move(calls_.back());
        calls_.pop_back();
    } else {
        forget_answers();
    }
}

void CallQueue::end_answers(const JsonValue& line) {
    line.allow_keys({"op"});
    if (!held_) line.fail(R"("end_answers" needs a call with "answers_follow" before it)");
    release();
}

void CallQueue::release() {
    if (held_) calls_.push_back(std::move(*held_));
    held_.reset();
    forget_answers();
}

std::optional<Call> CallQueue::take() {
    if (calls_.empty()) return std::nullopt;
    Call call = std::move(calls_.front());
    calls_.pop_front();
    return call;
}

void CallQueue::count_ids_ahead(const JsonValue& line, std::string_view op) {
    ids_ahead_ = op == "part" || op == answers_op ? ids_ahead_ + ids_in(line) : 0;
    if (ids_ahead_ > most_ids_ahead)
        line.fail("more than the limit of " + std::to_string(most_ids_ahead) + " ids come ahead of one call");
}

void CallQueue::check_parts_used(const JsonValue& line) const {
    std::string key = parts_.ids.empty() ? "" : parts_.ids.begin()->first;
    if (!parts_.data.empty()) key = "data";
    if (parts_.mesh != Mesh{}) key = parts_.mesh.vertices.empty() ? "triangles" : "vertices";
    if (key.empty()) return;
    line.fail("a part of " + in_quotes(key) + " came ahead, but this call has no such list");
}

/// They hold for one call.
void CallQueue::forget_answers() {
    if (std::exchange(has_answers_, false)) calls_.push_back({answers_op, ForgetAnswers{}});
}

void CallQueue::add_part(const JsonValue& line) {
    line.allow_keys({"op", "ids", "seen", "whitelist", "blacklist", "data", "vertices", "triangles"});
    if (const auto data = line.find("data")) append_data(*data, parts_.data);
    ArgumentReader arguments{parts_};
    const auto append = [&]<class Item>(std::string_view key, std::vector<Item>& items) {
        if (const auto list = line.find(key))
            std::ranges::copy(arguments.read<std::vector<Item>>(*list), std::back_inserter(items));
    };
    append("vertices", parts_.mesh.vertices);
    append("triangles", parts_.mesh.triangles);
    if (arguments.hides_a_fault()) throw InputError{*arguments.out_of_range()};
    for (const char* key : {"ids", "seen", "whitelist", "blacklist"}) {
        const std::optional<JsonValue> ids = line.find(key);
        if (!ids) continue;
        std::vector<std::uint64_t>& list = parts_.ids[key];
        for (const JsonValue& id : ids->items()) list.push_back(id.whole());
    }
}

template <class Entry>
void CallQueue::add_batch(const JsonValue& line, std::string_view op, std::string_view key) {
    line.allow_keys({"op", "ids", key});
    const std::vector<JsonValue> ids = line.at("ids").items(), vectors = line.at(key).items();
    if (ids.size() != vectors.size())
        throw InputError{
            line.at(key).mismatch(std::to_string(ids.size()) + " " + std::string{key} + ", one for each id")};
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
        ArgumentReader arguments{parts_};
        const Entry entry{{ids[nth].whole()}, arguments.read<Vec3>(vectors[nth])};
        calls_.push_back(in_range(op, {.action = Command{entry}, .effect = Effect::change}, arguments));
    }
}

}  // namespace purview::formats
