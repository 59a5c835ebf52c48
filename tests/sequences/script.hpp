// A sequence of calls with the reference's answers, and how an engine is held to it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tests/sequences/call.hpp"
#include "tests/support/whim.hpp"

namespace purview::test {

class Script {
public:
    /// Makes the call on the reference, and keeps the answer.
    void add(std::shared_ptr<const Call> call);
    void add(Command command) { add(as_call(std::move(command))); }

    /// Changes the answers of the custom rules, without a word to the engine.
    void add_new_day();

    /// From now on, every `period`th tick comes after so many spawns and despawns that the engine compacts itself.
    void compact_every(std::size_t period) { compaction_period_ = period; }

    /// For the script's custom rules to look at.
    [[nodiscard]] Weather& weather() { return weather_; }

    [[nodiscard]] const Calls& calls() const { return calls_; }

    /// The world after the calls so far.
    [[nodiscard]] const Reference& reference() const { return reference_; }

    /// Plays the calls on a new engine. The result is empty if every answer is right. Otherwise it lists
    /// as few calls as were found to still go wrong, and both answers to the last.
    [[nodiscard]] std::string check(const std::function<Engine()>& make_engine);

    /// Those of the last engine that gave every answer right, at the end of the game.
    [[nodiscard]] const Stats& final_stats() const { return final_stats_; }

private:
    Weather weather_;
    Reference reference_;
    Calls calls_;
    std::vector<Answer> answers_;
    Stats final_stats_;
    std::size_t compaction_period_ = 0, ticks_ = 0;
};

}  // namespace purview::test
