// One frame as one player has it, and what the map and the panel both ask about that.
import { placeAmong } from "./reader.js";
import { readView } from "./views.js";

/** @import { Catalog, RuleSet, Shapes } from "./catalog.js" */
/** @import { Vec3 } from "./reader.js" */
/** @import { Frame } from "./recording.js" */

/**
 * @typedef {object} Anchor
 * @property {number | null} identity Null for a viewpoint.
 * @property {boolean} lent
 * @property {number} space
 * @property {number} layer
 * @property {Vec3} position
 * @property {Shapes | null} shapes
 */

export class Shot {
  /**
   * @param {Catalog} catalog
   * @param {Frame} frame
   * @param {number | null} player
   */
  constructor(catalog, frame, player) {
    this.catalog = catalog;
    this.frame = frame;
    this.world = frame.world;
    this.player = player;
    const bytes = player === null ? undefined : frame.views.get(player);
    /** Null without a player, or if it is not in this frame. */
    this.view = bytes ? readView(bytes) : null;
    this.seenRows = this.#findSeenRows();
    this.anchors = this.#gatherAnchors();
    this.ruleSets = this.#rankRuleSets();
  }

  /** @param {number} row */
  kind(row) {
    return this.catalog.kinds[this.world.kinds[row]];
  }

  /**
   * Null unless the player sees it.
   * @param {number} identity
   */
  tierOf(identity) {
    return this.view?.tiers[placeAmong(this.view.seen, identity)] ?? null;
  }

  /**
   * Where it is, or where it was if the player has just seen it despawn.
   * @param {number} identity
   */
  spotOf(identity) {
    const row = this.world.rowOf(identity);
    if (row >= 0) return { space: this.kind(row).space, position: this.world.position(row) };
    return this.view?.despawned.find(({ number }) => number === identity)?.last ?? null;
  }

  /**
   * The same identities, with those that are in this frame first.
   * @param {number[]} identities
   */
  livingFirst(identities) {
    const isLiving = (/** @type {number} */ identity) => this.world.rowOf(identity) >= 0;
    return [...identities.filter(isLiving), ...identities.filter((identity) => !isLiving(identity))];
  }

  /**
   * The player's range scale holds for its own anchors alone.
   * @param {Anchor} anchor
   */
  rangeScaleOf(anchor) {
    return anchor.lent ? 1 : (this.view?.rangeScale ?? 1);
  }

  /**
   * The identities at exactly the same spot as this row, itself included, with objects before components.
   * @param {number} row
   */
  stackAt(row) {
    const [x, y, z] = this.world.coordinates;
    const rows = [];
    for (let other = 0; other < x.length; other++) {
      const coincides = x[other] === x[row] && y[other] === y[row] && z[other] === z[row];
      if (coincides && this.kind(other).space === this.kind(row).space) rows.push(other);
    }
    rows.sort((a, b) => Number(this.kind(a).component) - Number(this.kind(b).component));
    return rows.map((each) => this.world.numbers[each]);
  }

  /**
   * The plane of the player's cameras and reach networks in a space, if it has any there.
   * @param {number} space
   */
  planeOfShapes(space) {
    const cameras = this.view?.cameras.filter((camera) => camera.space === space) ?? [];
    const networks = this.anchors.flatMap((anchor) => (anchor.space === space && anchor.shapes?.networks) || []);
    return [...networks, ...cameras].at(0)?.plane;
  }

  /** In the order of the view's. All that a player sees is in the frame. */
  #findSeenRows() {
    const { numbers } = this.world;
    let row = 0;
    return (this.view?.seen ?? new Uint32Array(0)).map((number) => {
      while (numbers[row] < number) row++;
      return row;
    });
  }

  /**
   * The player's own come first. Of an object's identities, the first stands for all.
   * @returns {Anchor[]}
   */
  #gatherAnchors() {
    if (!this.view) return [];
    /** @type {Map<string, Anchor>} */
    const anchors = new Map();
    /** @param {Anchor} anchor */
    const add = (anchor) => {
      const key = [anchor.lent, anchor.space, anchor.layer, anchor.identity === null, ...anchor.position].join();
      if (!anchors.has(key) || anchor.shapes) anchors.set(key, anchor);
    };
    for (const identity of this.view.anchors) {
      const row = this.world.rowOf(identity);
      const { owner, space, layer, shapes } = this.kind(row);
      add({ identity, lent: owner !== this.player, space, layer, position: this.world.position(row), shapes });
    }
    for (const { player, ...viewpoint } of this.view.viewpoints) {
      add({ identity: null, lent: player !== this.player, shapes: null, ...viewpoint });
    }
    return [...anchors.values()].sort((a, b) => Number(a.lent) - Number(b.lent));
  }

  /** Those in use that have something to draw, the commonest first. */
  #rankRuleSets() {
    const ofKind = new Uint32Array(this.catalog.kinds.length);
    const kinds = this.world.kinds;
    for (let row = 0; row < kinds.length; row++) ofKind[kinds[row]]++;
    /** @type {Map<RuleSet, number>} */
    const counts = new Map();
    ofKind.forEach((count, kind) => {
      const { ruleSet } = this.catalog.kinds[kind];
      if (count === 0 || !ruleSet || ruleSet.outlines.length + ruleSet.tiers.length === 0) return;
      counts.set(ruleSet, (counts.get(ruleSet) ?? 0) + count);
    });
    return [...counts].sort((a, b) => b[1] - a[1]).map(([ruleSet]) => ruleSet);
  }
}
