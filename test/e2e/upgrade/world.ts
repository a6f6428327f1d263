import { startSandbox } from '../../../src/sandbox/index.ts';

const PLACES = [
  'guess',
  'guess-party',
  'guess-liar',
  'memory',
  'memory-relaxed',
  'memory-party',
  'memory-ladder',
  'mindreader',
  'mindreader-liar',
  'event',
  'private',
  'finished',
];

/** The server that the fixtures were saved in, with the same ids every time. Add places at the end only. */
export async function fixtureWorld() {
  let next = 1_200_000_000_000_000_000n;
  const id = () => String(next++);
  const discord = await startSandbox({ rateLimits: false, botId: id() });
  const guild = discord.addGuild({ id: id() });
  const [ada, host] = ['Ada', 'Host'].map((name) => discord.addUser(name, { id: id() }));
  discord.grant(host, guild, ['ManageEvents']);
  const channels = Object.fromEntries(PLACES.map((name) => [name, discord.addChannel(guild, { name, id: id() })]));

  // From format 2 on.
  const ben = discord.addUser('Ben', { id: id() });
  discord.install(ada);
  channels.group = discord.addGroupDm([ada, ben], { id: id() });
  channels.stranger = discord.addChannel(discord.addGuild({ id: id(), bot: 'absent' }), { id: id() });
  const community = discord.addGuild({ id: id() });
  discord.grant(host, community, ['ManageGuild']);
  for (const name of ['lobby', 'standing', 'closest']) channels[name] = discord.addChannel(community, { id: id() });

  // From format 3 on.
  const abroad = discord.addGuild({ id: id() });
  discord.grant(host, abroad, ['ManageGuild']);
  channels.abroad = discord.addChannel(abroad, { id: id() });

  // From format 5 on.
  for (const name of ['bot-duel', 'psychic']) channels[name] = discord.addChannel(guild, { name, id: id() });

  // From format 6 on.
  const weekly = discord.addGuild({ id: id() });
  channels.weekly = discord.addChannel(weekly, { id: id() });
  discord.setOwner(host, weekly);
  discord.updateRole(discord.botRole(weekly), { permissions: ['ManageRoles'] });
  const roles = Object.fromEntries(
    ['hosts', 'champion'].map((name) => [name, discord.addRole(weekly, name, { id: id(), mentionable: true })]),
  );

  return {
    discord,
    channels,
    roles,
    ben,
    ada,
    host,
    command: (place, name, options = {}, user = ada) =>
      discord.replyTo(discord.command(user, channels[place], name, options)),
    /** Waits for a message that has shown `text` at any time, since a timed game goes on to edit its card. */
    shows: (place, text) =>
      discord.waitFor(
        () =>
          discord
            .messages(channels[place], ada)
            .find(({ revisions }) => revisions.some(({ content }) => content.includes(text))),
        30_000,
      ),
  };
}
