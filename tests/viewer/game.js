// A seeded game with a little of everything, which asks for every explanation after every tick.
import { traceOf } from "./support.js";

/** @typedef {{position: number[], space: bigint, velocity: number[]}} Thing */

const players = [1n, 7n, 2n ** 64n - 1n];
const spaces = [0n, 2n ** 63n + 5n];
/** Some are also numbers that sentences have for other things, and some are too large for a double. */
const ids = [
  7n,
  2n ** 53n,
  2n ** 53n + 1n,
  2n ** 64n - 1n,
  0n,
  ...Array.from({ length: 35 }, (_, n) => BigInt(20 + n)),
];

class Game {
  /** @type {object[]} */
  calls = [];
  /** @type {Map<bigint, Thing>} */
  things = new Map();
  /** The things after each tick. @type {Map<bigint, Thing>[]} */
  states = [];
  #seed = 1;

  random() {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return this.#seed / 2147483647;
  }

  /** @param {number} side */
  point(side) {
    return [side, side / 10, side].map((size) => Math.fround((this.random() - 0.5) * size));
  }

  /** @param {bigint} id */
  spawn(id, more = {}) {
    const position = id === 21n ? [1e12, -1e-30, 0].map(Math.fround) : this.point(90);
    const thing = { position, space: spaces[Number(id > 48n && id < 99n)], velocity: this.point(id % 3n ? 2 : 0) };
    this.things.set(id, thing);
    this.calls.push({ op: "spawn", id, position, space: thing.space, ...more });
  }

  /** @param {number} distance */
  defineNear(distance) {
    const rules = [{ type: "distance", distance, dead_zone: 5 }];
    this.calls.push({ op: "rule_set", name: "near", rules, linger: 2, tiers: [{ distance: 10 }, { distance: 20 }] });
  }

  setUp() {
    this.defineNear(30);
    this.calls.push({ op: "default_rule_set", name: "near" });
    this.calls.push({ op: "rule_set", name: "close", rules: [{ type: "distance", distance: 12.25, axes: "xz" }] });
    for (const player of players) this.calls.push({ op: "add_player", player });
    for (const [nth, owner] of players.entries()) this.spawn(ids[nth], { owner });
    for (const id of ids.slice(players.length)) this.spawn(id, id % 5n === 0n ? { rule_set: "close" } : {});
    this.calls.push(
      { op: "set_parent", id: 22n, parent: ids[3] },
      { op: "blacklist", id: 23n, player: 7n },
      { op: "set_budget", player: 1n, enters_per_tick: 3 },
      { op: "set_viewpoint", player: 7n, viewpoint: 2n ** 60n + 1n, position: [0, 0, 0], space: spaces[1] },
      { op: "join_group", group: 3n, player: 1n },
      { op: "join_group", group: 3n, player: 7n },
    );
  }

  /** @param {number} tick */
  step(tick) {
    for (const [id, thing] of this.things) {
      if (this.random() < 0.03 && id % 3n) thing.velocity = this.point(2);
      if (id === 21n) continue;
      thing.position = thing.position.map((at, axis) =>
        Math.fround(at * 0.995 ** Number(id % 3n) + thing.velocity[axis]),
      );
      this.calls.push({ op: "move", id, position: thing.position });
    }
    // Some come back within the tick, and some later.
    for (const id of ids.slice(12)) {
      if (this.random() < 0.02 && this.things.delete(id)) this.calls.push({ op: "despawn", id });
      if (this.random() < 0.3 && !this.things.has(id)) this.spawn(id);
    }
    if (tick % 7 === 0) this.calls.push({ op: "evaluate_player", player: 7n });
    if (tick % 50 === 0) this.calls.push({ op: "share_vision", group: 3n, shared: tick % 100 !== 0 });
    if (tick === 120) this.defineNear(25.5);
    this.calls.push({ op: "tick" });
    for (const player of players) for (const id of this.things.keys()) this.calls.push({ op: "explain", player, id });
    this.states.push(structuredClone(this.things));
  }
}

/** @param {number} ticks */
export function playGame(ticks) {
  const game = new Game();
  game.setUp();
  for (let tick = 1; tick <= ticks; tick++) game.step(tick);
  return { trace: traceOf(game.calls), states: game.states, players };
}
