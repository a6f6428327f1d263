import { isSubcommand, OPTION_TYPES } from '../command-input.ts';
import type { Channel, Command, CommandOption, Message, User } from '../index.ts';
import type { ChannelView, CommandView, MessageView, OptionView, View } from './protocol.ts';
import { mentionsOf, type Stage } from './stage.ts';

/** Stands for whichever DM is the player's own, so that switching players stays in the DM. */
export const DM_ID = 'dm';
const SHOWN_MESSAGES = 200;
const STARTERS = 3;

export const isImage = (name: string): boolean => /\.(png|jpe?g|gif|webp)$/i.test(name);

function valuesOf(stage: Stage, { type, choices = [] }: CommandOption): Pick<OptionView, 'kind' | 'choices'> {
  const plain = (values: string[]): OptionView['choices'] => values.map((value) => ({ value, label: '' }));
  if (type === OPTION_TYPES.boolean) return { kind: 'boolean', choices: plain(['true', 'false']) };
  if (type === OPTION_TYPES.user || type === OPTION_TYPES.role) {
    const named = type === OPTION_TYPES.user ? [...stage.players, stage.sandbox.bot] : stage.roles;
    return { kind: 'mention', choices: plain(named.map(({ name }) => `@${name}`)) };
  }
  return {
    kind: type === OPTION_TYPES.string ? 'text' : 'number',
    choices: choices.map(({ name, value }) => ({ value: String(value), label: name })),
  };
}

function optionView(stage: Stage, option: CommandOption): OptionView {
  const { name, description, required = false, min_value: min, max_value: max } = option;
  const bounds = min === undefined || max === undefined ? undefined : `${min} to ${max}`;
  return { name, description, required, bounds, ...valuesOf(stage, option) };
}

function commandViews(stage: Stage, { name, description, options = [] }: Command | CommandOption): CommandView[] {
  if (options.some(isSubcommand)) {
    return options.flatMap((subcommand) => commandViews(stage, { ...subcommand, name: `${name} ${subcommand.name}` }));
  }
  return [{ name, description, options: options.map((option) => optionView(stage, option)) }];
}

export const commandsFor = (stage: Stage, player: User, channel: Channel): CommandView[] =>
  stage.sandbox.commandsFor(player, channel).flatMap((command) => commandViews(stage, command));

function quoteOf(original: Message | undefined): MessageView['quote'] {
  if (!original) return { text: 'Original message was deleted' };
  const [firstLine = ''] = original.content.split('\n');
  return { author: original.author.name, text: firstLine.replace(/^(#{1,3}|-#|>) /, '') };
}

function messageView(message: Message, shown: Message[]): MessageView {
  const { id, author, content, buttons, reactions, loading, origin, replyToId } = message;
  return {
    id,
    author,
    content,
    buttons,
    reactions,
    loading,
    quote: replyToId === undefined ? undefined : quoteOf(shown.find((other) => other.id === replyToId)),
    cause: origin?.commandName === undefined ? undefined : `${origin.user.name} used /${origin.commandName}`,
    attachments: message.attachments.map(({ id: attachmentId, name, description, bytes }) => ({
      name,
      description,
      url: `/attachments/${id}/${attachmentId}`,
      size: bytes.length,
      isImage: isImage(name),
    })),
    sentAt: message.createdAt,
    // Filling in a deferred reply is not shown as an edit.
    edited: message.revisions.length > (message.revisions[0]?.content === '' ? 2 : 1),
    ephemeral: message.viewer !== undefined,
  };
}

function unreadIn({ sandbox, lookedAt }: Stage, player: User, channel: Channel): number {
  const since = lookedAt.get(`${player.id}:${channel.id}`) ?? 0;
  return sandbox.messages(channel, player).filter(({ createdAt }) => createdAt > since).length;
}

export function viewOf(stage: Stage, player: User, channel: Channel): View {
  const { sandbox, guild } = stage;
  const channelView = ({ id, name, kind }: Channel): ChannelView =>
    kind === 'dm' ? { id: DM_ID, name: sandbox.bot.name, kind } : { id, name, kind: kind === 'friendDm' ? 'dm' : kind };
  const inGuild = sandbox.channels(guild);
  const withThreads = inGuild
    .filter(({ kind }) => kind === 'text')
    .flatMap((parent) => [parent, ...inGuild.filter(({ parentId }) => parentId === parent.id)]);
  const commands = commandsFor(stage, player, channel);
  const shown = sandbox.messages(channel, player);

  return {
    playerId: player.id,
    channel: channelView(channel),
    botIsOnline: sandbox.connectedShards().length > 0,
    players: stage.players.map(({ id, name }) => ({
      id,
      name,
      roles: (guild.rolesByMember.get(id) ?? []).map((role) => role.name),
    })),
    channels: [...withThreads, sandbox.dm(player)].map((each) => ({
      ...channelView(each),
      unread: unreadIn(stage, player, each),
    })),
    mentions: mentionsOf(stage),
    commands,
    starters: commands.slice(0, STARTERS),
    messages: shown.slice(-SHOWN_MESSAGES).map((message) => messageView(message, shown)),
  };
}
