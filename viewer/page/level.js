// Occluders, and the rays that they block. level_track.cpp and ray_book.cpp write them.

/** @import { Mesh } from "./mesh.js" */
/** @import { Reader, Vec3 } from "./reader.js" */

/**
 * @typedef {object} Occluder
 * @property {string} id
 * @property {Mesh} mesh
 * @property {number} space
 * @property {boolean} oneSided
 * @property {boolean} enabled
 * @property {Vec3} position
 * @property {number[]} rotation
 */
/** @typedef {{frame: number, occluder: Occluder | null}[]} Placements */
/** @typedef {{from: Vec3, offset: Vec3, occluder: string}} Ray It ends at `offset` from its identity. */

/** The occluders through one reel. */
export class Level {
  /** Of all that are ever in each space. @type {Map<number, Set<Placements>>} */
  #spaces = new Map();

  /**
   * @param {Reader | null} reader Null for a reel without occluders.
   * @param {Mesh[]} meshes
   */
  constructor(reader, meshes) {
    /** @type {Map<string, Placements>} */
    const byOccluder = new Map();
    while (reader && !reader.done) {
      const [frame, id] = [reader.whole(), reader.text()];
      const occluder = reader.flag() ? readOccluder(reader, id, meshes) : null;
      const placements = byOccluder.get(id) ?? [];
      byOccluder.set(id, placements);
      placements.push({ frame, occluder });
      if (occluder) this.#spaces.set(occluder.space, (this.#spaces.get(occluder.space) ?? new Set()).add(placements));
    }
  }

  /**
   * @param {number} frame From the start of the reel.
   * @param {number} space
   */
  occluders(frame, space) {
    return [...(this.#spaces.get(space) ?? [])].flatMap((placements) => {
      const occluder = placements.findLast((placement) => placement.frame <= frame)?.occluder;
      return occluder?.space === space ? [occluder] : [];
    });
  }
}

/**
 * @param {Reader} reader
 * @param {string} id
 * @param {Mesh[]} meshes
 * @returns {Occluder}
 */
function readOccluder(reader, id, meshes) {
  return {
    id,
    mesh: meshes[reader.whole()],
    space: reader.whole(),
    oneSided: reader.flag(),
    enabled: reader.flag(),
    position: reader.vec3(),
    rotation: [...reader.vec3(), reader.real()],
  };
}

/** The blocked rays of one player through one reel. */
export class Rays {
  /** @type {Map<number, {identities: number[], rays: Ray[]}>} */
  #frames = new Map();

  /** @param {Reader} reader */
  constructor(reader) {
    /** @type {Ray[]} */
    let bundles = [];
    /** @type {{identities: number[], rays: Ray[]}} */
    let frame = { identities: [], rays: [] };
    while (!reader.done) {
      const bundle = reader.whole();
      if (bundle === 0) {
        [bundles, frame] = [[], { identities: [], rays: [] }];
        this.#frames.set(reader.whole(), frame);
        continue;
      }
      bundles[bundle - 1] ??= { from: reader.vec3(), offset: reader.vec3(), occluder: reader.text() };
      frame.identities.push((frame.identities.at(-1) ?? 0) + reader.integer());
      frame.rays.push(bundles[bundle - 1]);
    }
  }

  /**
   * Null if nothing was in the way, or the pair was not explained on that frame.
   * @param {number} frame From the start of the reel.
   * @param {number} identity
   */
  to(frame, identity) {
    const found = this.#frames.get(frame);
    return found?.rays[found.identities.indexOf(identity)] ?? null;
  }
}
