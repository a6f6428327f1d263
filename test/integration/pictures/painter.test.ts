// How the painter deals with its thread: its priority, its queue, and a thread that fails, hangs or dies.
import { execFile } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { constants, getPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execPath } from 'node:process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createPainter } from '../../../src/view/pictures/painter.ts';
import { manualClock } from '../../unit/rest/support.ts';
import { FIGURES } from './figures.ts';

const LOWER = constants.priority.PRIORITY_BELOW_NORMAL;
const [DAILY, PODIUM] = [FIGURES['daily-first-try'], FIGURES['podium-alone']];
const FAULT = ['internal', 'Could not draw a picture'];

/** A painter on a clock that the test moves, with the threads that it starts and the faults that it logs. */
function setUp() {
  const [threads, faults, held] = [[], [], []];
  let isHolding = false;
  function watch({ worker }) {
    const post = worker.postMessage.bind(worker);
    worker.postMessage = (figure) => (isHolding ? held.push(() => post(figure)) : post(figure));
    threads.push(worker);
  }
  subscribe('worker_threads', watch);
  onTestFinished(async () => {
    unsubscribe('worker_threads', watch);
    await Promise.all(threads.map((thread) => thread.terminate()));
  });

  const clock = manualClock();
  const monitor = { fault: (source, what, error) => faults.push([source, what, error.message]) };
  const { paint } = createPainter({ monitor, clock: { ...clock, every: clock.after } });

  /** Asks for a picture, and resolves once the painter believes that the thread is drawing it. */
  async function paintHeld(figure) {
    const before = held.length;
    isHolding = true;
    const picture = paint(figure, 'ada');
    await expect.poll(() => held.length).toBe(before + 1);
    isHolding = false;
    return { picture, release: held.at(-1) };
  }
  return { paint, paintHeld, clock, threads, faults };
}

/** Makes new threads run `code` in place of the canvas library's binary. */
function replaceLibrary(code) {
  const folder = mkdtempSync(join(tmpdir(), 'hunch-canvas-'));
  writeFileSync(join(folder, 'canvas.cjs'), code);
  vi.stubEnv('NAPI_RS_NATIVE_LIBRARY_PATH', join(folder, 'canvas.cjs'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
}

test.runIf(process.platform === 'linux' && getPriority() < LOWER)(
  "pictures are drawn at a lower priority, and the bot's other threads keep theirs",
  async () => {
    const tasks = () => readdirSync('/proc/self/task').map(Number);
    // An earlier test's picture thread may still be running in this process.
    const isLowered = (task) => getPriority(task) === LOWER;
    const others = tasks().filter((task) => !isLowered(task));
    const before = tasks();
    await setUp().paint(DAILY, 'ada');

    const lowered = tasks().filter(isLowered);
    expect(lowered.filter((task) => !before.includes(task))).not.toEqual([]);
    expect(lowered.filter((task) => others.includes(task))).toEqual([]);
  },
);

test('a figure that cannot be drawn is logged, and the same thread draws the next', async () => {
  const { paint, threads, faults } = setUp();
  expect(await paint({ ...DAILY, accent: 'plaid' }, 'ada')).toBeUndefined();
  expect(await paint(DAILY, 'ada')).toBeInstanceOf(Buffer);
  expect(faults).toEqual([[...FAULT, expect.stringContaining('undefined')]]);
  expect(threads).toHaveLength(1);
});

test('a missing library costs one thread and one log line, and is tried again after a minute', async () => {
  const { paint, clock, threads, faults } = setUp();
  replaceLibrary("throw new Error('The canvas binary is broken.');");
  const pictures = await Promise.all(['ada', 'ada', 'bob'].map((member) => paint(DAILY, member)));
  await clock.advance(59_000);
  expect([...pictures, await paint(DAILY, 'eve')]).toEqual([undefined, undefined, undefined, undefined]);
  expect([threads.length, faults]).toEqual([1, [[...FAULT, expect.any(String)]]]);

  vi.unstubAllEnvs();
  await clock.advance(1000);
  expect(await paint(DAILY, 'ada')).toBeInstanceOf(Buffer);
});

test("a slow first picture is given up after 8 seconds, and does not become the next member's", async () => {
  const { paint, paintHeld, clock, threads, faults } = setUp();
  const slow = await paintHeld(DAILY);
  await clock.advance(8000);
  expect(await slow.picture).toBeUndefined();

  const next = paint(PODIUM, 'bob');
  await clock.advance(1000);
  slow.release();
  expect((await next).equals(await paint(PODIUM, 'bob'))).toBe(true);
  expect([threads.length, faults]).toEqual([1, []]);
});

test('a thread that hangs is ended, and a new one draws the picture that was waiting', async () => {
  const { paint, paintHeld, clock, threads, faults } = setUp();
  const expected = await paint(PODIUM, 'bob');
  const stuck = await paintHeld(DAILY);
  await clock.advance(4000);
  const next = paint(PODIUM, 'bob');
  await clock.advance(4000);

  expect(await stuck.picture).toBeUndefined();
  expect((await next).equals(expected)).toBe(true);
  expect(faults).toEqual([[...FAULT, expect.stringContaining('did not answer')]]);
  await expect.poll(() => threads[0].threadId).toBe(-1);
});

test('a thread that hangs while it loads is replaced too', async () => {
  const { paint, clock, threads, faults } = setUp();
  replaceLibrary('Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);');
  const stuck = paint(DAILY, 'ada');
  await expect.poll(() => threads.length).toBe(1);
  vi.unstubAllEnvs();
  await clock.advance(90_000);

  expect(await stuck).toBeUndefined();
  expect(await paint(DAILY, 'ada')).toBeInstanceOf(Buffer);
  expect(faults).toEqual([[...FAULT, expect.stringContaining('did not answer')]]);
});

test('a thread that dies costs only the picture that it was drawing', async () => {
  const { paint, paintHeld, threads, faults } = setUp();
  const expected = await paint(PODIUM, 'bob');
  const lost = await paintHeld(DAILY);
  const next = paint(PODIUM, 'bob');
  await threads[0].terminate();
  expect(await lost.picture).toBeUndefined();
  expect((await next).equals(expected)).toBe(true);

  await threads[1].terminate();
  expect((await paint(PODIUM, 'bob')).equals(expected)).toBe(true);
  expect(faults).toEqual([[...FAULT, expect.stringContaining('exited')]]);
});

test("a member's eleventh waiting picture is refused, and another member's is drawn", async () => {
  const { paint } = setUp();
  const members = [...Array(11).fill('ada'), 'bob'];
  const pictures = await Promise.all(members.map((member) => paint(DAILY, member)));
  expect(pictures.map((picture) => picture !== undefined)).toEqual([...Array(10).fill(true), false, true]);
});

test('the thread does not keep the process alive', async () => {
  const moduleAt = (path) => JSON.stringify(new URL(`../../../src/${path}`, import.meta.url).href);
  // The deadline is moved far off, so that a busy machine still gets its picture, and one left running would be noticed.
  const script = `
    Promise.all([import(${moduleAt('view/pictures/painter.ts')}), import(${moduleAt('platform/clock.ts')})])
      .then(([{ createPainter }, { systemClock }]) => {
        const clock = { ...systemClock, after: (ms, callback) => systemClock.after(100 * ms, callback) };
        return createPainter({ monitor: { fault: console.log }, clock }).paint(${JSON.stringify(DAILY)}, 'ada');
      })
      .then((png) => console.log(png.toString('latin1', 1, 4)));`;
  const running = promisify(execFile)(execPath, ['--import', 'tsx', '--eval', script]);
  onTestFinished(() => void running.child.kill());
  expect((await running).stdout).toBe('PNG\n');
});
