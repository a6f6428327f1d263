import { describe, expect, test } from 'vitest';
import { duelIn, resign } from '../../harness/duel.ts';
import { eventually, isPrivate, labels } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

const POINTER = 'public games are played in';

/** A server with a lobby, and a games channel that is not listed yet. */
function community() {
  const lobby = server.newGuild();
  const games = server.table(server.discord.addChannel(lobby.guild));
  const owner = lobby.join('ManageGuild');
  const setup = async (name, channel = undefined) =>
    (await owner.command(`setup ${name}`, channel && { channel })).content;
  return { lobby, games, owner, setup, guild: lobby.guild };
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
    expect(await setup('allow', games.channel)).toContain('is a game channel now');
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

  test('no button, party, duel or event gets round the list, and what was running goes on', async () => {
    const { lobby, games, owner, setup } = community();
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
      await owner.command('event start'),
    ];
    for (const refusal of refusals)
      expect([isPrivate(refusal), refusal.content]).toEqual([true, expect.stringContaining(POINTER)]);
    expect((await cleo.click(party, 'Play privately')).content).toContain('The numbers for this round');
  });

  test('the list says when nothing changes, and is lifted with its last channel', async () => {
    const { lobby, games, setup } = community();
    await setup('allow', games.channel);
    expect(await setup('allow', games.channel)).toContain('a game channel already');
    expect(await setup('disallow', lobby.channel)).toContain('not on the list');
    expect(await setup('disallow', games.channel)).toMatch(/off the list[^]*in every channel/);
    expect(isPrivate(await lobby.player.command('guess'))).toBe(false);
  });

  test('a deleted channel locks nobody out', async () => {
    const { lobby, games, setup } = community();
    await setup('allow', games.channel);
    await setup('daily', games.channel);
    server.discord.deleteChannel(games.channel);
    await eventually(async () => expect(isPrivate(await lobby.player.command('guess'))).toBe(false));
    expect(await setup('show')).toMatch(/in every channel[^]*its channel has been deleted/);
  });

  test('it names what the bot lacks in each channel', async () => {
    const { lobby, games, setup } = community();
    const { discord } = server;
    await setup('allow', games.channel);
    expect(await setup('daily', lobby.channel)).toContain('no permission that I lack');
    discord.setOverwrite(games.channel, discord.botId, { deny: ['AddReactions', 'AttachFiles'] });
    discord.setOverwrite(lobby.channel, discord.botId, { deny: ['SendMessages', 'AddReactions'] });
    await eventually(async () => {
      const shown = await setup('show');
      expect(shown).toContain(`In <#${games.channel.id}> I lack Attach Files and Add Reactions.`);
      expect(shown).toContain(`In <#${lobby.channel.id}> I lack Send Messages.`);
    });
    expect(await setup('daily')).not.toContain(lobby.channel.id);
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
