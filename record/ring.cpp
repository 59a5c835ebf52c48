#include "record/ring.hpp"

#include "record/command_writer.hpp"

namespace purview::record {

void write_snapshot(TraceStream& stream, std::span<const std::byte> snapshot) {
    std::string text;
    const auto write = [&](const Line& line) {
        text.clear();
        line.finish_into(text);
        stream.write(text);
    };
    Line last;
    write_command(last, command::Load{{snapshot.begin(), snapshot.end()}}, {}, write);
    write(last);
}

void Ring::begin_stretch(std::span<const std::byte> snapshot) {
    older_ = std::exchange(newer_, Stretch{memory_.get()});
    newer_.snapshot.assign(snapshot.begin(), snapshot.end());
    ticks_ = 0;
}

void Ring::write_to(TraceStream& stream) const {
    write_snapshot(stream, older_.snapshot.empty() ? newer_.snapshot : older_.snapshot);
    for (const Stretch* stretch : {&older_, &newer_}) {
        for (const std::pmr::string& piece : stretch->pieces) stream.write(piece);
    }
}

}  // namespace purview::record
