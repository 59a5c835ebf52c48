#include "cli/trace/timing.hpp"

#include <utility>
#include <variant>

#include "bench/input/input_error.hpp"

namespace purview::cli {
namespace {

class TimedSession {
public:
    TimedSession(const Config& config, Profile* profile) : session_{config}, profile_{profile} {}

    void make(const Batch& batch) {
        if (!batch.moved.empty())
            accept(
                timed([&](Session& session) { return session.engine().set_positions(batch.moved, batch.positions); }));
        if (const auto* change = std::get_if<Change>(&batch.call.action);
            change != nullptr && batch.call.op == answers_op) {
            accept((*change)(session_));
        } else {
            std::visit([this](const auto& action) { act(action); }, batch.call.action);
        }
    }

    [[nodiscard]] const bench::Measurement& measurement() const { return measurement_; }

    bench::Outcome finish() && {
        bench::Outcome outcome;
        for (const IndexStats& index : measurement_.fullest.indexes) {
            if (index.rule_set) outcome.rule_set_names[*index.rule_set] = session_.name_of(*index.rule_set);
        }
        outcome.measurement = std::move(measurement_);
        outcome.recording = session_.engine().recording_status();
        return outcome;
    }

private:
    void act(const Move& /*in_a_batch*/) {}
    void act(const Question& /*question*/) {}
    void act(const Change& change) { accept(timed(change)); }
    void act(const Query& query) { accept(timed(query.ask)); }
    void act(const Evaluation& evaluation) { take(timed(evaluation)); }
    void act(const OutOfRange& call) { accept(Status{StatusCode::invalid_argument, call.place_and_cause}); }

    void act(const Naming& naming) {
        if (profile_ != nullptr) profile_->add(naming);
    }

    void act(const Tick& /*tick*/) {
        if (measurement_.first.milliseconds.empty()) measurement_.set_up_milliseconds = std::exchange(elapsed_, 0);
        take(timed([](Session& session) { return session.engine().tick(); }));
        Stats stats = session_.engine().stats();
        if (profile_ != nullptr) profile_->add_tick(elapsed_, stats);
        measurement_.add_tick(std::exchange(elapsed_, 0), std::move(stats));
    }

    template <class Make>
    std::invoke_result_t<Make, Session&> timed(const Make& make) {
        const bench::Stopwatch stopwatch;
        auto outcome = make(session_);
        elapsed_ += stopwatch.milliseconds();
        return outcome;
    }

    void accept(const Status& status) {
        check_alive(status);
        if (profile_ != nullptr && !status.ok() && status.code() != StatusCode::rule_threw) ++profile_->refused_calls;
    }

    void take(const Report& report) {
        accept(report.status());
        measurement_.digest.add(report);
        if (profile_ != nullptr) profile_->add(report, session_);
    }

    Session session_;
    Profile* profile_;
    /// Since the last tick.
    double elapsed_ = 0;
    bench::Measurement measurement_;
};

}  // namespace

std::optional<Batch> read_batch(TraceReader& trace) {
    Batch batch;
    while (std::optional<Call> call = trace.next()) {
        const auto* move = std::get_if<Move>(&call->action);
        if (move == nullptr) {
            batch.call = std::move(*call);
            return batch;
        }
        batch.moved.push_back(move->object);
        batch.positions.push_back(move->position);
    }
    return std::nullopt;
}

bench::Outcome time_batches(const std::string& name, const std::function<const Batch*()>& next, const Config& config,
                            const bench::AfterTick& after_tick, Profile* profile) {
    TimedSession session{config, profile};
    const bench::Measurement& measurement = session.measurement();
    while (const Batch* batch = next()) {
        session.make(*batch);
        if (std::holds_alternative<Tick>(batch->call.action) && !after_tick(measurement.steady.milliseconds.size()))
            break;
    }
    if (measurement.first.milliseconds.empty()) throw bench::InputError{name + ": the trace has no tick to time"};
    return std::move(session).finish();
}

bench::Outcome time_trace(bench::LineReader lines, const Config& config, const bench::AfterTick& after_tick,
                          std::optional<std::string>& warning, Profile* profile) {
    const std::string name = lines.name();
    TraceReader trace{std::move(lines)};
    std::optional<Batch> batch;
    const auto next = [&] {
        batch = read_batch(trace);
        return batch ? &*batch : nullptr;
    };
    bench::Outcome outcome = time_batches(name, next, config, after_tick, profile);
    if (trace.warning()) warning = trace.warning();
    return outcome;
}

}  // namespace purview::cli
