// Hosts, pings, and events that start by themselves.
import { describe, expect, test } from 'vitest';
import { resultsOf, savedGame } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { eventually, isPrivate, labels } from '../../harness/server.ts';
import { openCommunity, settle } from '../../harness/virtual/community.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

const OPENING = 'Guess the number!';
const FRIDAY = { day: 'friday', time: '8pm' };
const stamp = (time) => `<t:${Date.parse(time) / 1000}:`;

/** A server in New York on a Monday, with a hosts' role and two members who have it. */
async function withHosts() {
  const community = await openCommunity();
  const home = await community.addServer('America/New_York');
  const hosts = home.addRole('Hosts');
  await home.owner.command('setup hosts', { role: hosts });
  const [host, otherHost] = [home.join(), home.join()];
  for (const { user } of [host, otherHost]) community.discord.giveRole(user, hosts);
  const status = async () => (await home.player.command('event status')).content;
  return { ...community, ...home, hosts, host, otherHost, status, openings: () => home.saying(OPENING) };
}

describe("the hosts' role", () => {
  test('runs events in any channel, but ends and hints only its own', async () => {
    const { discord, guild, owner, player, host, otherHost, hosts, join } = await withHosts();
    await owner.command('setup allow', { channel: discord.addChannel(guild) });
    for (const [name, options] of [['start'], ['end'], ['hint'], ['unschedule'], ['schedule', FRIDAY]])
      expect((await player.command(`event ${name}`, options)).content).toContain(`You need the role <@&${hosts.id}>`);
    for (const ends of [host, join('ManageEvents'), owner]) {
      expect((await host.command('event start')).content).toContain('Your event has started');
      for (const name of ['end', 'hint'])
        expect((await otherHost.command(`event ${name}`)).content).toContain("another host's event");
      expect((await ends.command('event end')).content).toContain('The event has ended');
    }
    await owner.command('setup hosts', { off: true });
    expect((await host.command('event start')).content).toContain('You need Manage Events or Manage Server');
  });
});

describe('ping', () => {
  test('pings its role at the opening alone, and nobody whom the prize names', async () => {
    const { host, player, addRole, saying } = await withHosts();
    const [fans, others] = [addRole('Fans', { mentionable: true }), addRole('Others', { mentionable: true })];
    await host.command('event start', { ping: fans, prize: `<@&${others.id}> @everyone`, repeat: true, number: 7 });
    const opening = await player.next(OPENING);
    expect([opening.pingedRoles, opening.pingedEveryone]).toEqual([[fans.id], false]);
    await player.command('answer', { value: '7' });
    await player.next('Round 2');
    expect(saying('').flatMap(({ pingedRoles }) => pingedRoles)).toEqual([fans.id]);
  });

  test('needs both the host and the bot to be allowed it', async () => {
    const { discord, guild, channel, host, player, addRole, openings } = await withHosts();
    const quiet = addRole('Quiet');
    const tryBoth = async (ping) => [
      (await host.command('event start', { ping })).content,
      (await host.command('event schedule', { ...FRIDAY, ping })).content,
    ];
    discord.setOverwrite(channel, guild.id, { deny: ['MentionEveryone'] });
    for (const ping of [quiet, guild.id])
      for (const told of await tryBoth(ping)) expect(told).toContain('You may not ping');
    discord.setOverwrite(channel, host.user.id, { allow: ['MentionEveryone'] });
    for (const told of await tryBoth(quiet)) expect(told).toContain('I may not ping');
    expect(openings()).toEqual([]);

    discord.setOverwrite(channel, discord.botId, { allow: ['MentionEveryone'] });
    await host.command('event start', { ping: guild.id });
    expect((await player.next(OPENING)).pingedEveryone).toBe(true);
  });

  test('is left out of a scheduled event once it is no longer allowed', async () => {
    const { discord, guild, channel, host, addRole, at, openings } = await withHosts();
    const fans = addRole('Fans', { mentionable: true });
    discord.setOverwrite(channel, guild.id, { deny: ['MentionEveryone'] });
    discord.setOverwrite(channel, discord.botId, { allow: ['MentionEveryone'] });
    await host.command('event schedule', { day: 'every-day', time: '20h', ping: fans });
    await at('2031-03-03T20:00-05:00');
    discord.updateRole(fans, { mentionable: false });
    await at('2031-03-04T19:00-05:00');
    await at('2031-03-04T20:00-05:00');
    expect(openings().map(({ pingedRoles }) => pingedRoles)).toEqual([[fans.id], []]);
  });
});

describe('a scheduled event', () => {
  test('starts each week at the same time on the clock, with its options', async () => {
    const { server, channel, host, player, at, status, openings } = await withHosts();
    const told = await host.command('event schedule', { ...FRIDAY, prize: 'A *cake*', max: 50 });
    expect([isPrivate(told), told.content]).toEqual([true, expect.stringMatching(/every Friday.*20:00[^]*A \\\*cake/)]);
    for (const shown of [told.content, await status()]) expect(shown).toContain(stamp('2031-03-07T20:00-05:00'));

    await at('2031-03-07T19:59-05:00');
    expect(openings()).toEqual([]);
    await at('2031-03-07T20:00-05:00');
    expect(openings().map(({ content }) => content)).toEqual([expect.stringMatching(/cake[^]*between 1 and 50/)]);
    expect(await status()).toContain(stamp('2031-03-14T20:00-04:00'));
    const value = String(savedGame(server, channel.id).state.secret.target);
    expect((await host.command('answer', { value })).content).toContain('You are hosting');
    await player.command('answer', { value });
    await player.next(`<@${player.user.id}> wins`);
    await at('2031-03-14T20:00-04:00');
    expect(openings()).toHaveLength(2);
  });

  test("interrupts its host's own game, which does not count as quit", async () => {
    const { server, host, at } = await withHosts();
    await host.command('event schedule', FRIDAY);
    await at('2031-03-07T19:59-05:00');
    await host.answer(await host.command('guess'), 0);
    await at('2031-03-07T20:00-05:00');
    expect(resultsOf(server, host)).toMatchObject([{ outcome: 'interrupted' }]);
  });

  test('that lasts a week ends by its next start, also in a week of 167 hours', async () => {
    const { host, at, openings } = await withHosts();
    await host.command('event schedule', { ...FRIDAY, duration: '1w', hint_every: 'never' });
    await at('2031-03-07T20:00-05:00');
    expect(openings()[0].content).toContain(stamp('2031-03-14T20:00-04:00'));
  });

  test('is made up if a change of zone puts its time just behind', async () => {
    const { owner, host, at, openings } = await withHosts();
    await at('2031-03-07T20:10+01:00');
    await host.command('event schedule', { ...FRIDAY, once: true });
    await owner.command('setup timezone', { zone: 'Berlin' });
    await settle();
    expect(openings()).toHaveLength(1);
  });

  test('with once runs a single time', async () => {
    const { host, at, status, openings } = await withHosts();
    await host.command('event schedule', { day: 'every-day', time: '20:00', once: true });
    for (const day of [3, 4]) await at(`2031-03-0${day}T20:00-05:00`);
    expect([openings().length, await status()]).toEqual([1, expect.not.stringContaining('Coming up')]);
  });

  test('is refused with its cause for a bad time, bad options, a time that is taken, or one too many', async () => {
    const { owner, host, status } = await withHosts();
    const told = async (options) => (await host.command('event schedule', { ...FRIDAY, ...options })).content;
    expect(await told({ time: '8pm *EST*' })).toContain('I cannot read "8pm \\*EST\\*" as a time');
    expect(await told({ min: 5, max: 1 })).toContain('is above max');
    await told({});
    expect(await told({ time: '20h' })).toContain('an event at that time already');
    for (let count = 1; count < 10; count++)
      expect(await told({ time: `${count}:00`, prize: '*'.repeat(200) })).toContain('Scheduled in');
    expect(await told({ time: '21:00' })).toContain('up to 10 scheduled events');
    expect((await status()).match(/every Friday/g)).toHaveLength(10);
    expect(labels(await owner.command('event unschedule'))).toHaveLength(10);
  });

  test('is removed by its host or a manager, who are asked if there are several', async () => {
    const { owner, host, otherHost, at, status, openings } = await withHosts();
    await host.command('event schedule', FRIDAY);
    expect((await otherHost.command('event unschedule')).content).toContain("another host's event");
    await otherHost.command('event schedule', { day: 'saturday', time: '9' });
    const list = await owner.command('event unschedule');
    expect([list.content, labels(list)]).toEqual([expect.stringContaining('Which'), ['Remove', 'Remove']]);
    expect((await owner.click(list, 'Remove')).content).toMatch(/Removed.*Friday\n.*Saturday/);
    expect((await otherHost.command('event unschedule')).content).toMatch(/Removed.*Saturday/);
    expect((await host.command('event unschedule')).content).toContain('No event is scheduled');
    await at('2031-03-07T20:00-05:00');
    expect([openings(), await status()]).toEqual([[], expect.not.stringContaining('Coming up')]);
  });

  test('is not shown to those who cannot see its channel', async () => {
    const { server, discord, guild, host, hosts, otherHost, status } = await withHosts();
    const hidden = server.table(discord.addChannel(guild), guild);
    discord.setOverwrite(hidden.channel, guild.id, { deny: ['ViewChannel'] });
    for (const id of [hosts.id, discord.botId]) discord.setOverwrite(hidden.channel, id, { allow: ['ViewChannel'] });
    await hidden.as(host.user).command('event schedule', { ...FRIDAY, prize: 'A secret' });
    expect(await status()).not.toContain('A secret');
    expect((await otherHost.command('event status')).content).toContain('A secret');
  });

  test('follows a change of zone, and never starts twice on a date', async () => {
    const { owner, host, at, status, openings } = await withHosts();
    await host.command('event schedule', { ...FRIDAY, duration: '5m' });
    await owner.command('setup timezone', { zone: 'Kolkata' });
    await at('2031-03-07T20:00+05:30');
    await owner.command('setup timezone', { zone: 'new york' });
    await at('2031-03-07T20:00-05:00');
    expect([openings().length, await status()]).toEqual([1, expect.stringContaining(stamp('2031-03-14T20:00-04:00'))]);
  });

  test.for([
    ['20:59', 1],
    ['21:00', 0],
  ])('that was missed until %s opens %i times, or else is on the record', async ([time, count]) => {
    const { server, host, status, openings } = await withHosts();
    await host.command('event schedule', FRIDAY);
    await server.restart('SIGKILL', () => jumpTo(Date.parse(`2031-03-07T${time}-05:00`)));
    await settle();
    const shown = await status();
    expect([openings().length, shown.includes('skipped')]).toEqual([count, count === 0]);
    expect(shown).toContain(stamp('2031-03-14T20:00-04:00'));
  });

  test.for([
    ['20:30', 2],
    ['21:01', 1],
  ])('waits for an event that ends at %s, but only for an hour', async ([time, count]) => {
    const { owner, host, at, status, openings } = await withHosts();
    await host.command('event schedule', FRIDAY);
    await owner.command('event start', { duration: '1w', hint_every: 'never' });
    await at('2031-03-07T20:00-05:00');
    await at(`2031-03-07T${time}-05:00`);
    await owner.command('event end');
    for (let times = 0; times < 4; times++) await settle();
    expect([openings().length, (await status()).includes('skipped')]).toEqual([count, count === 1]);
  });

  test.for([
    ['its role is deleted', ({ discord, entry }) => discord.deleteRole(entry)],
    ['its host has left', ({ discord, host, guild }) => discord.leave(host.user, guild)],
    ['its host has lost the role', ({ discord, host, hosts }) => discord.takeRole(host.user, hosts)],
  ])('lapses when %s', async ([, change]) => {
    const community = await withHosts();
    const entry = community.addRole('Members');
    await community.host.command('event schedule', { ...FRIDAY, role: entry });
    change({ ...community, entry });
    await community.at('2031-03-07T20:00-05:00');
    const shown = await community.status();
    expect([community.openings(), shown.includes('schedule ended'), shown.includes('Coming up')]).toEqual([
      [],
      true,
      false,
    ]);
  });

  test('waits for its permissions without being refused, and goes with its channel', async () => {
    const { discord, channel, ask, host, at, openings } = await withHosts();
    await host.command('event schedule', FRIDAY);
    discord.setOverwrite(channel, discord.botId, { deny: ['SendMessages'] });
    await at('2031-03-07T20:00-05:00');
    discord.setOverwrite(channel, discord.botId, {});
    await at('2031-03-07T20:10-05:00');
    expect([openings().length, discord.requests.filter(({ status }) => status === 403)]).toEqual([1, []]);
    discord.deleteChannel(channel);
    await at('2031-03-14T20:00-04:00');
    expect(ask('select id from event_schedules')).toEqual([]);
  });

  test('starts in a thread that has been archived meanwhile', async () => {
    const { server, discord, guild, channel, host, at } = await withHosts();
    const thread = server.table(discord.addThread(channel), guild);
    await thread.as(host.user).command('event schedule', FRIDAY);
    discord.updateThread(thread.channel, { archived: true });
    await server.restart();
    await at('2031-03-07T20:00-05:00');
    expect(thread.player.sees().map(({ content }) => content)).toEqual([expect.stringContaining(OPENING)]);
  });

  test.for([
    { when: 'before it got out', fault: BAD_GATEWAY },
    { when: 'before Discord confirmed it', fault: { kind: 'hang', afterApplying: true } },
  ])('opens once if the bot is killed $when', async ({ fault }) => {
    const { server, channel, host, at, openings } = await withHosts();
    await host.command('event schedule', FRIDAY);
    const lift = strike(server, channel, 'sendMessage', fault);
    const friday = at('2031-03-07T20:00-05:00');
    await eventually(() => expect(lift.hits).toBeGreaterThan(0));
    await server.restart('SIGKILL', lift);
    await friday;
    await at('2031-03-07T20:05-05:00');
    expect(openings()).toHaveLength(1);
  });

  test("is in its host's export, and goes with their data", async () => {
    const { host, at, openings } = await withHosts();
    await host.command('event schedule', { ...FRIDAY, prize: 'A cake' });
    const exported = JSON.parse((await host.command('privacy export')).attachments[0].bytes);
    expect(exported.events_scheduled).toMatchObject([
      { weekday: 4, minute: 1200, data: { options: { prize: 'A cake' } } },
    ]);
    await host.click(await host.command('privacy delete'), 'Delete');
    await at('2031-03-07T20:00-05:00');
    expect(openings()).toEqual([]);
  });
});

test.for([
  [{}, true],
  [{ hint_every: 'never' }, false],
  [{ guesses: 3 }, false],
  [{ closest: true }, false],
  [{ higher_lower: true }, false],
  [{ duration: 'forever', repeat: true }, false],
  [{ guesses: 3, hint_every: '5m' }, true],
])('an event with %j gives hints by itself: %s', async ([options, hints]) => {
  const { host, at, saying } = await withHosts();
  await host.command('event start', options);
  await at('2031-03-03T12:08Z');
  expect(saying('💡').length > 0).toBe(hints);
});
