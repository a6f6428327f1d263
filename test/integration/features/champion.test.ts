// The week's champion of the daily: the announcement, the title and the role.
import { describe, expect, test } from 'vitest';
import { BAD_GATEWAY } from '../../harness/faults.ts';
import { eventually, nameOf } from '../../harness/server.ts';
import { openCommunity, settle } from '../../harness/virtual/community.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

const MONDAYS = ['2031-03-10T01:01Z', '2031-03-17T01:01Z', '2031-03-24T01:01Z'];

/** A server with a recap, and a champion's role that the bot may give. */
async function withRole() {
  const community = await openCommunity();
  const { discord, solve, ask } = community;
  const home = await community.addServer();
  const role = home.addRole('Champion');
  discord.updateRole(discord.botRole(home.guild), { permissions: ['ManageRoles'] });
  await home.owner.command('setup daily');
  await home.owner.command('setup champion', { role });
  return {
    ...community,
    ...home,
    role,
    has: (...players) => players.map(({ user }) => discord.hasRole(user, role)),
    changes: () => discord.requests.filter(({ route }) => /MemberRole/.test(route)),
    /** These players share the top of the week's board. A hit's skill differs with the number, so it is set here. */
    async lead(...players) {
      for (const player of players) await solve(player);
      ask('update standings set sort_key = -2000, points = 2000, tiebreak = 1');
    },
    panel: async () => (await home.owner.command('setup show')).content,
  };
}

describe("Monday's recap", () => {
  test('names the champion with the podium of the week, also if nobody played on Sunday', async () => {
    const { addServer, solve, at } = await openCommunity();
    const { owner, player, join, saying } = await addServer();
    const second = join();
    await owner.command('setup daily');
    await solve(player);
    await at('2031-03-04T12:00Z');
    for (const one of [player, second]) await solve(one);
    await at('2031-03-10T00:59Z');
    expect(saying('champion:')).toEqual([]);

    await at(MONDAYS[0]);
    const [recap, ...others] = saying('champion:');
    expect([recap.content, recap.pings, others]).toEqual([
      expect.stringContaining(`champion:** ${nameOf(player)}, with`),
      [],
      [],
    ]);
    expect(recap.attachments[0].description).toMatch(
      new RegExp(`2031-03-03 – 2031-03-09: #1 .?${player.user.name}.*#2`),
    );
    expect((await player.command('stats')).content).toContain('Champion of the week:** 1 title');
    expect((await second.command('stats')).content).not.toContain('Champion');
    expect((await second.command('leaderboard', { period: 'last-week' })).content).toMatch(
      /last week[^]*rank is \*\*#2/,
    );
  });

  test('leaves out a player who is off the boards, and a title needs no recap', async () => {
    const { addServer, solve, at } = await openCommunity();
    const { owner, player, join } = await addServer();
    const cheat = join();
    await solve(cheat);
    await at('2031-03-04T12:00Z');
    for (const one of [player, cheat]) await solve(one);
    await owner.command('moderate remove', { player: cheat.user });
    await at('2031-03-10T13:00Z');
    expect((await player.command('stats')).content).toContain('1 title');
    expect((await cheat.command('stats')).content).not.toContain('title');
  });
});

test('an owner who sets up on Sunday evening in New York has a recap and the right champion on Monday', async () => {
  const { discord, addServer, solve, at } = await openCommunity('2031-03-16T12:00Z');
  const { guild, owner, player, join, addRole, saying } = await addServer();
  const [role, early] = [addRole('Champion'), join()];
  discord.updateRole(discord.botRole(guild), { permissions: ['ManageRoles'] });
  await solve(early, 20);
  await at('2031-03-16T21:30-04:00');
  await owner.command('setup timezone', { zone: 'Boston' });
  await owner.command('setup daily');
  await owner.command('setup champion', { role });
  await solve(player);
  await at('2031-03-17T09:00-04:00');
  expect(saying(`champion:** ${nameOf(player)}`)).toHaveLength(1);
  expect([player, early].map(({ user }) => discord.hasRole(user, role))).toEqual([true, false]);
});

describe("the champion's role", () => {
  test('goes to all who tie, moves on, and is never taken from someone who had it anyway', async () => {
    const { discord, role, join, lead, at, has, changes, saying } = await withRole();
    const [ada, ben, cleo, veteran] = [join(), join(), join(), join()];
    discord.giveRole(veteran.user, role);
    await lead(ada, ben, veteran);
    await at(MONDAYS[0]);
    expect([has(ada, ben, cleo, veteran), saying("week's champions:").length]).toEqual([[true, true, false, true], 1]);
    await lead(ben, cleo);
    await at(MONDAYS[1]);
    expect(has(ada, ben, cleo, veteran)).toEqual([false, true, true, true]);
    expect(changes()).toHaveLength(4);
  });

  test('is refused if it is unfit, or if whoever sets it could not give it themselves', async () => {
    const { discord, guild, channel, owner, join, addRole, ask, role: good } = await withRole();
    const [hosts, inOneChannel] = [addRole('Hosts'), addRole('Quiet power')];
    await owner.command('setup hosts', { role: hosts });
    discord.setOverwrite(channel, inOneChannel.id, { allow: ['ViewChannel', 'ManageMessages'] });
    const byOverwrite = join('ManageGuild');
    discord.setOverwrite(channel, byOverwrite.user.id, { allow: ['ManageRoles'] });
    const low = addRole('Low', { position: 1 });
    await settle();
    for (const [who, role, why] of [
      [owner, guild.id, 'Everyone has that role'],
      [owner, hosts, "both the hosts' role and the champion's"],
      [owner, addRole('Mods', { permissions: ['KickMembers'] }), '`KickMembers`'],
      [owner, addRole('Admin', { permissions: ['Administrator'] }), '`Administrator`'],
      [owner, inOneChannel, '`ManageMessages`'],
      [owner, addRole('Boosters', { managed: true }), 'belongs to a bot'],
      [owner, addRole('High', { position: 600 }), 'you need a higher role'],
      [join('ManageGuild'), low, 'you need Manage Roles'],
      [byOverwrite, low, 'you need Manage Roles'],
    ])
      expect((await who.command('setup champion', { role })).content).toContain(why);
    expect((await owner.command('setup hosts', { role: good })).content).toContain('cannot be both');
    expect(ask('select champion_role, host_role from server_settings')).toEqual([
      { champion_role: good.id, host_role: hosts.id },
    ]);
  });

  test('is given to nobody, and is taken back, once it has gained power', async () => {
    const { discord, role, join, lead, at, has, panel, saying } = await withRole();
    const [ada, ben] = [join(), join()];
    await lead(ada);
    await at(MONDAYS[0]);
    discord.updateRole(role, { permissions: ['BanMembers'] });
    await lead(ada, ben);
    await at(MONDAYS[1]);
    expect([has(ada, ben), saying("week's champions:").length]).toEqual([[false, false], 1]);
    expect(await panel()).toContain('`BanMembers`');
  });

  test('is checked again in a week without a champion', async () => {
    const { discord, role, player, lead, at, has } = await withRole();
    await lead(player);
    await at(MONDAYS[0]);
    await at('2031-03-17T02:00Z');
    expect(has(player)).toEqual([true]);
    discord.updateRole(role, { permissions: ['BanMembers'] });
    await at('2031-03-24T03:00Z');
    expect(has(player)).toEqual([false]);
  });

  test.for([
    [{ permissions: [] }, 'give my role Manage Roles'],
    [{ position: 1 }, 'drag my role above it'],
  ])('waits while the bot has %j, and the panel names the cure', async ([lack, cure]) => {
    const { discord, guild, player, lead, at, has, panel, changes, saying } = await withRole();
    discord.updateRole(discord.botRole(guild), lack);
    await lead(player);
    await at(MONDAYS[0]);
    expect([saying('champion:').length, changes(), await panel()]).toEqual([1, [], expect.stringContaining(cure)]);
    discord.updateRole(discord.botRole(guild), { permissions: ['ManageRoles'], position: 1000 });
    await at('2031-03-10T03:00Z');
    expect([has(player), await panel()]).toEqual([[true], expect.not.stringContaining('⚠️')]);
  });

  test.for([
    { when: 'before it got through', fault: BAD_GATEWAY },
    { when: 'before Discord confirmed it', fault: { kind: 'hang', afterApplying: true } },
  ])('is given once, and later taken, if the bot is killed $when', async ({ fault }) => {
    const { server, discord, player, join, lead, at, has, changes } = await withRole();
    await lead(player);
    const lift = discord.inject({ match: ({ route }) => route === 'addMemberRole', fault, times: Infinity });
    const monday = at(MONDAYS[0]);
    await eventually(() => expect(changes()).toHaveLength(1));
    await server.restart('SIGKILL', lift);
    await monday;
    await at('2031-03-10T01:05Z');
    const applied = changes().filter(({ status }) => status !== BAD_GATEWAY.status);
    expect([has(player), applied.length]).toEqual([[true], 1]);
    await lead(join());
    await at(MONDAYS[1]);
    expect(has(player)).toEqual([false]);
  });

  test('is tried again if Discord refuses it for no reason that the bot can see, and the panel says so', async () => {
    const { discord, player, lead, at, has, panel } = await withRole();
    const fault = { kind: 'error', code: 50013 };
    const lift = discord.inject({ match: ({ route }) => route === 'addMemberRole', fault, times: Infinity });
    await lead(player);
    await at(MONDAYS[0]);
    expect([has(player), await panel()]).toEqual([[false], expect.stringContaining('Discord refused to move')]);
    await settle();
    lift();
    await at('2031-03-10T03:00Z');
    expect([has(player), await panel()]).toEqual([[true], expect.not.stringContaining('⚠️')]);
  });

  test('is taken from a champion whom a moderator removes from the boards', async () => {
    const { owner, player, join, lead, at, has } = await withRole();
    const honest = join();
    await lead(player, honest);
    await at(MONDAYS[0]);
    await owner.command('moderate remove', { player: player.user });
    await settle();
    expect(has(player, honest)).toEqual([false, true]);
  });

  test('is taken back when it is switched off or replaced', async () => {
    const { owner, player, lead, at, has, addRole } = await withRole();
    await lead(player);
    await at(MONDAYS[0]);
    await owner.command('setup champion');
    await settle();
    expect(has(player)).toEqual([true]);
    await owner.command('setup champion', { role: addRole('Another') });
    await settle();
    expect(has(player)).toEqual([false]);
    expect((await owner.command('setup champion', { off: true })).content).toContain("Champion's role:** none");
  });

  test.for([true, false])('is in the export, and goes with its data. The bot may take it: %s', async (mayTake) => {
    const { server, discord, guild, ask, role, player, lead, at, has } = await withRole();
    await lead(player);
    await at(MONDAYS[0]);
    const exported = JSON.parse((await player.command('privacy export')).attachments[0].bytes);
    expect(exported.champion_roles).toMatchObject([{ role_id: role.id, state: 'given' }]);
    if (!mayTake) discord.updateRole(discord.botRole(guild), { permissions: [] });
    await player.click(await player.command('privacy delete'), 'Delete');
    await settle();
    // An owner has a day to give the permission back. The bot's next start sweeps.
    if (!mayTake) await server.restart('SIGKILL', () => jumpTo(Date.parse('2031-03-11T02:00Z'))).then(settle);
    expect([has(player), ask('select * from role_grants')]).toEqual([[!mayTake], []]);
  });
});
