// The side panel: the picked player, and the selected identity.
import { byId, chip, element, refill, setText } from "./dom.js";
import { briefly, counted, exactly, grouped } from "./format.js";
import { swatch } from "./legend.js";
import { seenMark } from "./marks.js";
import { placeAmong } from "./reader.js";

/** @import { Sentence } from "./recording.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Viewer } from "./viewer.js" */
/** @import { View } from "./views.js" */

const mostChips = 24;

/**
 * @param {Viewer} viewer
 * @param {ArrayLike<number>} identities
 */
function identityChips(viewer, identities) {
  const first = Array.from({ length: Math.min(identities.length, mostChips) }, (_, nth) => identities[nth]);
  const chips = first.map((number) => chip(viewer.catalog.identities.label(number), () => viewer.reveal(number)));
  const more = identities.length - first.length;
  return more > 0 ? [...chips, element("span", "quiet", `and ${grouped(more)} more`)] : chips;
}

/**
 * @param {Shot} shot
 * @param {View} view
 */
function describeVantage({ anchors }, view) {
  const lent = anchors.filter((anchor) => anchor.lent).length;
  const facts = [
    view.paused && "paused",
    counted(anchors.length - lent, "anchor"),
    lent > 0 && `${grouped(lent)} lent`,
    view.rangeScale !== 1 && `range × ${briefly(view.rangeScale)}`,
    view.budget !== null && `budget ${grouped(view.budget)}`,
  ];
  return `Sees ${counted(view.seen.length, "identity", "identities")} · ${facts.filter(Boolean).join(" · ")}`;
}

/** @param {NonNullable<View["traffic"]>} traffic */
function describeTraffic({ bytes, limit, updates, copies }) {
  const waiting = copies.filter(({ waited }) => waited);
  const oldest = waiting.reduce((most, { age }) => Math.max(most, age ?? 0), 0);
  const facts = [
    limit === null ? `Sent ${counted(bytes, "byte")}` : `Sent ${grouped(bytes)} of ${counted(limit, "byte")}`,
    counted(updates, "update"),
    waiting.length > 0 ? `${grouped(waiting.length)} waiting, the oldest copy ${counted(oldest, "tick")} old` : "",
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * The identities whose updates wait, the oldest copy first.
 * @param {View} view
 */
function staleIdentities({ seen, traffic }) {
  const stale = (traffic?.copies ?? []).flatMap(({ age, waited }, nth) => (waited ? [[seen[nth], age ?? 0]] : []));
  return stale.sort((a, b) => b[1] - a[1]).map(([number]) => number);
}

/**
 * Empty unless the player has it, and the run uses updates.
 * @param {View | null} view
 * @param {number} identity
 */
function describeCopy(view, identity) {
  const copy = view?.traffic?.copies[placeAmong(view.seen, identity)];
  if (!copy || copy.age === null) return "";
  const state = copy.waited ? `an update has waited for ${counted(copy.waited, "tick")}` : "up to date";
  return `${counted(copy.age, "tick")} old, ${state}`;
}

/**
 * @param {Shot} shot
 * @param {number} identity
 */
function describeSight(shot, identity) {
  const { view, catalog } = shot;
  if (!view) return "";
  const tier = shot.tierOf(identity);
  if (tier !== null) {
    const seen = placeAmong(view.entered, identity) >= 0 ? "just entered" : "seen";
    return catalog.tierCount > 1 ? `${seen}, tier ${tier}` : seen;
  }
  if (view.despawned.some(({ number }) => number === identity)) return "just despawned";
  return placeAmong(view.outOfSight, identity) >= 0 ? "just left" : "not seen";
}

/**
 * Says why there is no sentence.
 * @param {Shot} shot
 * @param {number} identity
 */
function excuse({ world, view, player, frame, catalog }, identity) {
  const { tick } = frame.figures;
  if (world.rowOf(identity) < 0) {
    const isGone = !world.isSampled || view?.despawned.some(({ number }) => number === identity);
    if (isGone) return `It does not exist on tick ${grouped(tick)}.`;
    return `On tick ${grouped(tick)} it does not exist, or is left out. --identities all keeps every identity.`;
  }
  if (player === null || !view) return "Pick a player who is present, to read why it does or does not see this.";
  const flags = `--player ${catalog.players.id(player)} --from ${tick} --to ${tick} --explain all`;
  return `This tick's sentence was left out. To get it, run purview view again with ${flags}`;
}

/**
 * @param {Viewer} viewer
 * @param {Shot} shot
 * @param {number} row
 * @returns {[string, ...(Node | string)[]][]}
 */
function factsOf(viewer, shot, row) {
  const { catalog, world } = shot;
  const { owner, ruleSet, layer, space, anchor, component, rangeScale } = shot.kind(row);
  /** @type {[string, ...(Node | string)[]][]} */
  const facts = [
    ["Position", world.position(row).map(exactly).join(", ")],
    ["Rule set", ruleSet ? ruleSet.name : "none", rangeScale === 1 ? "" : `, range × ${briefly(rangeScale)}`],
    ["Layer", `${layer}${component ? " · a component" : ""}${owner !== null && anchor ? " · an anchor" : ""}`],
  ];
  if (ruleSet) facts.splice(2, 0, ["Rules", ruleSet.rules.join(", or ") || "none, so it never passes"]);
  const copy = describeCopy(shot.view, world.numbers[row]);
  if (copy) facts.push(["Its copy", copy]);
  if (catalog.spaces.ids.length > 1) facts.push(["Space", catalog.spaces.label(space)]);
  if (owner !== null) {
    const label = `Player ${catalog.players.label(owner)}`;
    const leftOut = element("span", "quiet", ` left out; use --player ${catalog.players.id(owner)}`);
    if (shot.frame.views.has(owner)) facts.push(["Owner", chip(label, () => viewer.pick(owner))]);
    else facts.push(["Owner", label, leftOut]);
  }
  const parent = world.parent(row);
  if (parent !== null) facts.push(["Parent", ...identityChips(viewer, [parent])]);
  const others = shot.stackAt(row).filter((number) => number !== world.numbers[row]);
  if (others.length > 0) facts.push(["Also here", ...identityChips(viewer, others)]);
  return facts;
}

export class Panel {
  /** @type {Shot | null} */
  #shot = null;
  /** @type {number | null} */
  #identity = null;
  /** @type {number[]} */
  #matches = [];
  /** While a chip is pressed the panel holds still, since a click on a chip that has been replaced is lost. */
  #isPressed = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const { tierCount } = viewer.catalog;
    this.tierCounts = Array.from({ length: tierCount > 1 ? tierCount : 0 }, (_, tier) => {
      const count = element("b", "");
      byId("tiers").append(element("li", "", swatch(seenMark(tier, tierCount)), `Tier ${tier}`, count));
      return count;
    });
    document.addEventListener("pointerdown", ({ target }) => {
      this.#isPressed = target instanceof Element && target.matches(".chip");
    });
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, () => {
        if (this.#isPressed) viewer.redraw();
        this.#isPressed = false;
      });
    }
  }

  /**
   * @param {Shot} shot
   * @param {number | null} identity
   * @param {Sentence | null} sentence
   */
  show(shot, identity, sentence) {
    if (this.#isPressed) return;
    if (shot !== this.#shot) this.#showPlayer(shot);
    if (shot !== this.#shot || this.viewer.matches !== this.#matches) this.#showMatches(shot);
    if (shot !== this.#shot || identity !== this.#identity) this.#showIdentity(shot, identity, sentence);
    this.#shot = shot;
    this.#identity = identity;
  }

  /** @param {Shot} shot */
  #showMatches(shot) {
    this.#matches = this.viewer.matches;
    byId("found").hidden = this.#matches.length === 0;
    const living = this.#matches.filter((identity) => shot.world.rowOf(identity) >= 0).length;
    setText("matches-count", `${counted(this.#matches.length, "match", "matches")}, ${grouped(living)} on this tick`);
    refill("matches", identityChips(this.viewer, shot.livingFirst(this.#matches)));
  }

  /** @param {Shot} shot */
  #showPlayer(shot) {
    const { player, view, catalog } = shot;
    setText("player-name", player === null ? "No player" : `Player ${catalog.players.label(player)}`);
    byId("player-news").hidden = !view;
    if (!view) {
      setText("player-facts", this.#absence(player));
      return;
    }
    setText("player-facts", describeVantage(shot, view));
    byId("player-traffic").hidden = !view.traffic;
    setText("traffic-facts", view.traffic ? describeTraffic(view.traffic) : "");
    refill("stale", identityChips(this.viewer, staleIdentities(view)));
    for (const [tier, count] of this.tierCounts.entries()) {
      count.textContent = grouped(view.tiers.reduce((sum, each) => sum + Number(each === tier), 0));
    }
    const left = [...view.outOfSight, ...view.despawned.map(({ number }) => number)];
    for (const [id, identities] of Object.entries({ entered: view.entered, left })) {
      setText(`${id}-count`, grouped(identities.length));
      refill(id, identityChips(this.viewer, identities));
    }
  }

  /** @param {number | null} player */
  #absence(player) {
    const { stays, timeline } = this.viewer.recording;
    const stay = player === null ? undefined : stays.get(player);
    if (!stay) return stays.size > 0 ? "Pick one to see what it sees." : "This page has no players.";
    const [first, last] = [stay.first, stay.last].map((frame) => grouped(timeline[frame].tick));
    return `Not in the page on this tick. It is first here on tick ${first}, and last on tick ${last}.`;
  }

  /**
   * @param {Shot} shot
   * @param {number | null} identity
   * @param {Sentence | null} sentence
   */
  #showIdentity(shot, identity, sentence) {
    const row = identity === null ? -1 : shot.world.rowOf(identity);
    const hint = "Click an identity on the map to read why the player does or does not see it.";
    setText("identity-name", identity === null ? "No identity" : `Identity ${shot.catalog.identities.label(identity)}`);
    setText("identity-sight", identity === null ? "" : describeSight(shot, identity));
    const isFresh = sentence?.tick === shot.frame.figures.tick;
    const earlier = sentence && row >= 0 && shot.view ? `On tick ${grouped(sentence.tick)}: ${sentence.text}` : "";
    setText("sentence", isFresh ? sentence.text : earlier);
    setText("no-sentence", isFresh ? "" : identity === null ? hint : excuse(shot, identity));
    const facts = row < 0 ? [] : factsOf(this.viewer, shot, row);
    refill(
      "identity-facts",
      facts.flatMap(([name, ...value]) => [element("dt", "", name), element("dd", "", ...value)]),
    );
  }
}
