// The real bot in the playground, through a skipped week and a restart. The page's socket is enough for that.
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { dayOf, sundayOf, timeOn, weekOf } from '../../../src/platform/calendar.ts';
import { runHunch, tempFolder } from '../../harness/process.ts';
import { eventually } from '../../harness/server.ts';

const HOUR = 3_600_000;

async function openAsMo(cwd) {
  const hunch = runHunch(['playground'], { cwd, env: { PLAYGROUND_PORT: '0' } });
  onTestFinished(async () => void (await hunch.stop()));
  const [address] = await hunch.printed(/http:\/\/127\.0\.0\.1:\d+/);
  const socket = new WebSocket(address).on('error', () => socket.terminate());
  const waiting = [];
  let view;
  socket.on('message', (data) => {
    const update = JSON.parse(String(data));
    if (update.kind === 'view') view = update.view;
    if (update.kind === 'answer') waiting[update.serial](update.answer);
  });
  await once(socket, 'open');
  const ask = (action) =>
    new Promise((resolve) => socket.send(JSON.stringify({ serial: waiting.push(resolve) - 1, action })));
  await ask({ kind: 'look', playerId: '', channelId: '' });
  await ask({ kind: 'look', playerId: view.players.find(({ name }) => name === 'Mo').id, channelId: '' });
  await eventually(() => expect(view.commands).not.toEqual([]));

  const textOf = ({ components }) => JSON.stringify(components);
  return {
    hunch,
    ask,
    now: () => view.now,
    roles: () => view.players.find(({ name }) => name === 'Mo').roles,
    saying: (text) => view.messages.filter((message) => textOf(message).includes(text)),
    /** Runs a command, and returns the text of its answer. */
    async run(line) {
      const { messageId, problem } = (await ask({ kind: 'send', line })) as Record<string, string>;
      expect(problem).toBeUndefined();
      return eventually(() => textOf(view.messages.find(({ id, loading }) => id === messageId && !loading)));
    },
  };
}

/** What a week brings depends on the weekday, so the playground's saved clock is set to a Monday that is still to come. */
function startOnMondayNoon(folder) {
  const aheadMs = timeOn(sundayOf(weekOf(dayOf(Date.now()))) + 1, 12 * 60) - Date.now();
  mkdirSync(join(folder, 'data'));
  writeFileSync(join(folder, 'data/playground.db'), '');
  writeFileSync(join(folder, 'data/playground.db.clock.json'), JSON.stringify({ aheadMs }));
}

/** Guesses the middle of what the card says is left, until it is no longer a question. */
async function solveDaily({ run }) {
  for (let card = await run('/daily'), left; (left = / left: ([\d–, ]+)/.exec(card.replaceAll('*', '')));) {
    const numbers = left[1].split(', ').flatMap((range) => {
      const [from, to = from] = range.split('–').map(Number);
      return Array.from({ length: to - from + 1 }, (_, index) => from + index);
    });
    card = await run(`/answer ${numbers[numbers.length >> 1]}`);
  }
}

test('the bot runs through a skipped week without a warning, and a restart keeps the time', async () => {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  startOnMondayNoon(folder);
  const mo = await openAsMo(folder);
  await mo.run('/setup daily channel:#general');
  await mo.run('/setup champion role:@Champion');
  await mo.run('/event schedule day:friday time:20h duration:1m');
  await solveDaily(mo);
  await mo.run('/event start duration:3d hint_every:12h');
  const [opening] = await eventually(() => expect(mo.saying('Guess the number')).toHaveLength(1)).then(() =>
    mo.saying('Guess the number'),
  );

  const week = mo.ask({ kind: 'skip', by: 'week' });
  for (const action of [
    { kind: 'send', line: '5' },
    { kind: 'skip', by: 'day' },
  ]) {
    expect(await mo.ask(action)).toEqual({ problem: 'Wait until the clock has moved on.' });
  }
  expect(await week).toEqual({});
  const hoursIn = (time) => Math.round((time - opening.sentAt) / HOUR);
  expect(mo.saying('Hint:').map(({ sentAt }) => hoursIn(sentAt))).toEqual([12, 24, 36, 48, 60]);
  expect(mo.saying('The event is over').map(({ sentAt }) => hoursIn(sentAt))).toEqual([72, 104]);
  expect(mo.saying('recap of').map(({ components }) => JSON.stringify(components))).toEqual([
    expect.stringContaining('/attachments/'),
    expect.stringMatching(/champion.*\/attachments\//),
  ]);
  expect(mo.roles()).toContain('Champion');
  expect(hoursIn(mo.now())).toBe(168);

  await mo.hunch.stop('SIGKILL');
  const again = await openAsMo(folder);
  expect(hoursIn(again.now())).toBe(168);
  expect(mo.hunch.output() + again.hunch.output()).not.toMatch(/WARN|ERROR/);
});
