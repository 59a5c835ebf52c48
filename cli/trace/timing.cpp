#include "cli/trace/timing.hpp"

#include <utility>
#include <variant>
#include <vector>

#include "bench/input/input_error.hpp"

namespace purview::cli {
namespace {

class TimedSession {
public:
    explicit TimedSession(const Config& config) : session_{config} {}

    void operator()(const Move& move) {
        moved_.push_back(move.object);
        positions_.push_back(move.position);
    }

    void operator()(const Change& change) { check_alive(timed(change)); }

    void operator()(const Evaluation& evaluation) { digest(timed(evaluation)); }

    void operator()(const Tick& /*tick*/) {
        digest(timed([](Session& session) { return session.engine().tick(); }));
        measurement_.add_tick(std::exchange(elapsed_, 0), session_.engine().stats());
    }

    void operator()(const Question& /*question*/) {}

    void operator()(const Naming& /*naming*/) {}

    void operator()(const Query& query) { check_alive(timed(query.ask)); }

    void operator()(const OutOfRange& /*refused*/) {}

    /// Returns false, having done nothing, unless it is a `Change`.
    bool make_untimed(const Action& action) {
        const auto* change = std::get_if<Change>(&action);
        if (change != nullptr) check_alive((*change)(session_));
        return change != nullptr;
    }

    [[nodiscard]] const bench::Measurement& measurement() const { return measurement_; }

private:
    /// Makes the waiting moves first, to keep the order of the trace.
    template <class Make>
    std::invoke_result_t<Make, Session&> timed(const Make& make) {
        const bench::Stopwatch stopwatch;
        if (!moved_.empty()) check_alive(session_.engine().set_positions(moved_, positions_));
        auto outcome = make(session_);
        elapsed_ += stopwatch.milliseconds();
        moved_.clear();
        positions_.clear();
        return outcome;
    }

    void digest(const Report& report) {
        check_alive(report.status());
        measurement_.digest.add(report);
    }

    Session session_;
    std::vector<IdentityId> moved_;
    std::vector<Vec3> positions_;
    /// Since the last tick.
    double elapsed_ = 0;
    bench::Measurement measurement_;
};

}  // namespace

bench::Measurement time_trace(bench::LineReader lines, const Config& config, const bench::AfterTick& after_tick,
                              std::optional<std::string>& warning) {
    const std::string name = lines.name();
    TraceReader trace{std::move(lines)};
    TimedSession session{config};
    const bench::Measurement& measurement = session.measurement();
    while (const std::optional<Call> call = trace.next()) {
        if (call->op == answers_op && session.make_untimed(call->action)) continue;
        std::visit(session, call->action);
        if (std::holds_alternative<Tick>(call->action) && !after_tick(measurement.steady.milliseconds.size())) break;
    }
    if (trace.warning()) warning = trace.warning();
    if (measurement.first.milliseconds.empty()) throw bench::InputError{name + ": the trace has no tick to time"};
    return measurement;
}

}  // namespace purview::cli
