// The daily's recap. The bot goes by Discord's clock, so a jump of that clock turns the bot's day.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { dayOf, endOfDay, HOUR_MS, sundayOf, weekOf } from '../../../src/platform/calendar.ts';
import { solveDaily } from '../../harness/daily.ts';
import { query } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { sentence } from '../../harness/sentence.ts';
import { closeChecked, eventually, isPrivate, labels, nameOf } from '../../harness/server.ts';
import { openServer } from '../../harness/virtual/server.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

async function community() {
  // Early on a Monday, so that no recap here has a week's champion.
  jumpTo(endOfDay(sundayOf(weekOf(dayOf(Date.now())))) + 2 * HOUR_MS);
  // With no nonce to fall back on, a second post would show.
  const server = await openServer({ nonceWindowMs: 1 });
  onTestFinished(() => closeChecked(server));
  const ask = (sql) => query(server, sql);
  const [games, lobby] = [server.table(), server.table()];
  const owner = games.join('ManageGuild');
  await owner.command('setup daily', { channel: lobby.channel });

  /** The bot learns the time from the ids that it receives. */
  const tick = () => owner.command('help');
  return {
    server,
    games,
    lobby,
    owner,
    ask,
    tick,
    recaps: () => lobby.player.sees().filter(({ content }) => content.includes('recap of')),
    async play(tries, player = games.join()) {
      await solveDaily(player, ask, tries);
      return player;
    },
    toRecap(plusMs = 5000) {
      jumpTo(endOfDay(dayOf(Date.now())) + HOUR_MS + plusMs);
    },
  };
}

/** Long enough for a recap that is due to have come. */
const A_WHILE_MS = 700;

describe('the recap', () => {
  test('is in the language of whoever chose its channel, unless the server has one', async () => {
    const { server, lobby, owner, play, tick, toRecap } = await community();
    server.discord.setLocale(owner.user, 'de');
    await owner.command('setup daily', { channel: lobby.channel });
    for (const code of ['de', 'ru']) {
      await play(2);
      toRecap(-1000);
      await tick();
      await lobby.player.next(sentence(code, 'recap.title', { players: 1 }));
      await owner.command('setup language', { language: 'ru' });
    }
  });

  test('comes by itself an hour after midnight, with those who solved it in this server, best first', async () => {
    const { server, games, lobby, owner, ask, play, tick, toRecap } = await community();
    const [fourth, third, first, alsoFirst] = [await play(2), await play(5), await play(3), await play(3)];
    // A first guess that hits has a skill that differs with the number, so the skills are set here.
    ask('update server_dailies set skill = case when tries = 2 then 981250 else 990000 end');
    const [removed, deleted, tried, looked] = [await play(1), await play(1), games.join(), games.join()];
    await owner.command('moderate remove', { player: removed.user });
    await deleted.click(await deleted.command('privacy delete'), 'Delete');
    await tried.answer(await tried.command('daily'), 0);
    await looked.command('daily');
    await play(1, server.newGuild().player);
    const date = new Date(Date.now()).toISOString().slice(0, 10);

    toRecap(-1000);
    await tick();
    const recap = await lobby.player.next('recap of');
    expect(server.discord.textAsSeen(recap, lobby.player.user).split('\n')).toEqual([
      `### 📅 Hunch daily ${date} · recap of 4 players`,
      `**#1** 👑 ${nameOf(first)} · skill 99 · 3 tries`,
      `**#1** 👑 ${nameOf(alsoFirst)} · skill 99 · 3 tries`,
      `**#3** ${nameOf(third)} · skill 99 · 5 tries`,
      `**#4** ${nameOf(fourth)} · skill 98.12 · 2 tries`,
      "🔥 This server's streak: 1 day",
    ]);
    expect([recap.pings, labels(recap)]).toEqual([[], ['Play']]);
    const game = await lobby.player.click(recap, 'Play');
    expect([isPrivate(game), game.content]).toEqual([true, expect.stringContaining('I may lie once')]);
  });

  test('lists ten, keeps a streak that a game after midnight does not change, and skips an empty day', async () => {
    const { server, lobby, play, tick, toRecap, recaps } = await community();
    const { discord } = server;
    const early = await play(2);
    toRecap();
    await tick();
    expect((await lobby.player.next('recap of')).content).toContain('streak: 1 day');

    await play(1, early);
    for (let count = 0; count < 11; count++) await play(3);
    // The recap waits for its permission, and meanwhile the next day's game is played.
    discord.setOverwrite(lobby.channel, discord.botId, { deny: ['SendMessages'] });
    toRecap();
    await play(9, early);
    discord.setOverwrite(lobby.channel, discord.botId, { deny: [] });
    jumpTo(Date.now() + 60_000);
    await tick();
    const { content } = await lobby.player.next('recap of 12 players');
    expect(content).toMatch(
      new RegExp(`👑 ${nameOf(early)} · skill \\S+ · 1 try\\n(.*3 tries\\n){9}… and 2 more.\\n.*streak: 2 days`),
    );
    expect(discord.requests.filter(({ status }) => status === 403)).toEqual([]);

    toRecap();
    await tick();
    await lobby.player.next('streak: 3 days');
    toRecap();
    await play(1, early);
    await sleep(A_WHILE_MS);
    expect(recaps()).toHaveLength(3);
    toRecap();
    await tick();
    await lobby.player.next(/1 try\n.*streak: 1 day/);
  });

  test("keeps the server's streak in step with who is on the boards", async () => {
    const { games, lobby, owner, play, tick, toRecap } = await community();
    const [cheat, honest] = [games.join(), games.join()];
    const moderate = (what) => owner.command(`moderate ${what}`, { player: cheat.user });
    async function recap() {
      toRecap();
      await tick();
      return (await lobby.player.next('recap of')).content;
    }
    await play(1, honest);
    await recap();

    await moderate('remove');
    await play(1, cheat);
    await moderate('restore');
    expect(await recap()).toMatch(/👑[^]*streak: 2 days/);

    await play(1, cheat);
    await moderate('remove');
    toRecap();
    await play(1, honest);
    expect(await recap()).toMatch(/streak: 1 day/);
  });

  test('is not posted while it is off, or again when it is switched back on', async () => {
    const { lobby, owner, play, tick, toRecap, recaps } = await community();
    await play(1);
    toRecap();
    await tick();
    await lobby.player.next('recap of');
    await owner.command('setup daily', { off: true });
    await owner.command('setup daily', { channel: lobby.channel });
    jumpTo(Date.now() + 60_000);
    await play(1);
    await owner.command('setup daily', { off: true });
    toRecap();
    await tick();
    await sleep(A_WHILE_MS);
    expect(recaps()).toHaveLength(1);
  });

  test.for([
    { when: 'before it got out', fault: BAD_GATEWAY },
    { when: 'before Discord confirmed it', fault: { kind: 'hang', afterApplying: true } },
  ])('comes once if the bot is killed $when', async ({ fault }) => {
    const { server, lobby, ask, play, tick, toRecap, recaps } = await community();
    await play(1);
    const lift = strike(server, lobby.channel, 'sendMessage', fault);
    toRecap();
    await tick();
    const release = server.discord.holdEvents();
    await eventually(() => expect(lift.hits).toBeGreaterThan(0));
    await server.restart('SIGKILL', () => {
      lift();
      release();
    });
    await tick();
    await eventually(() => expect([recaps().length, ask('select id from deliveries')]).toEqual([1, []]));
    await server.restart();
    await tick();
    await sleep(A_WHILE_MS);
    expect(recaps()).toHaveLength(1);
  });

  test.for([false, true])('loses a name that is deleted while it is unsent, with a restart: %s', async (restarts) => {
    const { server, lobby, play, tick, toRecap } = await community();
    const [leaves, stays] = [await play(1), await play(3)];
    const lift = strike(server, lobby.channel, 'sendMessage', BAD_GATEWAY);
    toRecap();
    await tick();
    await eventually(() => expect(lift.hits).toBeGreaterThan(0));
    await leaves.click(await leaves.command('privacy delete'), 'Delete');
    await (restarts ? server.restart('SIGKILL', lift) : lift());
    expect((await lobby.player.next('recap of')).content).toMatch(
      new RegExp(`someone · .* 1 try\\n..#2.. ${nameOf(stays)} ·`),
    );
  });

  test('waits for the history, without which a crash could double it', async () => {
    const { server, lobby, play, tick, toRecap, recaps } = await community();
    const { discord } = server;
    await play(1);
    discord.setOverwrite(lobby.channel, discord.botId, { deny: ['ReadMessageHistory'] });
    toRecap();
    await tick();
    await sleep(A_WHILE_MS);
    expect(recaps()).toEqual([]);
    discord.setOverwrite(lobby.channel, discord.botId, { deny: [] });
    jumpTo(Date.now() + 60_000);
    await tick();
    await lobby.player.next('recap of');
  });

  test('comes late if the bot was down at its time', async () => {
    const { server, lobby, play, tick, toRecap } = await community();
    await play(1);
    await server.restart('SIGKILL', () => toRecap(9 * 3_600_000));
    await tick();
    await lobby.player.next('recap of 1 player');
  });
});
