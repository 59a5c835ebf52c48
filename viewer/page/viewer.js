// What is being looked at, and every way to change that. Each change ends in `redraw`.
import { boundsOf, planeFor, sightOf } from "./framing.js";
import { Shot } from "./shot.js";
import { Viewport } from "./viewport.js";

/** @import { Vec2 } from "./reader.js" */
/** @import { Recording } from "./recording.js" */
/** @import { World } from "./world.js" */

/**
 * The item so many places on from `current`, going round.
 * @template T
 * @param {T[]} items
 * @param {T | null} current
 * @param {number} step 1 or -1.
 */
export function cycled(items, current, step) {
  const at = current === null ? -1 : items.indexOf(current);
  return items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length) ?? null;
}

export class Viewer {
  viewport = new Viewport();
  frame = 0;
  /** @type {number | null} */
  player = null;
  /** @type {number | null} */
  identity = null;
  space = 0;
  showsHeat = false;
  /** Whether the map stays centred on one of the player's anchors. */
  follows = false;
  playing = false;
  /** Frames a second. */
  speed = 20;
  /** As last drawn. @type {Shot | null} */
  shot = null;

  /** Set by the user, and so no longer chosen for each space. */
  planeIsFixed = false;
  /** What the last search found, if that was more than one. @type {number[]} */
  matches = [];

  #followed = 0;
  /** What has to wait for the frame to be unpacked. @type {((shot: Shot) => void)[]} */
  #pending = [];

  /**
   * @param {Recording} recording
   * @param {World[]} survey Frames from all over the run, to judge the size of the world by.
   * @param {() => void} redraw
   */
  constructor(recording, survey, redraw) {
    this.recording = recording;
    this.catalog = recording.catalog;
    this.survey = survey;
    this.redraw = redraw;
    this.spaces = this.catalog.spaces.numbers();
    this.space = this.spaces[0] ?? 0;
  }

  get lastFrame() {
    return this.recording.timeline.length - 1;
  }

  /** Unpacks what is to be shown, and aims the viewport. */
  async prepare() {
    const pending = this.#pending.splice(0);
    const { player } = this;
    const frame = await this.recording.frame(this.frame);
    if (this.shot?.frame.index !== frame.index || this.shot.player !== player) {
      this.shot = new Shot(this.catalog, frame, player);
    }
    const { shot } = this;
    for (const act of pending) act(shot);
    const anchor = this.#followedAnchor(shot);
    if (this.follows && anchor) {
      this.space = anchor.space;
      this.viewport.center = [...anchor.position];
    }
    const { identity } = this;
    if (player === null || identity === null) return { shot, identity, sentence: null, ray: null };
    const sentence = await this.recording.sentence(frame, player, identity);
    return { shot, identity, sentence, ray: await this.recording.blockedRay(frame, player, identity) };
  }

  /** @param {(shot: Shot) => void} act */
  #withShot(act) {
    this.#pending.push(act);
    this.redraw();
  }

  /** @param {Shot} shot */
  #followedAnchor({ anchors }) {
    return anchors.at(this.#followed % Math.max(1, anchors.length));
  }

  /** @param {Partial<Pick<Viewer, "identity" | "showsHeat" | "follows" | "speed" | "matches">>} settings */
  set(settings) {
    Object.assign(this, settings);
    this.redraw();
  }

  /** @param {number} frame */
  seek(frame) {
    this.playing = false;
    this.frame = Math.max(0, Math.min(this.lastFrame, frame));
    this.redraw();
  }

  togglePlay() {
    if (!this.playing && this.frame === this.lastFrame) this.frame = 0;
    this.playing = !this.playing && this.lastFrame > 0;
    this.redraw();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.viewport.pan(x, y);
    this.set({ follows: false });
  }

  /**
   * @param {number} factor
   * @param {Vec2} [around]
   */
  zoom(factor, around) {
    this.viewport.zoom(factor, this.follows ? undefined : around);
    this.redraw();
  }

  /** @param {string | null} plane Null lets each space choose again. */
  setPlane(plane) {
    this.planeIsFixed = plane !== null;
    this.viewport.plane = plane ?? this.viewport.plane;
    this.redraw();
  }

  /**
   * Shows all of a space.
   * @param {number} space
   */
  showSpace(space) {
    this.follows = false;
    this.#withShot((shot) => this.#fit(shot, space));
  }

  /**
   * @param {Shot} shot
   * @param {number} space
   */
  #fit(shot, space) {
    this.space = space;
    const bounds = boundsOf(this.catalog, [...this.survey, shot.world], space);
    if (!bounds) return;
    if (!this.planeIsFixed) this.viewport.plane = shot.planeOfShapes(space) ?? planeFor(bounds.size);
    this.viewport.center = bounds.center;
    this.viewport.scale = this.viewport.scaleToFit(bounds.size);
  }

  /**
   * Goes to the player: to a tick that has it, and to its first anchor.
   * @param {number | null} player
   */
  pick(player) {
    const stay = player === null ? undefined : this.recording.stays.get(player);
    if (stay && (this.frame < stay.first || this.frame > stay.last)) this.frame = stay.first;
    this.player = player;
    this.#followed = 0;
    this.follows = false;
    this.#withShot((shot) => this.#closeIn(shot));
  }

  /**
   * A space that is not much larger than the player's sight is shown whole.
   * @param {Shot} shot
   */
  #closeIn(shot) {
    const anchor = this.#followedAnchor(shot);
    if (!anchor) return;
    this.#fit(shot, anchor.space);
    const sight = sightOf(shot, anchor);
    if (sight === 0) return;
    // Many anchors are a team or an army, which takes up more room than one of them sees.
    const side = (shot.anchors.length > 4 ? 8 : 2.6) * sight;
    const scale = this.viewport.scaleToFit([side, side, side]);
    this.follows = scale > 2.5 * this.viewport.scale || scale < this.viewport.scale / 4;
    if (this.follows) this.viewport.scale = scale;
  }

  /** @param {number} step */
  pickNext(step) {
    const present = [...(this.shot?.frame.views.keys() ?? [])];
    if (present.length > 0) this.pick(cycled(present, this.player, step));
  }

  followNextAnchor() {
    if (this.follows) this.#followed++;
    this.set({ follows: true });
  }

  /**
   * Selects an identity, and brings it onto the screen.
   * @param {number} identity
   * @param {boolean} centered Whether to move the map even if it is there already.
   */
  reveal(identity, centered = false) {
    this.identity = identity;
    this.#withShot((shot) => {
      const spot = shot.spotOf(identity);
      if (!spot) return;
      if (!centered && spot.space === this.space && this.viewport.shows(this.viewport.toScreen(spot.position), -20))
        return;
      this.follows = false;
      this.space = spot.space;
      this.viewport.center = [...spot.position];
    });
  }

  /** @param {number} step */
  revealNextSeen(step) {
    const next = cycled([...(this.shot?.view?.seen ?? [])], this.identity, step);
    if (next !== null) this.reveal(next);
  }
}
