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

class NewDay final : public Call {
public:
    explicit NewDay(Weather& weather) : weather_{weather}, day_{weather.day + 1} {}

    [[nodiscard]] std::string text() const override { return "weather.day = " + show(day_); }
    Answer on(Engine& /*engine*/) const override { return dawn(); }
    Answer on(Reference& /*reference*/) const override { return dawn(); }

private:
    Answer dawn() const {
        weather_.day = day_;
        return {};
    }

    Weather& weather_;
    std::uint64_t day_;
};

/// Spawns and despawns identities that no one ever sees.
class Ballast final : public Call {
public:
    [[nodiscard]] std::string text() const override { return "spawn and despawn enough to compact"; }
    Answer on(Reference& /*reference*/) const override { return {}; }
    Answer on(Engine& engine) const override {
        constexpr std::uint64_t unused = 0xBA11'A570'0000'0000;
        const Stats stats = engine.stats();
        const std::uint64_t end = unused + std::max<std::size_t>(4 * (stats.identities + stats.players), 1'024);
        for (std::uint64_t id = unused; id < end; ++id) engine.spawn({id}).check();
        for (std::uint64_t id = unused; id < end; ++id) engine.despawn({id}).check();
        return {};
    }
};

bool agrees(const Answer& got, const Answer& expected) {
    if (got.faults.empty()) {
        const bool right = got.value == expected.value || std::ranges::count(expected.alternatives, got.value) != 0;
        return right && expected.faults.empty();
    }
    return got.rule_threw ? expected.faults.empty() : std::ranges::count(expected.faults, got.faults.front()) != 0;
}

/// Plays calls on new engines.
struct Stage {
    const std::function<Engine()>& make_engine;
    Weather& weather;
    Stats& final_stats;

    std::optional<Failure> play(const Calls& calls, const std::function<Answer(std::size_t)>& expect) const {
        Engine engine = make_engine();
        weather.day = 0;
        weather.rebuilt.clear();
        for (std::size_t index = 0; index < calls.size(); ++index) {
            Answer expected = expect(index);
            // An engine need not ask a rule whose answer is of no account, so only the rules know whether one threw.
            weather.threw = false;
            Answer got = calls[index]->on(engine);
            expected.rule_threw = weather.threw;
            if (got.rule_threw == expected.rule_threw && agrees(got, expected)) continue;
            const auto end = calls.begin() + std::ptrdiff_t(index) + 1;
            return Failure{{calls.begin(), end}, std::move(expected), std::move(got)};
        }
        final_stats = engine.stats();
        return std::nullopt;
    }
};

/// Drops each run of `length` calls that the failure does not need.
void drop_runs(Failure& failure, std::size_t length, const Stage& stage, Clock::time_point until) {
    for (std::size_t first = 0; first + length < failure.calls.size() && Clock::now() < until;) {
        Calls fewer = failure.calls;
        fewer.erase(fewer.begin() + std::ptrdiff_t(first), fewer.begin() + std::ptrdiff_t(first + length));
        Reference reference;
        if (auto smaller = stage.play(fewer, [&](std::size_t index) { return fewer[index]->on(reference); })) {
            failure = std::move(*smaller);
        } else {
            first += length;
        }
    }
}

void shrink(Failure& failure, const Stage& stage) {
    const Clock::time_point until = Clock::now() + time_to_shrink;
    for (std::size_t before = 0; before != failure.calls.size();) {
        before = failure.calls.size();
        for (std::size_t length = before / 2; length > 0; length /= 2) drop_runs(failure, length, stage, until);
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
    return answer.rule_threw ? text + " (a rule threw)" : text;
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
    const bool is_tick = std::get_if<command::Tick>(call->as_command()) != nullptr;
    if (compaction_period_ > 0 && is_tick && ++ticks_ % compaction_period_ == 0) add(std::make_shared<Ballast>());
    answers_.push_back(call->on(reference_));
    calls_.push_back(std::move(call));
}

void Script::add_new_day() { add(std::make_shared<NewDay>(weather_)); }

std::string Script::check(const std::function<Engine()>& make_engine) {
    const Stage stage{make_engine, weather_, final_stats_};
    std::optional<Failure> failure = stage.play(calls_, [&](std::size_t index) { return answers_[index]; });
    if (!failure) return "";
    shrink(*failure, stage);
    return text_of(*failure);
}

}  // namespace purview::test
