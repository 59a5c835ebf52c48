// The calls that start and stop a recording, and those about the ring.
#include "engine/engine_state.hpp"

namespace purview {

record::Recorder& Engine::State::make_recorder() {
    answers.begin_trace();
    if (!recorder) recorder = std::make_unique<record::Recorder>();
    return *recorder;
}

Status Engine::State::start_recording(const TraceOutput& output, bool with_snapshot) {
    const record::Bytes snapshot = with_snapshot ? save() : record::Bytes{};
    std::string path = output.path;
    record::TraceStream stream;
    if (Status status = stream.open(output); !status.ok()) return status;
    if (with_snapshot) record::write_snapshot(stream, snapshot);
    config.record_to = std::move(path);
    // What became of the one before no longer matters.
    static_cast<void>(make_recorder().set_stream(std::move(stream)));
    return {};
}

Status Engine::start_recording(const TraceOutput& output) {
    return state_->read_alone<Status>([&] { return state_->start_recording(output, true); });
}

Status Engine::stop_recording() {
    return detail::without_memory_as_refusal([&] {
        if (state_->is_busy()) return detail::busy();
        if (!state_->recorder) return Status{};
        state_->config.record_to.clear();
        Status status = state_->recorder->set_stream({});
        if (state_->recorder->is_unused()) state_->recorder.reset();
        return status;
    });
}

Status Engine::set_ring(std::uint32_t ticks) {
    return state_->read_alone<Status>([&] {
        std::unique_ptr<record::Ring> ring;
        if (ticks > 0) {
            const record::Bytes snapshot = state_->save();
            if (!state_->has_room(2 * snapshot.size())) return state_->over_cap();
            ring = std::make_unique<record::Ring>(ticks, state_->runtime.pool.system());
            ring->begin_stretch(snapshot);
        }
        state_->make_recorder().set_ring(std::move(ring));
        if (state_->recorder->is_unused()) state_->recorder.reset();
        return Status{};
    });
}

Status Engine::write_ring(const TraceOutput& output) const {
    return detail::without_memory_as_refusal([&] {
        if (state_->is_busy()) return detail::busy();
        return state_->recorder ? state_->recorder->write_ring(output) : record::Recorder{}.write_ring(output);
    });
}

Status Engine::recording_status() const {
    return detail::without_memory_as_refusal([&] { return state_->recorder ? state_->recorder->status() : Status{}; });
}

}  // namespace purview
