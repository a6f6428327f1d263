import {
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  PermissionFlagsBits,
  PermissionsBitField,
  SnowflakeUtil,
} from 'discord.js';
import type { APIChatInputApplicationCommandInteractionData, APIInteraction } from 'discord.js';
import type { Names } from '../../engine/names.ts';
import { wordsFor, type Outcome } from '../../engine/rejections.ts';
import type { Languages } from '../../features/setup/languages.ts';
import type { Move } from '../../games/game.ts';
import { languageOf } from '../../i18n/languages.ts';
import type { Clock } from '../../platform/clock.ts';
import { ephemeralCard } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import type { Line } from '../../view/text.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { Messaging } from '../messaging.ts';
import { channelIdOf, playerOf, type InteractionReply } from './reply.ts';

/** A command, click or modal: who sent it, from where, and the way to answer. */
export interface Request {
  id: string;
  player: string;
  roles: string[];
  /** For what only this player sees. */
  language: string;
  /** For what they show to the channel: the server's, if it has chosen one. */
  publicLanguage: string;
  /** Empty in a DM, and for a server without the bot whose interactions come to the DMs' shard. */
  guildId: string;
  /** The bot is no member here, so it hears no messages, and has only tokens to answer with. */
  isUserInstall: boolean;
  applicationId: string;
  channelId: string;
  /** For a thread: the channel that it is in. */
  parentId?: string;
  place: 'dm' | 'text' | 'thread' | 'other';
  /** In a private thread the bot may be unable to post, whatever its permissions say. */
  mayBePrivateThread: boolean;
  isVoice: boolean;
  playerHas(permission: bigint): boolean;
  botHas(permission: bigint): boolean;
  /** Whether the player could have posted here themselves. */
  mayWrite: boolean;
  reply: InteractionReply;
  /** Answers with a note that only the player sees. */
  tell(...lines: Line[]): void;
  /** Says why nothing happened, unless the game has answered. `key` is that game's. */
  conclude(outcome: Outcome, key?: string): void;
}

export interface Options {
  subcommand?: string;
  values: Record<string, string | number | boolean | undefined>;
  text(name: string): string | undefined;
  /** For an option that names a user. */
  isBot(name: string): boolean;
}

export const isWithBotAlone = ({ place, isUserInstall }: Request): boolean => place === 'dm' && !isUserInstall;

const THREADS: unknown[] = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

export const sendPermission = (place: Request['place']): bigint =>
  place === 'thread' ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;

/** The gateway has named every channel of the bot's own servers, so one of unknown `type` there is a thread. */
function placeOf({ guild_id }: APIInteraction, isUserInstall: boolean, type?: ChannelType): Request['place'] {
  if (guild_id === undefined) return 'dm';
  if ((type === undefined && !isUserInstall) || THREADS.includes(type)) return 'thread';
  return type === ChannelType.GuildText ? 'text' : 'other';
}

const parentIn = ({ channel }: APIInteraction): string | null | undefined =>
  channel && 'parent_id' in channel ? channel.parent_id : undefined;

/** What the gateway knows of an interaction's server. */
export interface Arrival {
  hasBot: boolean;
  isOnItsShard: boolean;
}

export function requestFrom(
  {
    applicationId,
    clock,
    channels,
    messaging,
    names,
    languages,
  }: {
    applicationId: string;
    clock: Clock;
    channels: ChannelCache;
    messaging: Messaging;
    names: Names;
    languages: Languages;
  },
  interaction: APIInteraction,
  arrival: Arrival,
): Request {
  const { member, channel, guild_id: guildId = '', authorizing_integration_owners: owners } = interaction;
  // Neither the owners nor the permissions tell: a server can add the commands without the bot.
  const isUserInstall =
    guildId === '' ? interaction.context === InteractionContextType.PrivateChannel : !arrival.hasBot;
  const now = clock.now();
  const channelId = channelIdOf(interaction);
  const type = channel?.type ?? channels.typeOf(channelId);
  const place = placeOf(interaction, isUserInstall, type);
  // Permissions mean nothing in a DM.
  const has = (bits: string | undefined, permission: bigint): boolean =>
    place === 'dm' || new PermissionsBitField(BigInt(bits ?? 0)).has(permission);
  const playerHas = (permission: bigint): boolean => has(member?.permissions, permission);

  const isTimedOut = Date.parse(member?.communication_disabled_until ?? '') > now;
  const isLocked = channel !== undefined && 'thread_metadata' in channel && channel.thread_metadata?.locked === true;
  const mayWrite =
    playerHas(sendPermission(place)) && !isTimedOut && (!isLocked || playerHas(PermissionFlagsBits.ManageThreads));
  const mayUseApp = ApplicationIntegrationType.GuildInstall in owners || playerHas(PermissionFlagsBits.UseExternalApps);
  const language = languageOf('locale' in interaction ? interaction.locale : undefined).code;
  const publicLanguage = (isUserInstall ? undefined : languages.ofServer(guildId)) ?? language;
  const reply = messaging.replyTo(interaction, {
    language,
    publicLanguage,
    isUserInstall,
    isForcedEphemeral: isUserInstall && !(mayWrite && mayUseApp),
  });
  const server = arrival.isOnItsShard ? guildId : '';
  const tell = (...lines: Line[]): void =>
    void reply.show(withNames(ephemeralCard(...lines), names.heldIn(server)), 'ephemeral');
  return {
    id: interaction.id,
    player: playerOf(interaction),
    roles: member?.roles ?? [],
    language,
    publicLanguage,
    guildId: server,
    isUserInstall,
    applicationId,
    channelId,
    parentId: place === 'thread' ? (parentIn(interaction) ?? channels.parentOf(channelId)) : undefined,
    place,
    mayBePrivateThread: place === 'thread' && (type === undefined || type === ChannelType.PrivateThread),
    isVoice: type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice,
    playerHas,
    botHas: (permission) => has(interaction.app_permissions, permission),
    mayWrite,
    reply,
    tell,
    conclude(outcome, key = '') {
      if (outcome === 'replayed') reply.drop();
      else if (outcome !== 'done') tell(wordsFor(outcome, { key, now }));
    },
  };
}

export function optionsFrom(
  data: Pick<APIChatInputApplicationCommandInteractionData, 'options' | 'resolved'>,
): Options {
  const { options: given = [], resolved } = data;
  const [first] = given;
  if (first?.type === ApplicationCommandOptionType.Subcommand)
    return { ...optionsFrom({ options: first.options, resolved }), subcommand: first.name };
  const values = Object.fromEntries(
    given.flatMap((option) => ('value' in option ? [[option.name, option.value] as const] : [])),
  );
  return {
    values,
    text: (name) => values[name]?.toString(),
    isBot: (name) => resolved?.users?.[String(values[name])]?.bot === true,
  };
}

export const moveBy = ({ id, player, roles, language, reply }: Request, text: string): Move => ({
  kind: 'move',
  id,
  player,
  roles,
  text,
  language,
  via: 'interaction',
  isPress: reply.source !== undefined,
  sentAt: SnowflakeUtil.timestampFrom(id),
});
