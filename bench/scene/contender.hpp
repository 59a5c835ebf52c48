// Whatever can play a scene: the engine, or a baseline that keeps the same contract in its own way.
#pragma once

#include "bench/scene/step.hpp"
#include "purview/report.hpp"

namespace purview::bench {

class Contender {
public:
    Contender() = default;
    Contender(const Contender&) = delete;
    Contender(Contender&&) = delete;
    Contender& operator=(const Contender&) = delete;
    Contender& operator=(Contender&&) = delete;
    virtual ~Contender() = default;

    /// The changes, the moves and the queries.
    virtual void apply(const Step& step) = 0;
    /// The report is valid until the next evaluation or tick.
    virtual Report evaluate(const Command& evaluation) = 0;
    /// The report is valid until the next evaluation or tick.
    virtual Report tick() = 0;
};

}  // namespace purview::bench
