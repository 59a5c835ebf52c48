// Puts the engine's sentences back together. sentence_book.cpp takes them apart.
import { placeAmong, Reader } from "./reader.js";

const [playerMark, identityMark, numberMark] = ["\u0001", "\u0002", "\u0003"];
const [noEntry, wholeEntry, changeEntry] = [0, 1, 2];

/** @typedef {{places: number, digits: number, step: number}} Decimal */

/** @param {Decimal} decimal */
function spellDecimal({ places, digits }) {
  const text = String(digits).padStart(places + 1, "0");
  const point = text.length - places;
  const fraction = text.slice(point).replace(/0+$/, "");
  return fraction ? `${text.slice(0, point)}.${fraction}` : text.slice(0, point);
}

/** The histories of one player through one reel. */
export class Histories {
  /**
   * @param {Reader} reader
   * @param {string[]} patterns
   */
  constructor(reader, patterns) {
    this.reader = reader;
    this.patterns = patterns;
    this.identities = reader.ascending();
    this.starts = this.identities.map(() => {
      const start = reader.at;
      const length = reader.whole();
      reader.at += length;
      return start;
    });
  }

  /**
   * The last one up to a frame, with its own frame. Null if all were left out.
   * @param {number} identity
   * @param {number} frame From the start of the reel.
   * @param {{player: string, identity: string}} ids
   */
  sentence(identity, frame, ids) {
    const place = placeAmong(this.identities, identity);
    if (place < 0) return null;
    this.reader.at = this.starts[place];
    const entry = this.#replay(new Reader(this.reader.chunk()), frame);
    if (!entry) return null;
    const [first, ...rest] = entry.pattern.split(numberMark);
    const text = first + rest.map((words, nth) => spellDecimal(entry.numbers[nth]) + words).join("");
    return { text: text.replaceAll(playerMark, ids.player).replaceAll(identityMark, ids.identity), frame: entry.frame };
  }

  /**
   * @param {Reader} history
   * @param {number} frame
   */
  #replay(history, frame) {
    let pattern = "";
    /** @type {Decimal[]} */
    let numbers = [];
    let last = -1;
    for (let at = 0; at <= frame && !history.done; ) {
      const head = history.whole();
      if (head === noEntry) {
        at += history.whole();
        continue;
      }
      if (head === wholeEntry) {
        pattern = this.patterns[history.whole()];
        const length = pattern.split(numberMark).length - 1;
        numbers = Array.from({ length }, () => ({ places: history.whole(), digits: history.whole(), step: 0 }));
      } else {
        for (const [nth, number] of numbers.entries()) {
          if (((head - changeEntry) >> nth) & 1) number.step += history.integer();
          number.digits += number.step;
        }
      }
      last = at++;
    }
    return last < 0 ? null : { pattern, numbers, frame: last };
  }
}
