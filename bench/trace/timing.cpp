#include "bench/trace/timing.hpp"

#include <utility>
#include <variant>

#include "formats/input_error.hpp"

namespace purview::bench {

using formats::Call, formats::Effect, formats::Naming, formats::Session, formats::TraceReader, formats::check_alive,
    formats::is_refusal;

namespace {

class TimedSession {
public:
    TimedSession(const Config& config, Profile* profile) : session_{config}, profile_{profile} {}

    void make(const Batch& batch) {
        if (!batch.moved.empty()) {
            const Stopwatch stopwatch;
            const BatchStatus status = session_.engine().set_positions(batch.moved, batch.positions);
            elapsed_ += stopwatch.milliseconds();
            accept(status);
        }
        const Call& call = batch.call;
        if (call.as<command::Explain>() != nullptr) return;
        const bool is_tick = call.as<command::Tick>() != nullptr;
        if (is_tick && measurement_.first.milliseconds.empty())
            measurement_.set_up_milliseconds = std::exchange(elapsed_, 0);
        const Stopwatch stopwatch;
        const CommandResult result = session_.make(call);
        if (call.effect != Effect::none) elapsed_ += stopwatch.milliseconds();
        accept(result.status);
        if (profile_ != nullptr) {
            for (const Naming& naming : session_.names_given(call, result)) profile_->add(naming);
        }
        if (const auto* report = std::get_if<Report>(&result.value)) take(*report);
        if (is_tick) end_tick();
    }

    [[nodiscard]] const Measurement& measurement() const { return measurement_; }

    Outcome finish() && {
        Outcome outcome;
        for (const IndexStats& index : measurement_.fullest.indexes) {
            if (index.rule_set) outcome.rule_set_names[*index.rule_set] = session_.name_of(*index.rule_set);
        }
        outcome.measurement = std::move(measurement_);
        outcome.recording = session_.engine().recording_status();
        return outcome;
    }

private:
    void end_tick() {
        Stats stats = session_.engine().stats();
        if (profile_ != nullptr) profile_->add_tick(elapsed_, stats);
        measurement_.add_tick(std::exchange(elapsed_, 0), std::move(stats));
    }

    void accept(const Status& status) {
        check_alive(status);
        if (profile_ != nullptr && is_refusal(status)) ++profile_->refused_calls;
    }

    void take(const Report& report) {
        measurement_.digest.add(report);
        if (profile_ != nullptr) profile_->add(report, session_);
    }

    Session session_;
    Profile* profile_;
    /// Since the last tick.
    double elapsed_ = 0;
    Measurement measurement_;
};

}  // namespace

std::optional<Batch> read_batch(TraceReader& trace) {
    Batch batch;
    while (std::optional<Call> call = trace.next()) {
        const auto* move = call->as<command::SetPosition>();
        if (move == nullptr) {
            batch.call = std::move(*call);
            return batch;
        }
        batch.moved.push_back(move->object);
        batch.positions.push_back(move->position);
    }
    return std::nullopt;
}

Outcome time_batches(const std::string& name, const std::function<const Batch*()>& next, const Config& config,
                     const AfterTick& after_tick, Profile* profile) {
    TimedSession session{config, profile};
    const Measurement& measurement = session.measurement();
    while (const Batch* batch = next()) {
        session.make(*batch);
        if (batch->call.as<command::Tick>() != nullptr && !after_tick(measurement.steady.milliseconds.size())) break;
    }
    if (measurement.first.milliseconds.empty()) throw formats::InputError{name + ": the trace has no tick to time"};
    return std::move(session).finish();
}

Outcome time_trace(formats::LineReader lines, const Config& config, const AfterTick& after_tick,
                   std::optional<std::string>& warning, Profile* profile) {
    const std::string name = lines.name();
    TraceReader trace{std::move(lines)};
    std::optional<Batch> batch;
    const auto next = [&] {
        batch = read_batch(trace);
        return batch ? &*batch : nullptr;
    };
    Outcome outcome = time_batches(name, next, config, after_tick, profile);
    if (trace.warning()) warning = trace.warning();
    return outcome;
}

}  // namespace purview::bench
