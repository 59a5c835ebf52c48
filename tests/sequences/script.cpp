#include "tests/sequences/script.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>
#include <utility>

namespace purview::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds time_to_shrink{15};
constexpr std::size_t most_calls_shown = 300;
constexpr std::size_t most_characters_shown = 1'000;

/// The calls up to the first wrong answer.
struct Failure {
    Calls calls;
    Answer expected, got;
};

bool agrees(const Answer& got, const Answer& expected) {
    if (got.faults.empty()) return expected.faults.empty() && got.value == expected.value;
    return std::ranges::count(expected.faults, got.faults.front()) != 0;
}

std::optional<Failure> play(const Calls& calls, Engine engine, const std::function<Answer(std::size_t)>& expect) {
    for (std::size_t index = 0; index < calls.size(); ++index) {
        Answer expected = expect(index);
        Answer got = calls[index]->on(engine);
        if (agrees(got, expected)) continue;
        return Failure{{calls.begin(), calls.begin() + std::ptrdiff_t(index) + 1}, std::move(expected), std::move(got)};
    }
    return std::nullopt;
}

/// Drops each run of `length` calls that the failure does not need.
void drop_runs(Failure& failure, std::size_t length, const std::function<Engine()>& make_engine,
               Clock::time_point until) {
    for (std::size_t first = 0; first + length < failure.calls.size() && Clock::now() < until;) {
        Calls fewer = failure.calls;
        fewer.erase(fewer.begin() + std::ptrdiff_t(first), fewer.begin() + std::ptrdiff_t(first + length));
        Reference reference;
        if (auto smaller = play(fewer, make_engine(), [&](std::size_t index) { return fewer[index]->on(reference); })) {
            failure = std::move(*smaller);
        } else {
            first += length;
        }
    }
}

void shrink(Failure& failure, const std::function<Engine()>& make_engine) {
    const Clock::time_point until = Clock::now() + time_to_shrink;
    for (std::size_t before = 0; before != failure.calls.size();) {
        before = failure.calls.size();
        for (std::size_t length = before / 2; length > 0; length /= 2) drop_runs(failure, length, make_engine, until);
    }
}

/// As much of a long text as lies around `focus`.
std::string excerpt(const std::string& text, std::size_t focus = 0) {
    const std::size_t first = std::min(text.size(), focus - std::min(focus, most_characters_shown / 2));
    return (first > 0 ? "..." : "") + text.substr(first, most_characters_shown) +
           (text.size() > first + most_characters_shown ? "..." : "");
}

std::string text_of(const Answer& answer) {
    std::string text = answer.value;
    for (const StatusCode fault : answer.faults) text.append(text.empty() ? "" : " or ").append(to_string(fault));
    return text;
}

std::string text_of(const Failure& failure) {
    const std::size_t hidden = failure.calls.size() - std::min(failure.calls.size(), most_calls_shown);
    std::string text = hidden > 0 ? '(' + show(hidden) + " earlier calls)\n" : "";
    for (std::size_t index = hidden; index < failure.calls.size(); ++index) {
        text.append(excerpt(failure.calls[index]->text())).append("\n");
    }
    const std::string expected = text_of(failure.expected), got = text_of(failure.got);
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(expected, got).in1 - expected.begin());
    return text + "reference: " + excerpt(expected, same) + "\nengine:    " + excerpt(got, same);
}

}  // namespace

void Script::add(std::shared_ptr<const Call> call) {
    answers_.push_back(call->on(reference_));
    calls_.push_back(std::move(call));
}

std::string Script::check(const std::function<Engine()>& make_engine) const {
    std::optional<Failure> failure = play(calls_, make_engine(), [&](std::size_t index) { return answers_[index]; });
    if (!failure) return "";
    shrink(*failure, make_engine);
    return text_of(*failure);
}

}  // namespace purview::test
