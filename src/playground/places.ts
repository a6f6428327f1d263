// The channels that a player can open, who is in them, and what the page says about those that the bot is not in.
import type { Channel, Role, User } from '../sandbox/index.ts';
import type { ChannelView, View } from './protocol.ts';
import type { Stage } from './stage.ts';

/** Stands for whichever DM is the player's own, so that switching players stays in the DM. */
const DM_ID = 'dm';

export const EVERYONE = '@everyone';

const listOf = (users: User[]): string => new Intl.ListFormat('en-GB').format(users.map(({ name }) => name));

/** The server's categories, channels and threads, each followed by what is in it. */
function channelTree(stage: Stage, parentId?: string): Channel[] {
  return stage.sandbox
    .channels(stage.guild)
    .filter((channel) => (channel.parentId ?? channel.categoryId) === parentId)
    .flatMap((channel) => [channel, ...channelTree(stage, channel.id)]);
}

/** The channels that a player can open, in the order of the sidebar. */
export function channelsOf(stage: Stage, player: User): Channel[] {
  const { sandbox, groupDm, otherServer } = stage;
  const inGuild = channelTree(stage).filter(({ kind }) => kind !== 'category');
  return [...inGuild, sandbox.dm(player), ...(groupDm.members?.includes(player) ? [groupDm] : []), otherServer];
}

function categoryOf({ sandbox, guild }: Stage, channel: Channel): ChannelView['category'] {
  const withId = (id: string | undefined): Channel | undefined =>
    sandbox.channels(guild).find((each) => each.id === id);
  const category = withId((withId(channel.parentId) ?? channel).categoryId);
  return category && { id: category.id, name: category.name };
}

export function channelView(stage: Stage, channel: Channel): ChannelView {
  const { id, name, kind } = channel;
  if (kind === 'dm') return { id: DM_ID, name: stage.sandbox.bot.name, kind };
  if (kind === 'groupDm' || kind === 'friendDm') return { id, name, kind: 'groupDm' };
  if (channel === stage.otherServer) return { id, name, kind: 'otherServer' };
  return { id, name, kind: kind === 'thread' ? kind : 'text', category: categoryOf(stage, channel) };
}

/** The users whom a command's option can name. The bot is always among them, so that it can be named as an opponent. */
export const usersIn = ({ sandbox, players }: Stage, { members, recipient }: Channel): User[] => [
  ...(members ?? (recipient ? [recipient] : players)),
  sandbox.bot,
];

export const rolesIn = ({ roles }: Stage, channel: Channel): Role[] =>
  roles.filter(({ guildId }) => guildId === channel.guildId);

/** The categories, channels and threads of the server that `channel` is in. */
export const channelsBeside = (stage: Stage, channel: Channel): Channel[] =>
  [...channelTree(stage), stage.otherServer].filter(({ guildId }) => guildId === channel.guildId);

export function mentionsIn(stage: Stage, channel: Channel): View['mentions'] {
  const { sandbox, guild, players, roles } = stage;
  const botRole = sandbox.botRole(guild);
  const users = usersIn(stage, channel);
  const everyone = {
    id: guild.id,
    name: 'everyone',
    handle: EVERYONE,
    isRole: true,
    isHere: channel.guildId === guild.id,
  };
  const others = [sandbox.bot, ...players, ...roles, botRole].map((named) => ({
    id: named.id,
    name: 'guildId' in named ? named.name : sandbox.displayName(named, channel),
    // The bot's role has the bot's name, so it takes the sign that Discord's markup gives a role.
    handle: `@${named === botRole ? '&' : ''}${named.name}`,
    isRole: 'guildId' in named,
    isHere: 'guildId' in named ? named.guildId === channel.guildId : users.includes(named),
  }));
  return [...others, everyone];
}

const lacksBot = ({ groupDm, otherServer }: Stage, channel: Channel): boolean =>
  channel === groupDm || channel === otherServer;

/** The note above a channel that the bot is not in. */
export function noteOn(stage: Stage, channel: Channel): string | undefined {
  if (!lacksBot(stage, channel)) return undefined;
  const place = channel.members ? 'group' : 'server';
  const bot = stage.sandbox.bot.name;
  return `${bot} is not in this ${place} and hears no typing. ${listOf(stage.installers)} have added it to their apps.`;
}

/** What to tell a player who has no commands in the channel. */
export function whyNoCommands(stage: Stage, player: User, channel: Channel): string {
  const { sandbox, guild, installers } = stage;
  if (lacksBot(stage, channel) && !installers.includes(player)) {
    return `${player.name} has not added ${sandbox.bot.name}, so has no commands here. Buttons still work.`;
  }
  return sandbox.commands(guild).length > 0 ? 'The bot has no commands for this place.' : 'The bot is starting…';
}
