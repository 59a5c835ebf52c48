// Reads pages with the page's own decoder, and holds every tick of them to the trace and to `purview replay`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { Shot } from "../../viewer/page/shot.js";
import { playGame } from "./game.js";
import { makePage, readPage, replay, traceOf } from "./support.js";

/** @import { Recording } from "../../viewer/page/recording.js" */

/** More than one reel holds. */
const ticks = 270;
const game = playGame(ticks);

/** @typedef {{tiers: Map<string, number>, entered: string[], exited: string[], sentences: Map<string, string>}} Told */

/** What `replay` says of each player, for each tick. */
const told = (() => {
  const lines = replay(game.trace).reverse();
  const views = new Map(game.players.map((player) => [String(player), new Map()]));
  return game.states.map((things) => {
    /** @type {Map<string, Told>} */
    const now = new Map(
      [...views].map(([id, tiers]) => [id, { tiers, entered: [], exited: [], sentences: new Map() }]),
    );
    for (let explained = 0; explained < things.size * game.players.length; ) {
      const { player, explain, sentence, entered = [], exited = [], tiers = [] } = lines.pop() ?? assert.fail();
      const of = now.get(player) ?? assert.fail("a call was refused");
      for (const id of exited) of.tiers.delete(id);
      for (const [id, tier] of [...entered.map((id) => [id, "0"]), ...tiers]) of.tiers.set(id, Number(tier));
      of.entered.push(...entered);
      of.exited.push(...exited);
      if (explain && sentence && ++explained) of.sentences.set(explain, sentence);
    }
    return structuredClone(now);
  });
})();

/** @param {string[]} flags */
function record(...flags) {
  return readPage(makePage(["-", ...flags], game.trace));
}

/**
 * Each player of each frame, the last frame first so that reels are entered from the end.
 * @param {Recording} recording
 */
async function* shotsOf(recording) {
  const { catalog } = recording;
  for (let index = recording.timeline.length - 1; index >= 0; index--) {
    const frame = await recording.frame(index);
    for (const player of frame.views.keys()) {
      const shot = new Shot(catalog, frame, player);
      const of = (/** @type {number} */ tick) => told[tick - 1].get(catalog.players.id(player)) ?? assert.fail();
      yield { shot, view: shot.view ?? assert.fail(), player, tick: frame.figures.tick, of };
    }
  }
}

/**
 * Returns how many sentences there are, and how many were left out.
 * @param {Recording} recording
 * @param {number} every
 */
async function check(recording, every = 1) {
  const { identities, spaces } = recording.catalog;
  const idsOf = (/** @type {Iterable<number>} */ numbers) => new Set([...numbers].map((each) => identities.id(each)));
  const counts = { kept: 0, leftOut: 0 };
  for await (const { shot, view, player, tick, of } of shotsOf(recording)) {
    const things = game.states[tick - 1];
    if (!shot.world.isSampled) assert.equal(shot.world.numbers.length, things.size);
    assert.deepEqual(new Map([...view.seen].map((each) => [identities.id(each), shot.tierOf(each)])), of(tick).tiers);
    const since =
      tick === recording.timeline[0].tick ? [of(tick)] : Array.from({ length: every }, (_, n) => of(tick - n));
    assert.deepEqual(idsOf(view.entered), new Set(since.flatMap(({ entered }) => entered)));
    const left = [...view.outOfSight, ...view.despawned.map(({ number }) => number)];
    assert.deepEqual(idsOf(left), new Set(since.flatMap(({ exited }) => exited)));
    for (const each of [...view.seen, ...view.outOfSight])
      assert.equal((await recording.sentence(shot.frame, player, each))?.tick, tick);

    for (const [row, number] of shot.world.numbers.entries()) {
      const thing = things.get(identities.ids[number]) ?? assert.fail(`${identities.id(number)} on tick ${tick}`);
      assert.deepEqual(shot.world.position(row), thing.position);
      assert.equal(spaces.ids[shot.kind(row).space], thing.space);
      const sentence = await recording.sentence(shot.frame, player, number);
      if (sentence !== null) assert.equal(sentence.text, of(sentence.tick).sentences.get(identities.id(number)));
      counts[sentence?.tick === tick ? "kept" : "leftOut"]++;
    }
  }
  return counts;
}

test("a small run has every position, view and sentence exactly", async () => {
  const recording = await record();
  assert.deepEqual(recording.omissions, []);
  assert.ok(recording.reelEnds.length > 1);
  const pairs = game.states.reduce((sum, things) => sum + things.size * game.players.length, 0);
  assert.deepEqual(await check(recording), { kept: pairs, leftOut: 0 });
  const entered = told.map((players) => [...players.values()].flatMap((each) => each.entered).length);
  assert.deepEqual(
    recording.timeline.map((figures) => figures.entered),
    entered,
  );
});

test("picked ticks have the events since the one before", async () => {
  const recording = await record("--from", "14", "--to", "100", "--every", "9", "--player", `7,${2n ** 64n - 1n}`);
  assert.deepEqual(
    recording.timeline.map(({ tick }) => tick),
    [14, 23, 32, 41, 50, 59, 68, 77, 86, 95],
  );
  const players = [...recording.stays.keys()].map((player) => recording.catalog.players.ids[player]);
  assert.deepEqual(players, [7n, 2n ** 64n - 1n]);
  assert.equal((await check(recording, 9)).leftOut, 0);
});

test("a sampled run keeps what is around its players, and counts the rest in cells", async () => {
  const recording = await record("--identities", "10", "--explain", "4", "--players", "2");
  const { kept, leftOut } = await check(recording);
  assert.ok(kept > 0 && leftOut > 0);
  for (const [index, things] of game.states.entries()) {
    const { world } = await recording.frame(index);
    const { cellSize, centers, counts, spaces } = world.census ?? assert.fail();
    assert.ok(world.numbers.length < things.size);
    const cellOf = (/** @type {number[]} */ position) => position.map((at) => Math.floor(at / cellSize)).join();
    const counted = [...counts].flatMap((count, cell) =>
      Array(count).fill(`${recording.catalog.spaces.id(spaces[cell])} ${cellOf(centers.map((axis) => axis[cell]))}`),
    );
    assert.ok(world.censusAge < 4);
    const expected = [...game.states[index - world.censusAge].values()].map(
      ({ space, position }) => `${space} ${cellOf(position)}`,
    );
    assert.deepEqual(counted.sort(), expected.sort());
  }
});

test("a page for one player has its name and those of what it saw, and no others", () => {
  const trace = traceOf([
    { op: "rule_set", name: "near", rules: [{ type: "distance" }] },
    { op: "default_rule_set", name: "near" },
    ...[1, 2].flatMap((player) => [
      { op: "add_player", player },
      { op: "name", player, name: `player-${player}` },
      { op: "spawn", id: player, owner: player, space: player },
      { op: "name", id: player, name: `avatar-${player}` },
      { op: "name", space: player, name: `space-${player}` },
    ]),
    ...[10, 11, 500].flatMap((id) => [
      { op: "spawn", id, position: [id, 0, 0], space: 1 },
      { op: "name", id, name: `wolf-${id}` },
    ]),
    { op: "tick" },
    // The id of what was seen goes to something that is not.
    ...[10, 11].map((id) => ({ op: "despawn", id })),
    { op: "tick" },
    { op: "spawn", id: 10, space: 2 },
    { op: "spawn_prefab", ids: [11], space: 2 },
    ...[10, 11].map((id) => ({ op: "name", id, name: `ambush-${id}` })),
    { op: "tick" },
  ]);
  const namesWith = (/** @type {string[]} */ ...flags) => {
    const html = readFileSync(makePage(["-", "--player", "1", ...flags], trace), "utf8");
    const blocks = [...html.matchAll(/octet-stream" id=".*?">(.*?)</g)];
    const text = blocks.map(([, data]) => inflateSync(Buffer.from(data, "base64")).toString("latin1")).join();
    return text.match(/(player|avatar|space)-[12]|(wolf|ambush)-(10|11|500)/g)?.sort();
  };
  assert.deepEqual(namesWith(), ["avatar-1", "player-1", "space-1", "wolf-10", "wolf-11"]);
  const others = ["avatar-1", "avatar-2", "player-1", "player-2", "space-1", "space-2", "wolf-500"];
  assert.deepEqual(namesWith("--all-names"), ["ambush-10", "ambush-11", ...others]);
});
