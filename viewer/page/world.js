// The identities of one frame. world_track.cpp writes them, and explains the prediction.
import { placeAmong, Reader } from "./reader.js";

/** @import { Vec3 } from "./reader.js" */

/** The kind, the gap to the parent, x, y and z. */
const columnCount = 5;
const firstCoordinate = 2;

/**
 * @typedef {object} Census The occupied cells of a world that is only sampled.
 * @property {number} cellSize
 * @property {Float64Array} spaces
 * @property {Float64Array[]} centers One array for each axis.
 * @property {Uint32Array} counts
 */

/** @param {Reader} reader */
function readCensus(reader) {
  const cellSize = reader.real();
  const length = reader.whole();
  const [spaces, ...places] = Array.from({ length: 4 }, () => {
    const column = new Float64Array(length);
    for (let at = 0; at < length; at++) column[at] = (at > 0 ? column[at - 1] : 0) + reader.integer();
    return column;
  });
  const centers = places.map((column) => column.map((place) => (place + 0.5) * cellSize));
  return { cellSize, spaces, centers, counts: new Uint32Array(length).map(() => reader.whole()) };
}

export class World {
  /**
   * @param {Uint32Array} numbers They ascend. An identity's place among them is its row.
   * @param {Int32Array[]} columns
   * @param {Census | null} census Null unless the world is only sampled.
   * @param {number} censusAge How many frames ago it was taken.
   */
  constructor(numbers, columns, census, censusAge) {
    this.numbers = numbers;
    this.columns = columns;
    this.kinds = columns[0];
    /** One array for each axis. */
    this.coordinates = columns.slice(firstCoordinate).map((bits) => new Float32Array(bits.buffer));
    this.census = census;
    this.censusAge = censusAge;
  }

  /**
   * -1 if the identity is not here.
   * @param {number} number
   */
  rowOf(number) {
    return placeAmong(this.numbers, number);
  }

  /**
   * @param {number} row
   * @returns {Vec3}
   */
  position(row) {
    const [x, y, z] = this.coordinates;
    return [x[row], y[row], z[row]];
  }

  /** @param {number} row */
  parent(row) {
    const gap = this.columns[1][row];
    return gap === 0 ? null : (this.numbers[row] - gap) >>> 0;
  }

  get isSampled() {
    return this.census !== null;
  }
}

/**
 * The numbers of the new frame, and the row that each had before, or -1.
 * @param {Uint32Array} before
 * @param {Uint32Array} removed
 * @param {Uint32Array} added
 */
function mergeRows(before, removed, added) {
  const numbers = new Uint32Array(before.length - removed.length + added.length);
  const oldRows = new Int32Array(numbers.length);
  for (let row = 0, old = 0, gone = 0, come = 0; row < numbers.length; row++) {
    for (; gone < removed.length && before[old] === removed[gone]; gone++) old++;
    const isNew = come < added.length && (old === before.length || added[come] < before[old]);
    oldRows[row] = isNew ? -1 : old;
    numbers[row] = isNew ? added[come++] : before[old++];
  }
  return { numbers, oldRows };
}

/**
 * Most of a page's time goes here, so the numbers are read in place, in 32 bits.
 * @param {Reader} reader
 * @param {number} length
 */
function readErrors(reader, length) {
  const errors = new Int32Array(length);
  const { bytes } = reader;
  let { at } = reader;
  for (let row = 0, isRun = false; row < length; ) {
    let byte = bytes[at++];
    let folded = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[at++];
      folded |= (byte & 127) << shift;
    }
    if (isRun) row += folded;
    else if (folded !== 0) errors[row++] = (folded >>> 1) ^ -(folded & 1);
    isRun = folded === 0;
    if (at >= bytes.length) throw new Error("its positions are damaged");
  }
  reader.at = at;
  return errors;
}

/**
 * Turns errors into values, for a column that is predicted to stay as it is.
 * @param {Int32Array} errors
 * @param {Int32Array} before
 * @param {Int32Array} oldRows
 */
function addChanges(errors, before, oldRows) {
  for (let row = 0; row < errors.length; row++) if (oldRows[row] >= 0) errors[row] += before[oldRows[row]];
}

/**
 * The same for a column that is predicted to go on as it did. Returns its new steps.
 * @param {Int32Array} errors
 * @param {Int32Array} before
 * @param {Int32Array} oldSteps
 * @param {Int32Array} oldRows
 */
function addSteps(errors, before, oldSteps, oldRows) {
  const steps = new Int32Array(errors.length);
  for (let row = 0; row < errors.length; row++) {
    const old = oldRows[row];
    if (old < 0) continue;
    steps[row] = (oldSteps[old] + errors[row]) | 0;
    errors[row] = (before[old] + steps[row]) | 0;
  }
  return steps;
}

/** Reads the frames of one reel, in order. */
export class WorldDecoder {
  /** @param {Reader} reader */
  constructor(reader) {
    this.reader = reader;
    /** @type {() => Int32Array[]} */
    const empty = () => Array.from({ length: columnCount }, () => new Int32Array(0));
    this.last = new World(new Uint32Array(0), empty(), null, 0);
    this.steps = empty();
  }

  /** @returns {World} */
  next() {
    const { numbers, oldRows } = mergeRows(this.last.numbers, this.reader.ascending(), this.reader.ascending());
    const columns = this.steps.map((_, column) => this.#readColumn(column, oldRows));
    const censusAge = this.reader.optional();
    const cells = new Reader(this.reader.chunk());
    const census = censusAge === null ? null : censusAge === 0 ? readCensus(cells) : this.last.census;
    this.last = new World(numbers, columns, census, censusAge ?? 0);
    return this.last;
  }

  /**
   * @param {number} column
   * @param {Int32Array} oldRows
   */
  #readColumn(column, oldRows) {
    const values = readErrors(this.reader, oldRows.length);
    const before = this.last.columns[column];
    if (column < firstCoordinate) addChanges(values, before, oldRows);
    else this.steps[column] = addSteps(values, before, this.steps[column], oldRows);
    return values;
  }
}
