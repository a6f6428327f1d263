import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { resultsOf } from '../../harness/database.ts';
import { runHunch } from '../../harness/process.ts';
import { isPrivate, labels, openServer, rulesBroken } from '../../harness/server.ts';

const bin = fileURLToPath(new URL('trial-game.ts', import.meta.url));
const env = { NODE_OPTIONS: `--import=${import.meta.resolve('tsx')}` };

let server;
beforeAll(async () => void (server = await openServer({}, env, bin)));
afterAll(async () => {
  await server.close();
  expect(rulesBroken(server.discord)).toEqual([]);
});

async function winIn(player, tries, options = {}) {
  let card = await player.command('weekday', options);
  for (let miss = 1; miss < tries; miss++) card = await player.click(card, 'Mon');
  return player.click(card, 'Sun');
}

const logged = (text) => server.bot.printed(new RegExp(`^.*${text}.*$`, 'm')).then(([line]) => JSON.parse(line));

describe.concurrent('a game that is only added to the two lists', () => {
  test('is in /help and on the console', async () => {
    expect((await server.table().player.command('help')).content).toContain('📆 **/weekday**\n-# Find my day.');
    const run = runHunch(['play', 'weekday'], { bin, env, input: 'day:Sun\n' });
    expect([await run.exited, run.output()]).toEqual([0, expect.stringContaining('That is the day.')]);
  });

  test('has its buttons in rows of five, above Rules and Stop', async () => {
    const { buttons } = await server.table().player.command('weekday');
    expect(buttons.map(({ row }) => row)).toEqual([0, 0, 0, 0, 0, 1, 1, 2, 2]);
  });

  test.each([{ hard: true, tag: '007' }, { hard: false, tag: 'a:b&c=é' }, { hard: false }])(
    'is played again with %j',
    async (options) => {
      const { player } = server.table();
      const again = await player.click(await winIn(player, 1, options), 'Play again');
      expect(again.content).toContain(JSON.stringify(options));
    },
  );

  test('has a Review, a best, and a board on which lower is better', async () => {
    const { player: quick, join } = server.newGuild();
    const [slow, once] = [join(), join()];
    expect((await once.click(await winIn(once, 1), 'Review')).content).toMatch(/^### 📆 Weekday .*\nA perfect game\.$/);
    for (let game = 0; game < 5; game++) {
      await winIn(slow, 3);
      await winIn(quick, 2);
    }
    expect((await slow.command('stats')).content).toMatch(/Weekday 5[^]*Bests:\*\* Weekday in 3/);
    const { content } = await once.command('leaderboard', { game: 'weekday' });
    const ranking = [...content.matchAll(/(\w+)\u2069 · \*\*([\d.]+)/g)].map(([, name, score]) => [
      name,
      Number(score),
    ]);
    expect(ranking).toEqual([
      [quick.user.name, 2],
      [slow.user.name, 3],
      [once.user.name, 5.8],
    ]);
    expect(content).toMatch(/your rank is \*\*#3[^]*lower is better.*count as 7/);
  });

  test('keeps to where its command runs, also by button', async () => {
    const { discord } = server;
    const { player } = server.table();
    const { buttons } = await winIn(player, 1);
    const inDm = server.table(discord.dm(player.user)).player;
    expect(() => inDm.command('weekday')).toThrow('cannot be used here');
    const card = await inDm.command('help');
    expect((await inDm.click({ ...card, buttons }, 'Play again')).content).toContain('Weekday is for servers.');
    const page = [{ label: 'Next', customId: `board:guess:week:2:${player.user.id}` }];
    expect((await inDm.click({ ...card, buttons: page }, 'Next')).content).toContain('ask for it there');
  });
});

describe.concurrent('a mistake in that game', () => {
  test.each(['typed', 'by /answer'])('at a move %s ends it in plain words, without blame', async (way) => {
    const { player } = server.table();
    await player.command('weekday');
    if (way === 'typed') player.type('13');
    const end = await (way === 'typed' ? player.next('Game stopped') : player.command('answer', { value: '13' }));
    expect(end.content).toMatch(/something went wrong on my side[^]*It was Sunday/);
    expect([isPrivate(end), labels(end)]).toEqual([false, ['Play again']]);
    expect(resultsOf(server, player)).toEqual([{ outcome: 'interrupted', score: 0 }]);
    expect(await logged('an unlucky number')).toMatchObject({
      msg: 'A game threw',
      frames: expect.stringContaining('trial-game.ts'),
    });
  });

  test("in a report is logged with its stack, and not as the database's", async () => {
    const { player } = server.table();
    const reply = await player.click(await winIn(player, 2), 'Review');
    expect(reply.content).toContain('Something went wrong on my side');
    expect((await logged("reading 'part'")).frames).toContain('trial-game.ts');
    expect(server.bot.output()).not.toContain('could not use the database');
  });
});
