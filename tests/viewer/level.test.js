// Reads occluders and blocked rays with the page's own decoder, and holds them to the trace and to `purview replay`.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { Shot } from "../../viewer/page/shot.js";
import { makePage, purview, readPage, traceOf } from "./support.js";

const tick = { op: "tick" };

/**
 * A square of `side` x `side` cells in the plane x = 0, from -1 to `side - 1`.
 * @param {number} side
 */
function wall(side, mesh = 1) {
  const row = side + 1;
  const vertices = Array.from({ length: row * row }, (_, at) => [0, (at % row) - 1, Math.floor(at / row) - 1]);
  const firsts = Array.from({ length: side * side }, (_, cell) => cell + Math.floor(cell / side));
  const triangles = firsts.flatMap((at) => [
    [at, at + 1, at + row],
    [at + 1, at + row + 1, at + row],
  ]);
  return { op: "mesh", mesh, vertices, triangles };
}

/** @type {(occluder: number, more?: object) => object} */
const place = (occluder, more = {}) => ({ op: "set_occluder", occluder, mesh: 1, ...more });

/** @type {(calls: object[], ...flags: string[]) => string} */
const pageOf = (calls, ...flags) => makePage(["-", ...flags], traceOf(calls));

/** How far an occluder goes along z and y, from its origin. @param {import("../../viewer/page/level.js").Occluder} occluder */
const reachOf = ({ mesh, rotation }) => Math.max(...mesh.outline(rotation, 2, 1));

test("a sliding wall and the rays that it blocks are right on every tick, across reels", async () => {
  const ids = [7, 8, 9];
  const steps = Array.from({ length: 270 }, (_, step) => [
    place(5, { position: [4, 0, (step % 20) / 2 - 5] }),
    ...ids.map((id) => ({ op: "move", id, position: [9 + step / 7, 0, id - 8.1] })),
    tick,
    ...ids.map((id) => ({ op: "explain", player: 1, id })),
  ]);
  const calls = [
    {
      op: "rule_set",
      name: "a",
      rules: [{ type: "sight", distance: 99, eyes: [[0, 1.6, 0]], targets: [[0.3, 1, 0]] }],
    },
    { op: "default_rule_set", name: "a" },
    { op: "add_player", player: 1 },
    { op: "spawn", id: 1, owner: 1 },
    ...ids.map((id) => ({ op: "spawn", id })),
    wall(4),
    place(6, { position: [-4, 0, 0] }),
    ...steps.flat(),
  ];
  const lines = purview(["replay", "-"], traceOf(calls)).trim().split("\n");
  const answers = lines.map((line) => JSON.parse(line)).filter((line) => line.explain);
  assert.ok(answers.some(({ blocked }) => blocked) && answers.some(({ blocked }) => !blocked));
  const recording = await readPage(pageOf(calls));
  for (const [nth, { explain, blocked }] of answers.entries()) {
    const frame = await recording.frame(Math.floor(nth / ids.length));
    const placed = frame.occludersIn(0).map(({ id, position }) => [id, ...position]);
    assert.deepEqual(placed, [
      ["5", 4, 0, (frame.index % 20) / 2 - 5],
      ["6", -4, 0, 0],
    ]);
    const [identity] = recording.catalog.identities.matches(String(explain));
    const ray = await recording.blockedRay(frame, 0, identity);
    const { position } = new Shot(recording.catalog, frame, 0).spotOf(identity) ?? assert.fail();
    assert.deepEqual(
      ray && [
        ray.occluder,
        ...[...ray.from, ...position.map((part, axis) => part + ray.offset[axis])].map(Math.fround),
      ],
      blocked ? ["5", ...[...blocked.from, ...blocked.to].map(Math.fround)] : null,
    );
  }
});

test("a mesh is stored once, however many spaces and ticks have it", async () => {
  const everywhere = Array.from({ length: 2000 }, (_, space) => place(space, { space }));
  const small = pageOf([wall(72), place(0), tick]);
  const large = pageOf([wall(72), ...everywhere, ...Array(200).fill(tick)]);
  assert.ok(statSync(large).size - statSync(small).size < 30_000);
  const recording = await readPage(large);
  assert.equal(recording.meshes.length, 1);
  const [occluder] = (await recording.frame(199)).occludersIn(recording.catalog.spaces.matches("1999")[0]);
  assert.equal(occluder.id, "1999");
  assert.equal(occluder.mesh.outline(occluder.rotation, 2, 1).length / 4, 4 * 72, "only its rim is drawn");
});

test("a mesh id that is used again stands for the new triangles", async () => {
  const swap = [{ op: "remove_occluder", occluder: 1 }, { op: "remove_mesh", mesh: 1 }, wall(6), place(1)];
  const recording = await readPage(pageOf([wall(3), place(1), tick, ...swap, tick]));
  assert.deepEqual((await recording.frame(0)).occludersIn(0).map(reachOf), [2]);
  assert.deepEqual((await recording.frame(1)).occludersIn(0).map(reachOf), [5]);
});

test("a load replaces the occluders and their meshes", async () => {
  // Occluder 1 places mesh 1, a triangle that goes 9 along y and z.
  const data =
    "UFVSVklFVwABAAAAAAAAAJMAAAAAAAAAAAZ0aWNrcwAAAgNpZAEACQAjBW1lc2gBCXZlcnRpY2VzAwAAAAAAAAAAAAAAAAAAAAAA" +
    "ABBBAAAAAAAAAAAAAAAAAAAQQQp0cmlhbmdsZXMBAAECACQJb2NjbHVkZXIBBW1lc2gBAAMACAhvYmplY3RzAAd3YWtpbmcAAAUA" +
    "CAhvYmplY3RzAAd3YWtpbmcAAAcAA6ANGQ==";
  const recording = await readPage(pageOf([wall(3), place(1), place(2), tick, { op: "load", data }, tick]));
  assert.deepEqual((await recording.frame(0)).occludersIn(0).map(reachOf), [2, 2]);
  assert.deepEqual((await recording.frame(1)).occludersIn(0).map(reachOf), [9]);
});

test("a mesh that would fill the page is left out, and the page says so", async () => {
  const recording = await readPage(
    pageOf([wall(160), wall(2, 2), place(1), place(2, { mesh: 2 }), tick], "--size", "1"),
  );
  assert.deepEqual(
    (await recording.frame(0)).occludersIn(0).map(({ id }) => id),
    ["2"],
  );
  assert.match(recording.omissions.join(), /Some occluders are left out/);
});
