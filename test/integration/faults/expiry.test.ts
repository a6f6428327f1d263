// What a deadline decides. A jump of Discord's clock brings a duel or an event to its end.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase, query, resultsOf } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { openEvent } from '../../harness/event.ts';
import { strike } from '../../harness/faults.ts';
import { BETWEEN_PRESSES_MS, closeChecked, eventually, nameOf } from '../../harness/server.ts';
import { openServer, useFaultyServer } from '../../harness/virtual/server.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

const HOUR = 3_600_000;

const server = useFaultyServer();

/** The bot learns the time from the ids that it receives. */
async function pass(ms, on = server) {
  jumpTo(Date.now() + ms);
  await on.table().player.command('help');
}

const duelOf = ({ user }, on = server) =>
  query(on, `select data from sessions where kind = 'duel' and data like ?`, `%${user.id}%`).map(
    ({ data }) => JSON.parse(data).state,
  )[0];

/** Ada is to guess, and Ben has nudged her. */
async function nudged(table = server.newGuild(), on = server) {
  const [ada, ben] = [table.player, table.join()];
  const card = await ben.click(await duelIn({ ada, ben }), 'Nudge');
  await eventually(() => expect(duelOf(ada, on).isNudgeUnconfirmed).toBeUndefined());
  return { ...table, ada, ben, card };
}

async function outcomes({ ada, ben }, on = server) {
  await eventually(() => expect(duelOf(ada, on)).toBeUndefined());
  return [ada, ben].flatMap((one) => resultsOf(on, one).map(({ outcome }) => outcome));
}

async function expectAnotherHour({ ada, card }, on = server) {
  await eventually(() => expect(duelOf(ada, on).endsAt - Date.now()).toBeGreaterThan(0.9 * HOUR));
  expect((await ada.answer(card, 25, 'Guess')).content).toContain('guessed 25\u00a0❔');
}

describe('a duel whose day is over', () => {
  test('is lost by whoever ignored a Nudge, also if they have left the server', async () => {
    const duels = [await nudged(), await nudged()];
    server.discord.leave(duels[1].ada.user, duels[1].guild);
    await pass(25 * HOUR);
    for (const duel of duels) expect(await outcomes(duel)).toEqual(['lost', 'won']);
  });

  test('is won without a Nudge by whoever has hit the number', async () => {
    const { player: ada, join } = server.newGuild();
    const ben = join();
    const card = await duelIn({ ada, ben });
    expect((await ada.answer(card, 30, 'Guess')).content).toContain(`and ${nameOf(ada)} wins.`);
    await pass(25 * HOUR);
    expect(await outcomes({ ada, ben })).toEqual(['won', 'lost']);
    await ada.next('left the last guess unmade');
  });

  const inThread = () => {
    const { guild, channel } = server.newGuild();
    return { guild, ...server.table(server.discord.addThread(channel), guild) };
  };

  test('is lost by nobody who could not write: in a locked thread or channel, or timed out', async () => {
    const { discord } = server;
    const duels = [await nudged(inThread()), await nudged(), await nudged()];
    discord.updateThread(duels[0].channel, { locked: true, archived: true });
    discord.setOverwrite(duels[1].channel, duels[1].guild.id, { deny: ['SendMessages'] });
    discord.timeOut(duels[2].ada.user, duels[2].guild, 48 * HOUR);
    await pass(25 * HOUR);
    for (const duel of duels) expect(await outcomes(duel)).toEqual([]);
    await duels[2].ben.next('could not write here, so nobody wins');
  });
});

describe('a player gets another hour', () => {
  test('when a thread is unlocked just before the end', async () => {
    const { guild, channel } = server.newGuild();
    const duel = await nudged(server.table(server.discord.addThread(channel), guild));
    server.discord.updateThread(duel.channel, { locked: true });
    await pass(23.9 * HOUR);
    server.discord.updateThread(duel.channel, { locked: false });
    await expectAnotherHour(duel);
  });

  test('when the database was away at the end', async () => {
    const duel = await nudged();
    const lock = openDatabase(server).exec('begin immediate');
    await pass(25 * HOUR);
    await server.bot.printed(new RegExp(`${duel.channel.id}.*Could not save a game`)).finally(() => lock.close());
    await expectAnotherHour(duel);
  });

  test('when Discord does not answer at the end', async () => {
    const duel = await nudged();
    server.discord.inject({
      match: ({ path }) => path.endsWith(duel.ada.user.id),
      fault: { kind: 'status', status: 502 },
    });
    await pass(25 * HOUR);
    await expectAnotherHour(duel);
  });

  test('when the end passed while the gateway was away', async () => {
    const duel = await nudged();
    const { discord } = server;
    const repair = discord.breakGateway('refuses');
    discord.closeGateway(4000);
    await discord.waitFor(() => discord.connectedShards().length === 0);
    jumpTo(Date.now() + 25 * HOUR);
    repair();
    await discord.waitFor(() => discord.connectedShards().length > 0);
    await pass(0);
    await expectAnotherHour(duel);
  });
});

test('a Nudge that a crash kept from being sent does not count, and can be sent again', async () => {
  const own = await openServer();
  onTestFinished(() => closeChecked(own));
  const { player: ada, join, channel } = own.newGuild();
  const ben = join();
  const card = await duelIn({ ada, ben });
  await sleep(BETWEEN_PRESSES_MS);
  const hung = strike(own, channel, ['callback', 'sendMessage'], { kind: 'hang' });
  own.discord.click(ben.user, card, 'Nudge');
  await own.discord.waitFor(() => hung.hits > 0);
  await own.restart('SIGKILL', hung);
  const again = await ben.next('Press Nudge again');
  expect(again.content).toMatch(/Ends <t:\d+:R> if nobody moves\./);
  await sleep(BETWEEN_PRESSES_MS);
  expect((await ben.click(again, 'Nudge')).pinged).toEqual([ada.user.id]);
});

describe('with closest, the prize', () => {
  async function guessedBy(...guesses) {
    const { guild } = server.newGuild();
    const event = await openEvent(server, { closest: true }, { guild });
    const players = guesses.map(() => event.join());
    for (const [place, guess] of guesses.entries()) await players[place].command('answer', { value: String(guess) });
    return { ...event, players, leave: ({ user }) => server.discord.leave(user, guild) };
  }

  test('goes to the nearest who is still in the server', async () => {
    const { players, host, leave } = await guessedBy(76, 79, 70, 1);
    players.slice(0, 2).forEach(leave);
    await pass(2 * HOUR);
    expect((await host.next('🏆')).content).toMatch(new RegExp(`<@${players[2].user.id}> wins with 70[^]*has left`));
    expect(players.map((one) => resultsOf(server, one).length)).toEqual([0, 0, 1, 0]);
  });

  test('goes to nobody if all have left', async () => {
    const { players, host, leave } = await guessedBy(76);
    leave(players[0]);
    await pass(2 * HOUR);
    expect((await host.next('The event is over')).content).not.toContain('🏆');
  });
});
