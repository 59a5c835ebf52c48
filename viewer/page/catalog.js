// What frames refer to by number. catalog.cpp writes it.

/** @import { Reader, Vec2, Vec3 } from "./reader.js" */

/**
 * @typedef {object} Outline A rule that has something to draw.
 * @property {string} type "distance", "volume", "reach" or "camera".
 * @property {number} deadZone
 * @property {number} layerMask
 * @property {boolean} ownAnchors
 * @property {number} distance
 * @property {string} axes Those that the distance is measured along, such as "xz".
 * @property {boolean} scaled Whether the player's range scale applies.
 * @property {number} level
 */
/**
 * @typedef {object} RuleSet
 * @property {string} name
 * @property {string[]} rules
 * @property {number[]} tiers
 * @property {boolean} ownTiers
 * @property {boolean} scaleTiers
 * @property {Outline[]} outlines
 */
/** @typedef {{center: Vec3, radius: number} | {center: Vec3, halfSize: Vec3, rotation: number[]}} Volume */
/** @typedef {{plane: string, levels: Vec2[][]}} Network */
/**
 * @typedef {object} Shapes
 * @property {Volume[]} volumes
 * @property {Network[]} networks
 * @property {{min: Vec2, max: Vec2} | null} surface
 * @property {number} extent How far from the object its volumes and its surface go.
 */
/**
 * @typedef {object} Kind All about an identity but its position and its parent.
 * @property {number} space
 * @property {number} layer
 * @property {boolean} anchor
 * @property {boolean} component
 * @property {number} rangeScale
 * @property {number | null} owner
 * @property {RuleSet | null} ruleSet
 * @property {Shapes | null} shapes
 */

/** Ids have 64 bits, so they are only ever text or BigInt here. All else uses their numbers in this table. */
export class IdTable {
  /** @param {Reader} reader */
  constructor(reader) {
    this.ids = new BigUint64Array(reader.whole());
    const halves = new DataView(this.ids.buffer);
    for (let number = 0, low = 0; number < this.ids.length; number++) {
      low = (low + reader.integer()) >>> 0;
      halves.setUint32(8 * number, low, true);
      halves.setUint32(8 * number + 4, reader.whole(), true);
    }
    /** @type {Map<number, string>} */
    this.names = new Map(reader.list(() => [reader.whole(), reader.text()]));
  }

  /** @param {number} number */
  id(number) {
    return this.ids[number].toString();
  }

  /**
   * Such as "Bob (7)", or "7".
   * @param {number} number
   */
  label(number) {
    const name = this.names.get(number);
    // The isolate keeps a right-to-left name from turning what follows it around.
    return name ? `\u2068${name}\u2069 (${this.id(number)})` : this.id(number);
  }

  /**
   * The one with that id or label, then those with that name, then those with it in their name. A number is never
   * taken for part of a name.
   * @param {string} text
   */
  matches(text) {
    const wanted = text.replace(/[\u2068\u2069]/g, "").toLowerCase();
    const [, id] = /^(\d+)$/.exec(wanted) ?? /\((\d+)\)$/.exec(wanted) ?? [];
    const number = id ? this.ids.indexOf(BigInt(id)) : -1;
    const isNumber = id === wanted;
    const isLabel = `${this.names.get(number)?.toLowerCase()} (${id})` === wanted;
    const exact = number >= 0 && (isNumber || isLabel) ? [number] : [];
    const [named, partly] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (const [each, name] of this.names) {
      if (each === exact[0]) continue;
      if (name.toLowerCase() === wanted) named.push(each);
      else if (!isNumber && name.toLowerCase().includes(wanted)) partly.push(each);
    }
    return [...exact, ...named, ...partly];
  }

  /** In ascending id. */
  numbers() {
    return [...this.ids.keys()].sort((a, b) => (this.ids[a] < this.ids[b] ? -1 : 1));
  }
}

/**
 * @param {Reader} reader
 * @returns {Outline}
 */
function readOutline(reader) {
  const type = reader.text();
  return {
    type,
    deadZone: reader.real(),
    layerMask: reader.whole(),
    ownAnchors: reader.flag(),
    distance: type === "distance" ? reader.real() : 0,
    axes: type === "distance" ? ["xyz", "xz", "xy"][reader.whole()] : "",
    scaled: type === "distance" && reader.flag(),
    level: type === "reach" ? reader.whole() : 0,
  };
}

/**
 * @param {Reader} reader
 * @returns {RuleSet}
 */
function readRuleSet(reader) {
  return {
    name: reader.text(),
    rules: reader.list(() => reader.text()),
    tiers: reader.list(() => reader.real()),
    ownTiers: reader.flag(),
    scaleTiers: reader.flag(),
    outlines: reader.rest(readOutline),
  };
}

/**
 * @param {Reader} reader
 * @returns {Shapes}
 */
function readShapes(reader) {
  const box = () => ({ center: reader.vec3(), halfSize: reader.vec3(), rotation: [...reader.vec3(), reader.real()] });
  const polygon = () => reader.list(() => reader.vec2());
  /** @type {Volume[]} */
  const volumes = reader.list(() => (reader.flag() ? box() : { center: reader.vec3(), radius: reader.real() }));
  const networks = reader.list(() => ({ plane: reader.flag() ? "xz" : "xy", levels: reader.list(polygon) }));
  const surface = reader.flag() ? { min: reader.vec2(), max: reader.vec2() } : null;
  const extent = Math.max(
    surface ? Math.max(...[...surface.min, ...surface.max].map(Math.abs)) : 0,
    ...volumes.map(
      (each) => Math.hypot(...each.center) + ("radius" in each ? each.radius : Math.hypot(...each.halfSize)),
    ),
  );
  return { volumes, networks, surface, extent };
}

export class Catalog {
  /** @param {Reader} reader */
  constructor(reader) {
    this.identities = new IdTable(reader);
    this.players = new IdTable(reader);
    this.spaces = new IdTable(reader);
    this.ruleSets = reader.records(readRuleSet);
    this.shapes = reader.records(readShapes);
    /** @type {Kind[]} */
    this.kinds = reader.records((record) => ({
      space: record.whole(),
      layer: record.whole(),
      anchor: record.flag(),
      component: record.flag(),
      rangeScale: record.real(),
      owner: record.optional(),
      ruleSet: this.ruleSets[record.optional() ?? -1] ?? null,
      shapes: this.shapes[record.optional() ?? -1] ?? null,
    }));
    /** For the loops over every identity. */
    this.spaceOfKind = Uint32Array.from(this.kinds, (kind) => kind.space);
    this.isAvatarKind = Uint8Array.from(this.kinds, (kind) => Number(kind.owner !== null && kind.anchor));
    this.reachPlanes = new Set(this.shapes.flatMap(({ networks }) => networks.map(({ plane }) => plane)));
    this.tierCount = this.ruleSets.reduce((most, ruleSet) => Math.max(most, ruleSet.tiers.length), 0) + 1;
  }
}
