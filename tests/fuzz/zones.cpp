// What nodes send each other: as bytes alone, and as edits to a real frame or hand-off that a node then applies.
#include <algorithm>

#include "record/snapshot.hpp"
#include "tests/fuzz/targets.hpp"
#include "zones/node_gate.hpp"
#include "zones/transfers.hpp"

namespace purview::fuzz {
namespace {

/// A node without a server.
struct LoneNode {
    explicit LoneNode(std::uint16_t id) : zone{engine, {.world = {.nodes = 2}, .node = {id}}} {}

    Engine engine = Engine::create({.threads = 1}).value();
    zones::Zone zone;
    zones::Mirror mirror{zone};
    zones::Ghosts ghosts{zone};
    zones::Lenders lenders{zone};
    zones::NodeGate gate{zone, mirror, ghosts, lenders};
    zones::Transfers transfers{zone, mirror, ghosts, lenders};
    zones::Tiles tiles{zone.config.world, zones::first_map(zone.config.world), zone.config.node};

    zones::Frame frame_for(zones::NodeId node) {
        gate.settle();
        std::map<zones::NodeId, zones::Frame> frames{{node, {.is_full = true}}};
        mirror.collect(tiles, frames);
        lenders.collect(frames);
        return frames[node];
    }

    void apply(zones::NodeId from, const zones::Frame& frame) {
        ghosts.apply(from, frame);
        for (const zones::Hold& hold : frame.holds) mirror.hold(hold);
        lenders.apply(from, frame);
    }
};

template <class Body>
std::optional<Body> read_body(zones::ByteView bytes) {
    std::optional<Body> body = zones::decode<Body>(bytes);
    expect(!body || std::ranges::equal(zones::encode(*body), bytes), "what is read is written back the same");
    return body;
}

/// Each three bytes of the input are a place and a value. The trees' checksums are then made right.
template <class Body>
std::optional<Body> with_edits(const Body& sound, zones::ByteView edits) {
    zones::Bytes bytes = zones::encode(sound);
    for (; edits.size() >= 3; edits = edits.subspan(3))
        bytes[(std::to_integer<unsigned>(edits[0]) + (256 * std::to_integer<unsigned>(edits[1]))) % bytes.size()] =
            edits[2];
    std::optional<Body> body = read_body<Body>(bytes);
    if (!body) return body;
    for (zones::Tree& tree : body->trees) {
        if (tree.exported.size() < record::snapshot_header_size + 4) continue;
        tree.exported.resize(tree.exported.size() - 4);
        record::seal(tree.exported, record::Contents::tree);
    }
    return body;
}

void apply_edited(zones::ByteView edits) {
    LoneNode west{0}, east{1};
    west.engine.set_gate(&west.gate).check();
    west.engine.add_player({1}).check();
    west.engine.share_vision({7}, true).check();
    west.engine.join_group({7}, PlayerId{1}).check();
    west.engine.set_viewpoint({1}, {1}, {.lends = true}).check();
    const Prefab car{.nodes = {{}, {.is_child = true}, {.on = 2, .groups = {{3}}}}};
    const std::vector<IdentityId> ids{{1}, {2}, {3}, {4}};
    west.engine.spawn_prefab(car, ids, {.position = {-5, 0, 0}, .owner = PlayerId{1}, .blacklist = {{2}}}).check();
    west.engine.spawn({5}, {.position = {-9, 0, 0}, .whitelist = {{1}}}).check();
    west.engine.link({5}, {1}).check();
    east.apply({0}, west.frame_for({1}));
    west.engine.set_position({1}, {-4, 0, 0}).check();
    west.engine.despawn({2}).check();

    const std::optional<zones::Frame> frame = with_edits(west.frame_for({1}), edits.first(edits.size() / 2));
    if (frame && frame->moved.size() == frame->positions.size()) east.apply({0}, *frame);
    try {
        const zones::Transfer sound = west.transfers.pack({{ids.front()}, {}}, {1}, west.tiles);
        if (const auto transfer = with_edits(sound, edits.subspan(edits.size() / 2)))
            east.transfers.take(*transfer, {0});
    } catch (const Error& error) {
        expect(error.code() != StatusCode::internal_error, "a bad hand-off is refused", error.what());
    }
    east.frame_for({0});
    east.engine.tick().status().check();
    east.ghosts.sweep_orphans();
    east.ghosts.lose({0});
    east.engine.validate().check();
    expect(east.engine.identities().value().size() == east.zone.ledger.owned() + east.zone.ledger.ghosts(),
           "the ledger has what the engine has");
}

}  // namespace

void fuzz_zones(std::string_view input) {
    const zones::ByteView bytes = std::as_bytes(std::span{input});
    zones::Assembler assembler;
    if (const std::optional<zones::Piece> piece = zones::read_piece(bytes)) assembler.add(*piece, 64);
    read_body<zones::Frame>(bytes);
    read_body<zones::Notice>(bytes);
    read_body<zones::Roll>(bytes);
    read_body<zones::Transfer>(bytes);
    read_body<zones::Lease>(bytes);
    read_body<zones::TileMap>(bytes);
    apply_edited(bytes);
}

}  // namespace purview::fuzz
