// One player in one frame. player_view.cpp writes it.
import { Reader } from "./reader.js";

/** @typedef {ReturnType<typeof readView>} View */

/** @param {Reader} reader */
function readCamera(reader) {
  return {
    group: reader.text(),
    space: reader.whole(),
    plane: reader.flag() ? "xz" : "xy",
    center: reader.vec2(),
    halfSize: reader.vec2(),
    zoom: reader.real(),
  };
}

/**
 * A copy's `age` is the ticks since it was sent, and `waited` those for which an update has been pending. Both are
 * null if a custom rule threw.
 * @param {Reader} reader
 * @param {number} seen How many identities the player sees.
 */
function readTraffic(reader, seen) {
  return {
    bytes: reader.whole(),
    limit: reader.optional(),
    updates: reader.whole(),
    copies: Array.from({ length: seen }, () => ({ age: reader.optional(), waited: reader.optional() })),
  };
}

/** @param {Uint8Array} bytes */
export function readView(bytes) {
  const reader = new Reader(bytes);
  const settings = { paused: reader.flag(), rangeScale: reader.real(), budget: reader.optional() };
  const anchors = reader.ascending();
  const viewpoints = reader.list(() => ({
    player: reader.whole(),
    space: reader.whole(),
    layer: reader.whole(),
    position: reader.vec3(),
  }));
  const cameras = new Reader(reader.chunk()).rest(readCamera);
  const seen = reader.ascending();
  const tiers = new Uint8Array(seen.length).map(() => reader.whole());
  const traffic = reader.flag() ? readTraffic(reader, seen.length) : null;
  const entered = reader.ascending();
  const outOfSight = reader.ascending();
  const despawned = reader.list(() => ({
    number: reader.whole(),
    last: reader.flag() ? { space: reader.whole(), position: reader.vec3() } : null,
  }));
  return { ...settings, anchors, viewpoints, cameras, seen, tiers, traffic, entered, outOfSight, despawned };
}

/**
 * For each frame of a reel, the unread view of each player in it, in ascending id.
 * @param {Reader} reader
 * @returns {Map<number, Uint8Array>[]}
 */
export function splitViews(reader) {
  return reader.rest(() => new Map(reader.list(() => [reader.whole(), reader.chunk()])));
}
