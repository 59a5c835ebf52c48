// Shared vision across nodes. The node that serves a player tells all others which teams it lends to, and from which
// viewpoints. There the remote player joins those teams, so the ghosts that it owns give sight as they would in one
// engine.
#pragma once

#include "zones/trees.hpp"

namespace purview::zones {

class Lenders {
public:
    explicit Lenders(Zone& zone) : zone_{zone}, loans_{zone.ledger.loans} {}

    /// What it lends may have changed, or it has arrived.
    void note_change(PlayerId player) { changed_.insert(player); }
    void collect(std::map<NodeId, Frame>& frames);

    /// False if the engine refused something that it may take later.
    bool apply(NodeId from, const Frame& frame);
    /// Its players lend nothing more.
    void lose(NodeId node) { end_loans(node, {}); }

private:
    [[nodiscard]] Lender describe(PlayerId player, std::map<GroupId, GroupInfo>& groups) const;
    void end_loans(NodeId node, const std::set<PlayerId>& kept);

    Zone& zone_;
    std::map<PlayerId, Ledger::Loan>& loans_;
    std::set<PlayerId> changed_;
};

}  // namespace purview::zones
