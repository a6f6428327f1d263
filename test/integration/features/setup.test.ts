import { describe, expect, test } from 'vitest';
import { duelIn, resign } from '../../harness/duel.ts';
import { eventually, isPrivate, labels } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

const POINTER = 'public games are played only in';

/** A server with a lobby, and a games channel that is not listed yet. */
function community() {
  const lobby = server.newGuild();
  const games = server.table(server.discord.addChannel(lobby.guild));
  const owner = lobby.join('ManageGuild');
  const setup = async (name, channel = undefined) =>
    (await owner.command(`setup ${name}`, channel && { channel })).content;
  return { lobby, games, owner, setup, guild: lobby.guild };
}

/** For each table, whether a public game starts there. */
async function mayPlayIn(...tables) {
  const results = [];
  for (const { player } of tables) {
    results.push(!isPrivate(await player.command('guess')));
    await player.command('stop');
  }
  return results;
}

describe('/setup', () => {
  test('it is hidden from members, and refused to one whom the server lets see it', async () => {
    const { lobby, guild, owner } = community();
    expect(() => lobby.player.command('setup show')).toThrow('cannot be used here');
    server.discord.allowCommand(guild, 'setup');
    const moderator = lobby.join('ManageMessages', 'ManageEvents');
    expect((await moderator.command('setup allow', { channel: lobby.channel })).content).toContain(
      'You need Manage Server',
    );
    const shown = await owner.command('setup show');
    expect([isPrivate(shown), shown.content]).toEqual([
      true,
      expect.stringMatching(/in every channel[^]*recap:\*\* off/),
    ]);
  });

  test('public games start only in a listed channel and its threads', async () => {
    const { lobby, games, setup } = community();
    expect(await setup('allow', games.channel)).toContain('Public games are allowed in');
    const refusal = await lobby.player.command('guess', { seed: '99', max: 300 });
    expect([isPrivate(refusal), refusal.content, labels(refusal)]).toEqual([
      true,
      expect.stringContaining(`${POINTER} <#${games.channel.id}>.`),
      ['Play privately'],
    ]);
    const game = await lobby.player.click(refusal, 'Play privately');
    expect([isPrivate(game), game.content]).toEqual([true, expect.stringContaining('between 1 and 300')]);

    const threadOf = ({ channel }) => server.table(server.discord.addThread(channel)).player;
    expect((await threadOf(lobby).command('guess')).content).toContain(POINTER);
    for (const player of [games.player, threadOf(games)]) expect(isPrivate(await player.command('guess'))).toBe(false);
    expect((await lobby.join().command('daily')).content).toContain('I may lie once');
    expect(isPrivate(await server.newGuild().player.command('guess'))).toBe(false);
  });

  test('no button, party or duel gets round the list, and what was running goes on', async () => {
    const { lobby, games, setup } = community();
    const [ada, ben, cleo] = [lobby.player, lobby.join(), lobby.join()];
    const ended = await duelIn({ ada, ben });
    await resign(ada, ended);
    const duel = await duelIn({ ada, ben: cleo });
    await ada.command('guess', { seed: '99' });
    const busy = await ben.command('guess');
    await setup('allow', games.channel);

    const won = await ada.command('answer', { value: '188' });
    expect((await ada.answer(duel, 5, 'Guess')).content).toContain('Truth or Lie?');
    const party = await cleo.command('memory', { mode: 'party', rounds: 2 });
    const refusals = [
      party,
      await ada.click(won, 'Play again'),
      await ben.click(busy, 'Play in a thread'),
      await ben.click(await ben.command('help'), 'Guess'),
      await ben.click(ended, 'Rematch'),
      await ben.command('duel'),
    ];
    for (const refusal of refusals)
      expect([isPrivate(refusal), refusal.content]).toEqual([true, expect.stringContaining(POINTER)]);
    expect((await cleo.click(party, 'Play privately')).content).toContain('The numbers for this round');
  });

  test('disallow keeps games out of a channel, and opens no other', async () => {
    const { lobby, games, owner, setup } = community();
    expect(await setup('disallow', lobby.channel)).toContain(`everywhere except in <#${lobby.channel.id}>`);
    expect(await mayPlayIn(lobby, games)).toEqual([false, true]);
    expect(await setup('allow', lobby.channel)).toContain('in every channel');

    await setup('allow', games.channel);
    expect(await setup('disallow', games.channel)).toContain('in no channel');
    expect(await mayPlayIn(lobby, games)).toEqual([false, false]);
    await owner.click(await owner.command('setup show'), 'Allow games everywhere');
    expect(await mayPlayIn(lobby, games)).toEqual([true, true]);
  });

  test("a category stands for its channels, also later ones, and a channel's own rule comes first", async () => {
    const { lobby, guild, setup } = community();
    const category = server.discord.addCategory(guild);
    const inCategory = () => server.table(server.discord.addChannel(guild, { category }), guild);
    const first = inCategory();
    await setup('allow', category);
    const later = inCategory();
    const thread = server.table(server.discord.addThread(later.channel), guild);
    await setup('disallow', first.channel);
    expect(await mayPlayIn(lobby, first, later, thread)).toEqual([false, false, true, true]);
    expect((await lobby.player.command('help')).content).toContain(
      `only in <#${category.id}>, and not in <#${first.channel.id}>.`,
    );

    await setup('allow', later.channel);
    await setup('disallow', category);
    await setup('allow', first.channel);
    expect(await mayPlayIn(lobby, first, later, thread)).toEqual([false, true, false, false]);
  });

  test('a bare daily switches the recap on where it is typed, and never off', async () => {
    const { lobby, games, owner, setup } = community();
    expect(await setup('daily')).toContain(`in <#${lobby.channel.id}> at 01:00`);
    await setup('daily', games.channel);
    expect(await setup('daily')).toContain(`in <#${games.channel.id}> at 01:00`);
    expect((await owner.command('setup daily', { off: true, hour: 5 })).content).toContain('nothing has changed');
    expect((await owner.command('setup daily', { off: true })).content).toContain('recap:** off');
  });

  test('timezone completes a city, and names the cause of a refusal', async () => {
    const { lobby, owner } = community();
    const { choices } = await server.discord.autocomplete(owner.user, lobby.channel, 'setup timezone', 'zone', 'kolk')
      .answered;
    expect(choices[0]).toMatchObject({ name: expect.stringMatching(/^Kolkata/), value: 'Asia/Kolkata' });
    for (const zone of [choices[0].value, choices[0].name, ' asia/kolkata'])
      expect((await owner.command('setup timezone', { zone })).content).toMatch(/✅[^]*`Asia\/Kolkata`/);
    for (const zone of ['@everyone', 'UTC+2'])
      expect((await owner.command('setup timezone', { zone })).content).toContain('I cannot tell which time zone');
  });

  test('everything can be changed from the panel, which stays one message', async () => {
    const { lobby, games, guild, owner } = community();
    const { discord } = server;
    const [hosts, champion] = ['Hosts', 'Champion'].map((name) => discord.addRole(guild, name));
    discord.setOwner(owner.user, guild);
    const panel = await owner.command('setup show');
    const menus = {
      'Only in these channels': [games.channel],
      'Never in these channels': [lobby.channel],
      'A channel for the recap': [lobby.channel],
      'A role for the champion': [champion],
      'A role that may host too': [hosts],
    };
    const before = panel.content.replace(/.*Time zone.*/, '');
    for (const [menu, choices] of Object.entries(menus)) await owner.choose(panel, menu, ...choices);
    await owner.answer(panel, 'auckland', 'Change');
    expect(panel.content).toContain('at 09:00');
    await owner.choose(panel, 'The hour of the recap', '18:00');
    await owner.choose(panel, 'The language of public cards', 'Deutsch');
    for (const text of [
      `only in <#${games.channel.id}>`,
      'Pacific/Auckland',
      'at 18:00',
      `<@&${hosts.id}>`,
      `<@&${champion.id}> goes`,
      'Deutsch',
    ])
      expect(panel.content).toContain(text);
    expect(panel.menus.flatMap(({ defaultIds = [] }) => defaultIds)).toEqual(
      Object.values(menus).map(([{ id }]) => id),
    );

    for (const menu of Object.keys(menus)) await owner.choose(panel, menu);
    await owner.choose(panel, 'The language of public cards', "The game starter's");
    expect(panel.content.replace(/.*Time zone.*/, '').replace(/✅.*\n/, '')).toBe(before);
    expect(owner.sees()).toEqual([panel]);
  });

  test('a deleted channel locks nobody out', async () => {
    const { lobby, games, setup } = community();
    await setup('allow', games.channel);
    await setup('daily', games.channel);
    server.discord.deleteChannel(games.channel);
    await eventually(async () => expect(isPrivate(await lobby.player.command('guess'))).toBe(false));
    expect(await setup('show')).toMatch(/recap's channel has been deleted[^]*in every channel/);
  });

  test('it names what the bot lacks in each channel', async () => {
    const { lobby, games, owner, setup } = community();
    const { discord } = server;
    await setup('allow', games.channel);
    expect(await setup('daily', lobby.channel)).not.toContain('⚠️');
    discord.setOverwrite(games.channel, discord.botId, { deny: ['AddReactions', 'AttachFiles'] });
    discord.setOverwrite(lobby.channel, discord.botId, { deny: ['SendMessages', 'AddReactions'] });
    await eventually(async () => {
      const shown = await setup('show');
      expect(shown).toContain(`In <#${games.channel.id}> I lack Attach Files and Add Reactions.`);
      expect(shown).toContain(`In <#${lobby.channel.id}> I lack Send Messages.`);
    });
    expect((await owner.command('setup daily', { off: true })).content).not.toContain(lobby.channel.id);
  });

  test('a full list with all kinds of lack fits a message, and takes no more', async () => {
    const { lobby, guild, setup } = community();
    const { discord } = server;
    const some = ['SendMessages', 'AttachFiles', 'AddReactions', 'ReadMessageHistory', 'CreatePublicThreads'];
    for (let count = 1; count <= 25; count++) {
      const channel = discord.addChannel(guild);
      discord.setOverwrite(channel, discord.botId, { deny: some.filter((_, bit) => (count >> bit) & 1) });
      await setup('allow', channel);
    }
    expect(await setup('allow', lobby.channel)).toMatch(/The list is full[^]*More is lacking/);
    expect((await lobby.player.command('guess')).content.match(/<#/g)).toHaveLength(25);
  });

  test('a server without the bot is given the invite link', async () => {
    const owner = server.newGuild({ bot: 'absent' }).join('ManageGuild');
    server.discord.install(owner.user);
    expect((await owner.command('setup show')).content).toContain('invite me');
  });
});
