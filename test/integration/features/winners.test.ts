import { describe, expect, onTestFinished, test } from 'vitest';
import { endEventAt, query, savedGame } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { eventually, isPrivate, labels, nameOf } from '../../harness/server.ts';
import { openServer, ownServer, useServer } from '../../harness/virtual/server.ts';

const server = useServer();

async function hosted(options = {}, on = server) {
  const table = on.newGuild();
  const host = table.join('ManageEvents');
  const receipt = await host.command('event start', { cooldown: 0, ...options });
  const opening = await host.next('Guess the number!');
  const number = () => savedGame(on, table.channel.id).state.secret.target;
  const guess = (player, value = number()) => player.command('answer', { value: String(value) });
  async function win(player) {
    await guess(player);
    const closing = await host.next('🏆');
    if (options.repeat) await host.next('guess the new number');
    return closing;
  }
  const pings = () => host.sees().flatMap((message) => message.pings);
  return { ...table, host, receipt, opening, number, guess, win, pings };
}

const deleteData = async (player) => player.click(await player.command('privacy delete'), 'Delete');

describe('winners', () => {
  test('an event pings its winner and its host, and nobody whom the prize names', async () => {
    const { discord } = server;
    const sponsor = discord.addUser('Sponsor');
    const prize = `<a:gold_cup:123456789012345678> from <@${sponsor.id}> @here _x_`;
    const { player, host, join, opening, win, pings } = await hosted({ prize, guesses: 5, number: 7 });
    expect(opening.content).toContain(String.raw`<a:gold_cup:123456789012345678> from <@${sponsor.id}> \@here \_x\_`);
    join().type('8');
    await player.next('8 is not the number');
    expect((await win(player)).content).toContain(`🏆 <@${player.user.id}> wins`);
    expect(pings().sort()).toEqual([player.user.id, host.user.id].sort());
  });

  test('one that nobody wins pings its host, whoever ends it', async () => {
    const { host, join, pings } = await hosted();
    await join('ManageGuild').command('event end');
    await host.next('ended early');
    expect(pings()).toEqual([host.user.id]);
    expect((await host.command('event status')).content).toMatch(/There is no event[^]*<t:\d+:s> · no winner/);
  });

  test('a repeating event keeps a tally, and ends with its winners', async () => {
    const { player: ada, host, join, win, pings } = await hosted({ repeat: true, prize: 'A *cake*' });
    const ben = join();
    const [a, b] = [ada, ben].map(nameOf);
    expect((await win(ben)).content).toContain(`Winners so far:** ${b} (1 win)`);
    await win(ada);
    await win(ada);
    const status = await join().command('event status');
    expect([isPrivate(status), labels(status)]).toEqual([true, ['Answer', 'Rules']]);
    expect(status.content).toContain('An event is running: round 4');
    expect(status.content).toContain(`${a} (2 wins) · ${b} (1 win)`);

    await host.command('event end');
    const last = await host.next('ended early');
    expect(last.content).toContain(`Winners:** ${a} (2 wins) · ${b} (1 win)`);
    expect(pings()).toEqual([ben, ada, ada, host].map(({ user }) => user.id));

    const record = (await ben.command('event status')).content.split('\n').slice(-3);
    expect(record.map((line) => line.replace(/<t:\d+:s>/, 'date'))).toEqual(
      [
        [3, a],
        [2, a],
        [1, b],
      ].map(
        ([round, name]) =>
          String.raw`date · round ${round} · 🏆 ${name} · hosted by ${nameOf(host)} · random number · 🎁 A \*cake\*`,
      ),
    );
    expect((await host.command('event status')).content).toContain(`${b} \`${ben.user.id}\``);
  });

  test('the longest prizes are listed whole, over several pages, for anyone', async () => {
    const prize = '*'.repeat(200);
    const { player, win } = await hosted({ repeat: true, prize, higher_lower: true, hint_every: '5m' });
    for (let round = 0; round < 7; round++) await win(player);
    const pages = [await player.command('event status')];
    while (labels(pages.at(-1)).includes('Earlier events'))
      pages.push(await player.click(pages.at(-1), 'Earlier events'));
    const rounds = pages.flatMap(({ content }) => [...content.matchAll(/· round (\d) · .* 🎁 (\\\*){200}$/gm)]);
    expect([pages.length > 1, rounds.map(([, round]) => round).join('')]).toEqual([true, '7654321']);
  });

  test('a winner who deletes their data leaves the record and the tally, which still add up', async () => {
    const { player, join, win } = await hosted({ repeat: true });
    const stays = join();
    await win(player);
    await win(stays);
    const exported = JSON.parse((await player.command('privacy export')).attachments[0].bytes.toString());
    expect(exported).toMatchObject({ event_wins: [{ round: 1 }], event_tallies: [{ wins: 1 }] });
    await deleteData(player);
    const { content } = await stays.command('event status');
    expect(content).toContain(`${nameOf(stays)} (1 win) · others (1 win)`);
    expect(content).toContain('round 1 · 🏆 someone who has since had their data deleted');
  });

  test('the host of a standing channel plays every number but their own, and is pinged once at its end', async () => {
    const { player, host, receipt, opening, guess, win } = await hosted({
      duration: ' Forever',
      repeat: true,
      number: 7,
    });
    expect([receipt.content, opening.content]).toEqual([
      expect.stringContaining('You may play'),
      expect.stringContaining('until a host ends it'),
    ]);
    expect((await guess(host, 7)).content).toContain('You chose this number');
    await win(player);
    expect((await win(host)).pings).toEqual([host.user.id]);
    await host.command('event end');
    expect((await host.next('The event was ended.')).pings).toEqual([host.user.id]);
  });

  test("a host's win in their own channel reaches the board only if someone else has guessed", async () => {
    const { player, host, number, guess, win } = await hosted({ duration: 'forever', repeat: true });
    const board = async () => (await host.command('leaderboard', { game: 'wins' })).content;
    await win(host);
    expect(await board()).not.toContain('**#1**');
    await guess(player, (number() % 1000) + 1);
    await win(host);
    expect(await board()).toContain(`${nameOf(host)} · **1 win**`);
  });

  test.for([
    [{}, 'needs repeat'],
    [{ repeat: true, guesses: 3 }, 'guesses does not go with duration:forever'],
    [{ repeat: true, closest: true }, 'closest does not go with duration:forever'],
    [{ repeat: true, duration: '9999999999999w' }, 'at most a week'],
  ])('duration:forever with %j is refused with its cause', async ([options, cause]) => {
    const host = server.table().join('ManageEvents');
    expect((await host.command('event start', { duration: 'forever', ...options })).content).toContain(cause);
  });
});

test('the closest guess stays secret, outlasts a restart, and passes from a player who deletes their data', async () => {
  const own = await openServer();
  onTestFinished(() => own.close());
  const table = await hosted({ closest: true, number: 500, prize: 'Nitro' }, own);
  const { host, join, guess } = table;
  const [leaves, first, second] = [join(), join(), join()];
  await guess(first, 503);
  await guess(second, 497);
  expect((await guess(leaves, 501)).content).toBe('❌ 501 is not the number.');
  const told = [await host.command('event status')].map(({ content }) => content.replace(/<t:\d+:\w>|`\w+`/g, ''));
  for (const player of [host, leaves]) {
    const exported = JSON.parse((await player.command('privacy export')).attachments[0].bytes.toString());
    told.push(JSON.stringify(exported.open_games));
  }
  expect(told.join()).not.toMatch(new RegExp(`\\b50[13]\\b|nearest|${first.user.id}|${leaves.user.id}`));
  await deleteData(leaves);
  expect(JSON.stringify(query(own, 'select * from sessions'))).not.toContain(leaves.user.id);

  await own.restart('SIGKILL', () => endEventAt(own, table, Date.now()));
  const end = await host.next('🏆');
  expect(end.content).toMatch(new RegExp(`<@${first.user.id}> wins with 503[^]*Nitro[^]*The number was 500`));
  expect(end.pings.toSorted()).toEqual([first.user.id, host.user.id].sort());
  expect((await second.command('event status')).content).toContain(`🏆 ${nameOf(first)} (closest) · hosted by`);
});

test('a standing channel goes on with its tally after a restart, and counts a win typed meanwhile', async () => {
  const own = await openServer();
  onTestFinished(() => own.close());
  const { player, host, number, win } = await hosted({ duration: 'forever', repeat: true }, own);
  await win(player);
  await own.restart('SIGKILL', () => void player.type(String(number())));
  expect((await host.next('🏆')).content).toContain(`${nameOf(player)} (2 wins)`);
});

test("a winner's card that is still unsent outlasts the deletion of another on its tally", async (context) => {
  const own = await ownServer(context);
  const { player: leaves, host, channel, join, guess, win } = await hosted({ repeat: true }, own);
  const winner = join();
  await win(leaves);
  const lift = strike(own, channel, 'sendMessage', BAD_GATEWAY);
  await guess(winner);
  await eventually(() => expect(lift.hits).toBeGreaterThan(0));
  await deleteData(leaves);
  expect(JSON.stringify(query(own, 'select * from deliveries'))).not.toContain(leaves.user.id);
  await own.restart('SIGKILL', lift);
  const { content, pings } = await host.next('🏆');
  expect([content, pings]).toEqual([expect.stringContaining('someone (1 win)'), [winner.user.id]]);
});
