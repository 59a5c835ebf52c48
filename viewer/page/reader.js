// Unpacks the page's blocks of data, and reads the forms that bytes.hpp writes.

/** @typedef {[number, number]} Vec2 */
/** @typedef {[number, number, number]} Vec3 */

const textDecoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.at = 0;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  whole() {
    let byte = this.bytes[this.at++];
    let number = byte & 127;
    for (let weight = 128; byte > 127; weight *= 128) {
      byte = this.bytes[this.at++];
      number += (byte & 127) * weight;
    }
    return number;
  }

  integer() {
    const folded = this.whole();
    return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
  }

  /** For a number that is written plus one, so that 0 can stand for none. */
  optional() {
    const number = this.whole();
    return number === 0 ? null : number - 1;
  }

  flag() {
    return this.whole() !== 0;
  }

  real() {
    this.at += 4;
    return this.view.getFloat32(this.at - 4, true);
  }

  /** @returns {Vec2} */
  vec2() {
    return [this.real(), this.real()];
  }

  /** @returns {Vec3} */
  vec3() {
    return [this.real(), this.real(), this.real()];
  }

  /** Bytes after their length. */
  chunk() {
    const length = this.whole();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  text() {
    return textDecoder.decode(this.chunk());
  }

  ascending() {
    const numbers = new Uint32Array(this.whole());
    for (let nth = 0, number = 0; nth < numbers.length; nth++) {
      number += this.whole();
      numbers[nth] = number;
    }
    return numbers;
  }

  /**
   * Items after their count.
   * @template T
   * @param {() => T} read
   */
  list(read) {
    return Array.from({ length: this.whole() }, read);
  }

  /**
   * Items up to the end.
   * @template T
   * @param {(reader: Reader) => T} read
   */
  rest(read) {
    const items = [];
    while (!this.done) items.push(read(this));
    return items;
  }

  /**
   * What a `RecordTable` writes.
   * @template T
   * @param {(reader: Reader) => T} read
   */
  records(read) {
    return this.list(() => read(new Reader(this.chunk())));
  }
}

/** @param {string} base64 */
function fromBase64(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {string} name */
export async function openBlock(name) {
  const base64 = document.getElementById(name)?.textContent;
  if (!base64) throw new Error(`its block "${name}" is missing`);
  const stream = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/**
 * The place of `number` among ascending `numbers`, or -1.
 * @param {Uint32Array} numbers
 * @param {number} number
 */
export function placeAmong(numbers, number) {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (numbers[middle] < number) low = middle + 1;
    else high = middle;
  }
  return numbers[low] === number ? low : -1;
}
