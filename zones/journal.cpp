#include "zones/journal.hpp"

#include <algorithm>
#include <thread>

namespace purview::zones {

Error damaged_checkpoint() {
    return {StatusCode::invalid_argument, "the node's checkpoint is damaged, or from a later release"};
}

Journal::Journal(Broker& broker, Registry& registry, const NodeConfig& config, NodeStats& stats)
    : broker_{broker},
      registry_{registry},
      config_{config},
      stats_{stats},
      term_{registry.lease(config.node).term},
      inbox_{"move.*." + std::to_string(config.node.value)} {}

std::string Journal::key_to(NodeId to) const {
    const std::string from = std::to_string(config_.node.value);
    return to == config_.node ? "checkpoint." + from : "move." + from + '.' + std::to_string(to.value);
}

void Journal::note(HandOffStep step) const {
    if (config_.on_step) config_.on_step(step);
}

std::uint64_t Journal::store(NodeId to, ByteView piece) {
    std::uint64_t& last = last_[to];
    for (;;) {
        if (const auto sequence = broker_.append(Store::stream, key_to(to), piece, last)) return last = *sequence;
        const std::optional<Message> found = broker_.last(Store::stream, key_to(to));
        const std::optional<Piece> other = found ? read_piece(found->bytes()) : std::nullopt;
        if (other && other->header.term > term_) {
            registry_.note_replaced();
            throw Error{StatusCode::io_error, "another process has joined as this node"};
        }
        const std::uint64_t expected = std::exchange(last, found ? found->sequence() : 0);
        // An earlier try went through, and its answer was lost.
        if (found && std::ranges::equal(found->bytes(), piece)) return last;
        if (last == expected) throw Error{StatusCode::io_error, "the NATS server contradicts itself on " + key_to(to)};
    }
}

std::optional<Journal::Entry> Journal::read(Cursor& cursor, std::uint64_t up_to) {
    const auto drop = [&] {
        ++stats_.dropped;
        cursor.has_dropped = true;
    };
    while (cursor.from <= up_to) {
        const std::optional<Message> message = broker_.next(Store::stream, cursor.keys, cursor.from);
        if (!message) break;
        cursor.from = message->sequence() + 1;
        const std::optional<Piece> piece = read_piece(message->bytes());
        if (!piece || piece->header.from.value >= config_.world.max_nodes) {
            drop();
            continue;
        }
        Cursor::Partial& partial = cursor.partials[{piece->header.from, message->addressee()}];
        if (piece->header.index == 0) partial.first = message->sequence();
        // There is no limit, since to drop a hand-off would lose it.
        if (partial.assembler.add(*piece, UINT64_MAX) != Assembler::Outcome::complete) continue;
        std::optional<Transfer> transfer = decode<Transfer>(partial.assembler.body());
        const std::uint64_t first = std::exchange(partial, {}).first;
        if (piece->header.kind == Kind::fence) continue;
        if (transfer && piece->header.kind == Kind::transfer)
            return Entry{std::move(*transfer), piece->header.from, message->addressee(), first, message->sequence()};
        drop();
    }
    return std::nullopt;
}

// A replica that has the fence has all before it.
void Journal::read_all(Cursor& cursor, std::uint64_t fence, const std::function<void(Entry)>& take) {
    Clock::time_point give_up = Clock::now() + config_.server.timeout;
    while (cursor.from <= fence) {
        registry_.keep();
        if (std::optional<Entry> entry = read(cursor, fence)) {
            take(std::move(*entry));
            give_up = Clock::now() + config_.server.timeout;
        } else if (cursor.from <= fence) {
            if (Clock::now() > give_up) throw Error{StatusCode::io_error, "the NATS server lags behind its leader"};
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
    }
}

std::vector<Journal::Entry> Journal::recover() {
    const NodeId self = config_.node;
    const Bytes fence = cut_up({.kind = Kind::fence, .from = self, .term = term_}, {}, 1).front();
    for (NodeId to; term_ > 1 && to.value < config_.world.max_nodes; ++to.value) {
        registry_.keep();
        store(to, fence);
    }
    // This one is among both the hand-offs from the node and those to it.
    const std::string name = std::to_string(self.value), own_key = "move." + name + '.' + name;
    const std::optional<Message> earlier = broker_.last(Store::stream, own_key);
    const auto end = broker_.append(Store::stream, own_key, fence, earlier ? earlier->sequence() : 0);
    if (!end) throw Error{StatusCode::duplicate_id, "another process is joining as node " + name};

    std::vector<Entry> history;
    Cursor checkpoints{key_to(self)};
    read_all(checkpoints, last_[self], [&](Entry entry) {
        history.clear();
        checkpoints.has_dropped = false;
        history.push_back(std::move(entry));
    });
    if (checkpoints.has_dropped) throw damaged_checkpoint();
    // A node hands nothing over before its first checkpoint, and ticks will read what came to it.
    if (history.empty()) return history;

    const Bookmark saved = history.front().transfer.bookmark;
    registry_.set_needs_from(saved.read_from);
    inbox_.from = std::max<std::uint64_t>(saved.read_from, 1);
    applied_ = saved.applied;
    read_all(inbox_, *end, [&](Entry entry) {
        entry.predates_join = true;
        if (entry.sequence > applied_) waiting_.push_back(std::move(entry));
    });
    Cursor sent{"move." + name + ".*", history.front().sequence + 1};
    read_all(sent, *end, [&](Entry entry) {
        while (!waiting_.empty() && waiting_.front().sequence <= entry.transfer.bookmark.applied) {
            applied_ = history.emplace_back(std::move(waiting_.front())).sequence;
            waiting_.pop_front();
        }
        history.push_back(std::move(entry));
    });
    return history;
}

void Journal::post(NodeId to, Transfer& transfer) {
    transfer.tick = stats_.tick;
    transfer.bookmark = bookmark();
    const Header header{.kind = Kind::transfer, .from = config_.node, .term = term_, .serial = ++serial_};
    outbox_.push_back(
        {to, cut_up(header, encode(transfer), broker_.part_size()), transfer.tick, transfer.bookmark.read_from});
}

void Journal::flush(const std::function<void(NodeId, const Notice&)>& stored) {
    while (!outbox_.empty()) {
        const bool is_hand_off = outbox_.front().to != config_.node;
        for (Outgoing& next = outbox_.front(); next.stored < next.pieces.size();) {
            registry_.keep();
            const std::uint64_t sequence = store(next.to, next.pieces[next.stored]);
            if (next.stored++ == 0) next.first = sequence;
            if (is_hand_off && next.stored < next.pieces.size()) note(HandOffStep::piece_stored);
        }
        const Outgoing done = std::move(outbox_.front());
        outbox_.pop_front();
        last_transfer_[done.to] = done.first;
        if (is_hand_off) {
            note(HandOffStep::stored);
            stored(done.to, {done.tick, last_[done.to]});
        } else {
            trim(done);
        }
    }
}

// A hand-off may go once both ends have a later checkpoint. The last on each subject stays, for the next comparison.
void Journal::trim(const Outgoing& checkpoint) {
    registry_.set_needs_from(checkpoint.read_from);
    for (const auto& [to, first] : last_transfer_)
        broker_.purge(key_to(to), to == config_.node ? first : std::min(first, registry_.lease(to).needs_from));
}

const Journal::Entry* Journal::peek(std::uint64_t up_to) {
    if (std::optional<Entry> entry = waiting_.empty() ? read(inbox_, up_to) : std::nullopt) {
        waiting_.push_back(std::move(*entry));
        note(HandOffStep::read);
    }
    return next();
}

void Journal::pop() {
    applied_ = waiting_.front().sequence;
    waiting_.pop_front();
    note(HandOffStep::applied);
}

Bookmark Journal::bookmark() const {
    Bookmark mark{inbox_.from, applied_};
    for (const Entry& entry : waiting_) mark.read_from = std::min(mark.read_from, entry.first);
    for (const auto& [ends, partial] : inbox_.partials) {
        if (partial.assembler.is_midway()) mark.read_from = std::min(mark.read_from, partial.first);
    }
    return mark;
}

}  // namespace purview::zones
