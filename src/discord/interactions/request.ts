// Turns Discord's interaction payload into a `Request`, which is all that a handler needs to know of it.
import { ApplicationIntegrationType, ChannelType, InteractionContextType } from 'discord.js';
import { PermissionFlagsBits, PermissionsBitField, SnowflakeUtil, type APIInteraction } from 'discord.js';
import type { Names } from '../../engine/names.ts';
import { rejectionText, type Outcome } from '../../engine/rejections.ts';
import type { Move } from '../../games/game.ts';
import { languageOf } from '../../i18n/languages.ts';
import type { Clock } from '../../platform/clock.ts';
import { ephemeralCard } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import type { Line } from '../../view/text.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { Messaging } from '../messaging.ts';
import { channelIdOf, playerOf, type InteractionReply } from './reply.ts';

/** A command, a press or a modal's submission: who sent it, from where, and the way to answer it. */
export interface Request {
  /** The interaction's id. */
  id: string;
  player: string;
  roles: string[];
  /** The player's language, for what only they see. */
  language: string;
  /** The language for what the whole channel sees: the server's if it has chosen one, and otherwise the player's. */
  publicLanguage: string;
  /** It is empty in a DM, and for a server without the bot whose interactions arrive on the shard for DMs. */
  guildId: string;
  /**
   * The bot is no member here: a player has added it to their own apps, or a server has added only its commands. It
   * receives no messages then, and can answer only through interaction tokens.
   */
  isUserInstall: boolean;
  applicationId: string;
  channelId: string;
  /** For a thread: the channel that it is in. */
  parentId?: string;
  channelKind: 'dm' | 'text' | 'thread' | 'other';
  /** In a private thread the bot may be unable to post, whatever its permissions say. */
  mayBePrivateThread: boolean;
  isVoice: boolean;
  playerHas(permission: bigint): boolean;
  botHas(permission: bigint): boolean;
  /** Whether the player could post here themselves. If not, the bot posts nothing public for them either. */
  mayWrite: boolean;
  reply: InteractionReply;
  /** Answers with these lines, ephemerally. */
  tell(...lines: Line[]): void;
  /** Takes what the engine has made of the request. If that is a rejection, the player is told why. */
  conclude(outcome: Outcome): void;
}

export interface RequestNeeds {
  applicationId: string;
  clock: Clock;
  channels: ChannelCache;
  messaging: Pick<Messaging, 'replyTo'>;
  names: Pick<Names, 'cachedIn'>;
  languages: { ofServer(guildId: string): string | undefined };
}

/** What the gateway knows of the server that an interaction comes from. */
interface GuildFacts {
  hasBot: boolean;
  /** The interaction has arrived on the shard that the server belongs to. */
  isOnItsShard: boolean;
}

const THREADS: unknown[] = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** Whether the request comes from a player's DM with the bot, where there is nobody else. */
export const isBotDm = ({ channelKind, isUserInstall }: Request): boolean => channelKind === 'dm' && !isUserInstall;

/** The permission that it takes to post in a channel of this kind. */
export const sendPermission = (kind: Request['channelKind']): bigint =>
  kind === 'thread' ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;

/** The gateway lists every channel of the bot's own servers, so one of unknown `type` there is a thread. */
function channelKindOf(
  { guild_id }: APIInteraction,
  isUserInstall: boolean,
  type?: ChannelType,
): Request['channelKind'] {
  if (guild_id === undefined) return 'dm';
  if ((type === undefined && !isUserInstall) || THREADS.includes(type)) return 'thread';
  return type === ChannelType.GuildText ? 'text' : 'other';
}

const parentIn = ({ channel }: APIInteraction): string | null | undefined =>
  channel && 'parent_id' in channel ? channel.parent_id : undefined;

export function requestFrom(interaction: APIInteraction, guild: GuildFacts, needs: RequestNeeds): Request {
  const { applicationId, clock, channels, messaging, names, languages } = needs;
  const { member, channel, guild_id = '', authorizing_integration_owners: owners } = interaction;
  // Neither the owners nor the permissions tell whether the bot is a member: a server can add the commands without it.
  const isUserInstall = guild_id === '' ? interaction.context === InteractionContextType.PrivateChannel : !guild.hasBot;
  const guildId = guild.isOnItsShard ? guild_id : '';
  const channelId = channelIdOf(interaction);
  const type = channel?.type ?? channels.typeOf(channelId);
  const channelKind = channelKindOf(interaction, isUserInstall, type);

  // Permissions mean nothing in a DM.
  const has = (bits: string | undefined, permission: bigint): boolean =>
    channelKind === 'dm' || new PermissionsBitField(BigInt(bits ?? 0)).has(permission);
  const playerHas = (permission: bigint): boolean => has(member?.permissions, permission);
  const isTimedOut = Date.parse(member?.communication_disabled_until ?? '') > clock.now();
  const isLocked = channel !== undefined && 'thread_metadata' in channel && channel.thread_metadata?.locked === true;
  const mayWrite =
    playerHas(sendPermission(channelKind)) &&
    !isTimedOut &&
    (!isLocked || playerHas(PermissionFlagsBits.ManageThreads));
  const mayUseApp = ApplicationIntegrationType.GuildInstall in owners || playerHas(PermissionFlagsBits.UseExternalApps);

  const language = languageOf('locale' in interaction ? interaction.locale : undefined).code;
  const publicLanguage = (isUserInstall ? undefined : languages.ofServer(guild_id)) ?? language;
  const isForcedEphemeral = isUserInstall && !(mayWrite && mayUseApp);
  const reply = messaging.replyTo(interaction, { language, publicLanguage, isUserInstall, isForcedEphemeral });
  const tell = (...lines: Line[]): void =>
    void reply.show(withNames(ephemeralCard(...lines), names.cachedIn(guildId)), 'ephemeral');

  return {
    id: interaction.id,
    player: playerOf(interaction),
    roles: member?.roles ?? [],
    language,
    publicLanguage,
    guildId,
    isUserInstall,
    applicationId,
    channelId,
    parentId: channelKind === 'thread' ? (parentIn(interaction) ?? channels.parentOf(channelId)) : undefined,
    channelKind,
    mayBePrivateThread: channelKind === 'thread' && (type === undefined || type === ChannelType.PrivateThread),
    isVoice: type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice,
    playerHas,
    botHas: (permission) => has(interaction.app_permissions, permission),
    mayWrite,
    reply,
    tell,
    conclude(outcome) {
      if (outcome === 'replayed') reply.drop();
      else if (outcome !== 'done') tell(rejectionText(outcome));
    },
  };
}

/** The request as a move that says `text`. */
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
