// Hand-offs and checkpoints, in the stream. A hand-off has happened once its last piece is stored, and at no other
// moment. Each piece is stored by compare-and-set on the subject "move.FROM.TO", so a retry cannot store it twice.
// A process that joins first writes a fence on each subject of its node, so its predecessor can store nothing more.
// What the node owns is then exactly its last checkpoint, plus the later hand-offs to it, less those from it.
#pragma once

#include <deque>
#include <map>

#include "zones/registry.hpp"

namespace purview::zones {

/// A node must not join past it, since its first tick would overwrite the checkpoint with an empty one.
Error damaged_checkpoint();

class Journal {
public:
    Journal(Broker& broker, Registry& registry, const NodeConfig& config, NodeStats& stats);

    struct Entry {
        Transfer transfer;
        NodeId from, to;
        /// Of its first piece and its last.
        std::uint64_t first = 0, sequence = 0;
        /// Whether it was stored before this process joined, so that its predecessor may have taken it.
        bool predates_join = false;
    };
    /// Fences the predecessor. Gives the last checkpoint, if any, and then the hand-offs in the order in which the node
    /// sent and took them, up to the last that it sent. Later incoming ones are left for `next`.
    std::vector<Entry> recover();

    /// Fills in its tick and bookmark. To this node itself, it is a checkpoint. They are stored in order, by `flush`.
    void post(NodeId to, Transfer& transfer);
    /// Stores what was posted, and tells `stored` of each hand-off. After an `Error` it goes on where it stopped.
    void flush(const std::function<void(NodeId to, const Notice&)>& stored);
    [[nodiscard]] bool is_flushed() const { return outbox_.empty(); }

    /// The next hand-off to this node among those that have been read, or null. It stays the next until `pop`.
    [[nodiscard]] const Entry* next() const { return waiting_.empty() ? nullptr : &waiting_.front(); }
    /// The same, but if there is none it reads on, until it has passed `up_to`.
    const Entry* peek(std::uint64_t up_to);
    void pop();
    /// Whether all hand-offs to this node up to that sequence number have been popped.
    [[nodiscard]] bool has_taken(std::uint64_t sequence) const {
        return (next() != nullptr ? next()->sequence : inbox_.from) > sequence;
    }
    /// Whether the next one, which has been peeked at, is from that node.
    [[nodiscard]] bool holds_one_from(NodeId node) const { return next() != nullptr && next()->from == node; }

    /// Tells `NodeConfig::on_step`.
    void note(HandOffStep step) const;

private:
    /// Reads the transfers on some subjects in order, while the pieces of several senders interleave.
    struct Cursor {
        struct Partial {
            Assembler assembler;
            std::uint64_t first = 0;
        };
        std::string keys{};
        std::uint64_t from = 1;
        std::map<std::pair<NodeId, NodeId>, Partial> partials{};
        bool has_dropped = false;
    };
    struct Outgoing {
        NodeId to;
        std::vector<Bytes> pieces;
        std::uint64_t tick = 0, read_from = 0, first = 0;
        std::size_t stored = 0;
    };

    [[nodiscard]] std::string key_to(NodeId to) const;
    [[nodiscard]] Bookmark bookmark() const;
    std::uint64_t store(NodeId to, ByteView piece);
    std::optional<Entry> read(Cursor& cursor, std::uint64_t up_to);
    void read_all(Cursor& cursor, std::uint64_t fence, const std::function<void(Entry)>& take);
    void trim(const Outgoing& checkpoint);

    Broker& broker_;
    Registry& registry_;
    const NodeConfig& config_;
    NodeStats& stats_;
    /// The term under which this process joined.
    std::uint64_t term_;
    std::uint64_t serial_ = 0, applied_ = 0;
    /// By receiver: the last message on the subject, and the first piece of the last transfer.
    std::map<NodeId, std::uint64_t> last_, last_transfer_;
    std::deque<Outgoing> outbox_;
    Cursor inbox_;
    /// Read from there, and not yet applied.
    std::deque<Entry> waiting_;
};

}  // namespace purview::zones
