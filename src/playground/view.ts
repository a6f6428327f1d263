// Builds the `View` that the page draws: everything that one player sees in one channel of the sandbox.
import { isSubcommand, OPTION_TYPES } from '../sandbox/command-input.ts';
import type { Channel, Command, CommandOption, Described, Locale, Message, Role, User } from '../sandbox/index.ts';
import { translationFor } from '../sandbox/locales.ts';
import { isOfType } from '../sandbox/payloads.ts';
import { componentViews } from './component-views.ts';
import { languagesFor } from './languages.ts';
import { menuView, type ViewMenu } from './menus.ts';
import {
  channelsBeside,
  channelsOf,
  channelView,
  EVERYONE,
  mentionsIn,
  noteOn,
  rolesIn,
  usersIn,
  whyNoCommands,
} from './places.ts';
import type { CommandView, MessageView, Names, OptionView, View } from './protocol.ts';
import type { Stage } from './stage.ts';

const SHOWN_MESSAGES = 200;
const STARTERS = 3;

const descriptionIn = (locale: Locale, item: Described): string =>
  translationFor(locale, item.description_localizations) ?? item.description;

function valuesOf(
  stage: Stage,
  channel: Channel,
  locale: Locale,
  option: CommandOption,
): Pick<OptionView, 'kind' | 'choices'> {
  const { type, choices = [] } = option;
  const plain = (values: string[]): OptionView['choices'] => values.map((value) => ({ value, names: [] }));
  if (type === OPTION_TYPES.boolean) return { kind: 'boolean', choices: plain(['true', 'false']) };
  if (type === OPTION_TYPES.user || type === OPTION_TYPES.role) {
    const named = type === OPTION_TYPES.user ? usersIn(stage, channel) : rolesIn(stage, channel);
    const everyone = type === OPTION_TYPES.role && channel.guildId === stage.guild.id ? [EVERYONE] : [];
    return { kind: 'mention', choices: plain([...named.map(({ name }) => `@${name}`), ...everyone]) };
  }
  if (type === OPTION_TYPES.channel) {
    const fitting = channelsBeside(stage, channel).filter((each) => isOfType(each, option.channel_types));
    return { kind: 'channel', choices: plain(fitting.map(({ name }) => `#${name}`)) };
  }
  return {
    kind: type === OPTION_TYPES.string ? 'text' : 'number',
    choices: choices.map(({ name, name_localizations: translations, value }) => ({
      value: String(value),
      names: [translationFor(locale, translations) ?? name, name],
    })),
  };
}

function optionView(stage: Stage, channel: Channel, locale: Locale, option: CommandOption): OptionView {
  const { name, required = false, min_value: min, max_value: max } = option;
  const description = descriptionIn(locale, option);
  const bounds = min === undefined || max === undefined ? undefined : `${min} to ${max}`;
  return { name, description, required, bounds, ...valuesOf(stage, channel, locale, option) };
}

function commandViews(stage: Stage, channel: Channel, locale: Locale, command: Command | CommandOption): CommandView[] {
  const { name, options = [] } = command;
  if (options.some(isSubcommand)) {
    return options.flatMap((subcommand) =>
      commandViews(stage, channel, locale, { ...subcommand, name: `${name} ${subcommand.name}` }),
    );
  }
  const description = descriptionIn(locale, command);
  return [{ name, description, options: options.map((option) => optionView(stage, channel, locale, option)) }];
}

export const commandsFor = (stage: Stage, player: User, channel: Channel): CommandView[] =>
  stage.sandbox.commandsFor(player, channel).flatMap((command) => commandViews(stage, channel, player.locale, command));

/** What all messages of a channel are drawn with, for one player. */
interface ChannelContext {
  shown: Message[];
  pingsPlayer: (message: Message) => boolean;
  viewMenu: ViewMenu;
  nameOf: (user: User) => string;
  namesIn: (message: Message) => Names;
}

function quoteOf({ shown, nameOf, namesIn }: ChannelContext, id: string): MessageView['quote'] {
  const original = shown.find((other) => other.id === id);
  if (!original) return { text: 'Original message was deleted', names: {} };
  const [firstLine = ''] = original.content.split('\n');
  return { author: nameOf(original.author), text: firstLine.replace(/^(#{1,3}|-#|>) /, ''), names: namesIn(original) };
}

function messageView(context: ChannelContext, message: Message): MessageView {
  const { pingsPlayer, viewMenu, nameOf, namesIn } = context;
  const { id, author, reactions, loading, origin, replyToId } = message;
  return {
    id,
    author: { id: author.id, name: nameOf(author), bot: author.bot },
    components: componentViews(message, viewMenu),
    names: namesIn(message),
    reactions,
    loading,
    quote: replyToId === undefined ? undefined : quoteOf(context, replyToId),
    cause: origin?.commandName === undefined ? undefined : `${nameOf(origin.user)} used /${origin.commandName}`,
    sentAt: message.createdAt,
    // Filling in a deferred reply is not shown as an edit.
    edited: message.revisions.length > (message.revisions[0]?.content === '' ? 2 : 1),
    ephemeral: message.viewer !== undefined,
    pingsPlayer: pingsPlayer(message),
  };
}

function unreadIn({ sandbox, lookedAt }: Stage, player: User, channel: Channel): number {
  const since = lookedAt.get(`${player.id}:${channel.id}`) ?? 0;
  return sandbox.messages(channel, player).filter(({ createdAt }) => createdAt > since).length;
}

export function viewOf(stage: Stage, player: User, channel: Channel): View {
  const { sandbox, time } = stage;
  const commands = commandsFor(stage, player, channel);
  const shown = sandbox.messages(channel, player);
  const rolesOf = (user: User): Role[] => stage.roles.filter((role) => sandbox.hasRole(user, role));
  const nameOf = (user: User): string => sandbox.displayName(user, channel);
  const context: ChannelContext = {
    shown,
    pingsPlayer: ({ pings, pingedRoles, pingedEveryone }) =>
      pings.includes(player.id) || pingedEveryone || rolesOf(player).some(({ id }) => pingedRoles.includes(id)),
    viewMenu: (menu) => menuView(stage, channel, menu),
    nameOf,
    namesIn: (message) => sandbox.namesAsSeen(message, player),
  };

  return {
    playerId: player.id,
    locale: player.locale,
    languages: languagesFor(stage, player),
    channel: channelView(stage, channel),
    note: noteOn(stage, channel),
    botIsOnline: sandbox.connectedShards().length > 0,
    now: time.clock.now(),
    isSkipping: time.isSkipping(),
    players: stage.players.map((each) => ({
      id: each.id,
      name: nameOf(each),
      roles: rolesOf(each).map((role) => role.name),
    })),
    channels: channelsOf(stage, player).map((each) => ({
      ...channelView(stage, each),
      unread: unreadIn(stage, player, each),
    })),
    mentions: mentionsIn(stage, channel),
    commands,
    whyNoCommands: commands.length === 0 ? whyNoCommands(stage, player, channel) : undefined,
    starters: commands.slice(0, STARTERS),
    messages: shown.slice(-SHOWN_MESSAGES).map((message) => messageView(context, message)),
  };
}
