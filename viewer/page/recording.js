// The run that the page shows. capture.cpp writes it. Reels are unpacked when they are needed.
import { Catalog } from "./catalog.js";
import { Level, Rays } from "./level.js";
import { Mesh } from "./mesh.js";
import { openBlock } from "./reader.js";
import { Histories } from "./sentences.js";
import { splitViews } from "./views.js";
import { WorldDecoder } from "./world.js";

/** @import { Occluder } from "./level.js" */
/** @import { Reader } from "./reader.js" */
/** @import { World } from "./world.js" */

/** @typedef {ReturnType<typeof readFigures>} Figures */
/**
 * @typedef {object} Frame
 * @property {number} index
 * @property {Figures} figures
 * @property {World} world
 * @property {Map<number, Uint8Array>} views
 * @property {(space: number) => Occluder[]} occludersIn
 */
/** @typedef {{text: string, tick: number}} Sentence */
/** @typedef {{decoder: WorldDecoder, worlds: World[], views: Map<number, Uint8Array>[], level: Level}} Reel */

/** @param {Reader} reader */
function readFigures(reader) {
  return {
    tick: reader.whole(),
    identities: reader.whole(),
    players: reader.whole(),
    entered: reader.whole(),
    exited: reader.whole(),
    cellSize: reader.real(),
    /** Milliseconds of positions, relocate, resolve and publish. */
    phases: [...reader.vec3(), reader.real()],
  };
}

/**
 * Keeps the few that were used last.
 * @template T
 */
class RecentCache {
  /** @type {Map<string, T>} */
  #entries = new Map();

  /**
   * @param {string} key
   * @param {() => T} make
   */
  get(key, make) {
    const value = this.#entries.get(key) ?? make();
    this.#entries.delete(key);
    this.#entries.set(key, value);
    for (const oldest of [...this.#entries.keys()].slice(0, -3)) this.#entries.delete(oldest);
    return value;
  }
}

export class Recording {
  /** @type {RecentCache<Promise<Reel>>} */
  #reels = new RecentCache();
  /** @type {RecentCache<Promise<Histories>>} */
  #histories = new RecentCache();
  /** @type {RecentCache<Promise<Rays>>} */
  #rays = new RecentCache();

  /** @param {Reader} index */
  constructor(index) {
    this.title = index.text();
    this.omissions = index.list(() => index.text());
    this.reelEnds = index.ascending();
    this.timeline = index.list(() => readFigures(index));
    /**
     * The players that can be picked, in ascending id, each with its first and last frame.
     * @type {Map<number, {first: number, last: number}>}
     */
    this.stays = new Map(index.list(() => [index.whole(), { first: index.whole(), last: index.whole() }]));
    this.catalog = new Catalog(index);
    this.patterns = index.list(() => index.text());
    this.meshes = index.records((record) => new Mesh(record));
  }

  /** @param {number} index */
  #locate(index) {
    const reel = this.reelEnds.findIndex((end) => index < end);
    return { reel, offset: index - (reel > 0 ? this.reelEnds[reel - 1] : 0) };
  }

  /** @param {number} reel */
  #reel(reel) {
    return this.#reels.get(String(reel), async () => {
      const [world, views] = await Promise.all([openBlock(`world-${reel}`), openBlock(`views-${reel}`)]);
      const level = document.getElementById(`level-${reel}`) ? await openBlock(`level-${reel}`) : null;
      return {
        decoder: new WorldDecoder(world),
        worlds: [],
        views: splitViews(views),
        level: new Level(level, this.meshes),
      };
    });
  }

  /**
   * @param {number} index
   * @returns {Promise<Frame>}
   */
  async frame(index) {
    const { reel, offset } = this.#locate(index);
    const { decoder, worlds, views, level } = await this.#reel(reel);
    while (worlds.length <= offset) worlds.push(decoder.next());
    const occludersIn = (/** @type {number} */ space) => level.occluders(offset, space);
    return { index, figures: this.timeline[index], world: worlds[offset], views: views[offset], occludersIn };
  }

  /**
   * Unpacks the reel after this frame's, so that playing does not wait for it.
   * @param {number} index
   */
  async readAhead(index) {
    const next = this.#locate(index).reel + 1;
    if (next < this.reelEnds.length) await this.#reel(next);
  }

  /**
   * What the engine's `explain` said on this frame, or else last before it in the reel. Null if those were left out.
   * @param {Frame} frame
   * @param {number} player
   * @param {number} identity
   * @returns {Promise<Sentence | null>}
   */
  async sentence(frame, player, identity) {
    const { reel, offset } = this.#locate(frame.index);
    const name = `sentences-${reel}-${player}`;
    if (!document.getElementById(name)) return null;
    const histories = await this.#histories.get(name, async () => new Histories(await openBlock(name), this.patterns));
    const ids = { player: this.catalog.players.id(player), identity: this.catalog.identities.id(identity) };
    const last = histories.sentence(identity, offset, ids);
    return last && { text: last.text, tick: this.timeline[frame.index - offset + last.frame].tick };
  }

  /**
   * The ray that `explain` found blocked on this very frame, or null.
   * @param {Frame} frame
   * @param {number} player
   * @param {number} identity
   */
  async blockedRay(frame, player, identity) {
    const { reel, offset } = this.#locate(frame.index);
    const name = `rays-${reel}-${player}`;
    if (!document.getElementById(name)) return null;
    return (await this.#rays.get(name, async () => new Rays(await openBlock(name)))).to(offset, identity);
  }
}
