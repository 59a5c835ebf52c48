// Picks the edges that show a mesh's shape. All of them would be slow to draw, and would hide the walls among floors.
import { rotated } from "./shapes.js";

/** @import { Reader, Vec3 } from "./reader.js" */

/** Faces whose normals differ by more than 30 degrees meet in a crease. */
const creaseCosine = Math.cos(Math.PI / 6);

/**
 * Corners at one point become one, since exporters repeat them for each face.
 * @param {Reader} reader
 */
function readWelded(reader) {
  const points = reader.list(() => reader.vec3());
  /** @type {Map<string, number>} */
  const firsts = new Map();
  const welded = points.map((point, index) => {
    const key = point.join();
    if (!firsts.has(key)) firsts.set(key, index);
    return firsts.get(key) ?? index;
  });
  const corners = new Uint32Array(3 * reader.whole());
  for (let nth = 0, index = 0; nth < corners.length; nth++) {
    index += reader.integer();
    corners[nth] = welded[index];
  }
  return { points, corners };
}

/**
 * Of length 1, or null for a triangle without area.
 * @param {Vec3} a
 * @param {Vec3} b
 * @param {Vec3} c
 * @returns {Vec3 | null}
 */
function normalOf(a, b, c) {
  const [ux, uy, uz, vx, vy, vz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : null;
}

/** @type {(a: Vec3, b: Vec3) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * Rims and creases show from every side. A gentle bend shows only where it is on the silhouette.
 * @param {Reader} reader
 */
function findEdges(reader) {
  const { points, corners } = readWelded(reader);
  /** Two ends for each. @type {Vec3[]} */
  const sharp = [];
  /** @type {{from: Vec3, to: Vec3, left: Vec3, right: Vec3}[]} */
  const bends = [];
  /** @type {Map<number, {from: number, to: number, normal: Vec3}>} */
  const unpaired = new Map();
  for (let first = 0; first < corners.length; first += 3) {
    const normal = normalOf(points[corners[first]], points[corners[first + 1]], points[corners[first + 2]]);
    for (let side = 0; normal && side < 3; side++) {
      const [from, to] = [corners[first + side], corners[first + ((side + 1) % 3)]];
      const key = Math.min(from, to) * points.length + Math.max(from, to);
      const other = unpaired.get(key);
      if (!other) {
        unpaired.set(key, { from, to, normal });
        continue;
      }
      unpaired.delete(key);
      // Faces that are wound alike run along their edge in opposite directions.
      const right = other.from === to ? other.normal : /** @type {Vec3} */ (other.normal.map((part) => -part));
      const cosine = dot(normal, right);
      if (cosine < creaseCosine) sharp.push(points[from], points[to]);
      else if (cosine < 1 - 1e-9) bends.push({ from: points[from], to: points[to], left: normal, right });
    }
  }
  for (const { from, to } of unpaired.values()) sharp.push(points[from], points[to]);
  return { sharp, bends };
}

/** It is read when it is first drawn. */
export class Mesh {
  #reader;
  /** @type {ReturnType<typeof findEdges> | undefined} */
  #edges;
  #last = { key: "", lines: new Float32Array(0) };

  /** @param {Reader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /**
   * Four numbers a line: both its ends along the two axes, from the mesh's origin.
   * @param {number[]} rotation
   * @param {number} across
   * @param {number} up
   */
  outline(rotation, across, up) {
    const key = [across, up, ...rotation].join();
    if (key === this.#last.key) return this.#last.lines;
    this.#edges ??= findEdges(this.#reader);
    const inverse = [-rotation[0], -rotation[1], -rotation[2], rotation[3]];
    const [right, top, depth] = [across, up, 3 - across - up].map((axis) =>
      rotated([Number(axis === 0), Number(axis === 1), Number(axis === 2)], inverse),
    );
    const faces = (/** @type {Vec3} */ normal) => dot(normal, depth) > 1e-6;
    const silhouette = this.#edges.bends.filter((bend) => faces(bend.left) !== faces(bend.right));
    const ends = this.#edges.sharp.concat(silhouette.flatMap(({ from, to }) => [from, to]));
    const lines = new Float32Array(2 * ends.length);
    ends.forEach((end, nth) => {
      lines[2 * nth] = dot(end, right);
      lines[2 * nth + 1] = dot(end, top);
    });
    this.#last = { key, lines };
    return lines;
  }
}
