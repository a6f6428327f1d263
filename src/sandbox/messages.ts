// Stores messages, whoever wrote them, and tells the bot and the listeners.
import { inviteBotTo, updateChannel } from './channels.ts';
import { dispatch, INTENTS, reachesBot } from './events.ts';
import type { Body, Channel, Message, User } from './model.ts';
import { channelType, memberPayload, messagePayload } from './payloads.ts';
import { may } from './permissions.ts';
import { isEveryone } from './roles.ts';
import { announce, guildOf, type State } from './state.ts';

export const FLAGS = {
  suppressEmbeds: 1 << 2,
  ephemeral: 1 << 6,
  loading: 1 << 7,
  silent: 1 << 12,
  componentsV2: 1 << 15,
};
export const REPLY_TYPE = 19;
export const EMPTY_BODY: Body = { content: '', buttons: [], menus: [], attachments: [], embeds: [], pings: [] };
const EVENTS = { created: 'MESSAGE_CREATE', edited: 'MESSAGE_UPDATE', deleted: 'MESSAGE_DELETE' };

/** The part of a message that is fixed when it is created. */
export type Envelope = Pick<Message, 'author'> &
  Partial<Pick<Message, 'type' | 'flags' | 'viewer' | 'nonce' | 'webhookId' | 'replyToId' | 'origin'>>;

function eventData(state: State, channel: Channel, message: Message, hasIntent: boolean): object {
  // The events of an ephemeral message are those of a DM, wherever it is shown.
  const guild = message.viewer ? undefined : guildOf(state, channel);
  const place = { id: message.id, channel_id: channel.id, guild_id: guild?.id };
  if (message.deletedAt !== undefined) return place;
  return {
    ...messagePayload(state, message, hasIntent),
    ...place,
    channel_type: channelType(channel),
    nonce: message.editedAt === undefined ? message.nonce : undefined,
    member: guild && message.webhookId === undefined ? memberPayload(guild, message.author) : undefined,
  };
}

function report(state: State, kind: keyof typeof EVENTS, message: Message): void {
  announce(state, { kind, message });
  const channel = state.channels.get(message.channelId);
  if (!channel) return;
  if (!reachesBot(state, channel.guildId) || !may(state, state.bot, channel, 'ViewChannel')) return;
  const isAllOwn = message.author === state.bot && message.replyToId === undefined;
  dispatch(state, {
    name: EVENTS[kind],
    guildId: message.viewer ? undefined : channel.guildId,
    intent: channel.kind === 'dm' || message.viewer ? INTENTS.directMessages : INTENTS.guildMessages,
    data: eventData(state, channel, message, true),
    blanked: isAllOwn ? undefined : eventData(state, channel, message, false),
  });
}

type Pinged = Pick<Message, 'pinged' | 'pingedRoles' | 'pingedEveryone'>;

/** Whom these mentions notify. A mention of @everyone by its role's id notifies nobody. */
function whoIsPinged(state: State, channel: Channel, author: User, pings: string[]): Pinged {
  const guild = guildOf(state, channel);
  const mayPingAll = may(state, author, channel, 'MentionEveryone');
  const users = pings.flatMap((id) => state.users.get(id) ?? []);
  const roles = pings.flatMap((id) => guild?.roles.get(id) ?? []).filter((role) => !isEveryone(role));
  return {
    pinged: users.filter((user) => may(state, user, channel, 'ViewChannel')).map(({ id }) => id),
    pingedRoles: roles.filter(({ mentionable }) => mentionable || mayPingAll).map(({ id }) => id),
    pingedEveryone: mayPingAll && pings.includes('everyone'),
  };
}

const layoutFlagOf = ({ layout }: Body): number => (layout ? FLAGS.componentsV2 : 0);

export function createMessage(state: State, channel: Channel, envelope: Envelope, body: Body): Message {
  const { type = 0, flags = 0, viewer } = envelope;
  if (channel.archived && !viewer) updateChannel(state, channel, { archived: false });
  if (channel.invited?.hasBot === false && body.pings.includes(state.bot.id)) inviteBotTo(state, channel);
  const createdAt = state.clock.now();
  const notified = !(flags & (FLAGS.silent | FLAGS.ephemeral));
  const message: Message = {
    id: state.nextId(),
    channelId: channel.id,
    ...envelope,
    ...body,
    type,
    flags: flags | layoutFlagOf(body),
    notified,
    pushText: notified && !body.layout ? body.content : '',
    ...whoIsPinged(state, channel, envelope.author, notified ? body.pings : []),
    loading: Boolean(flags & FLAGS.loading),
    reactions: [],
    revisions: [{ ...body, at: createdAt }],
    createdAt,
  };
  state.messages.set(message.id, message);
  state.histories.get(channel.id)?.push(message);
  report(state, 'created', message);
  return message;
}

export function reviseMessage(state: State, message: Message, body: Body): void {
  Object.assign(message, body, { flags: (message.flags & ~FLAGS.loading) | layoutFlagOf(body), loading: false });
  // An edit is dated by the clock that ids use, since bots compare its time with the ids of later messages.
  message.editedAt = state.clock.date();
  message.revisions.push({ ...body, at: state.clock.now() });
  report(state, 'edited', message);
}

export function addReaction(state: State, message: Message, emoji: string): void {
  if (message.reactions.includes(emoji)) return;
  message.reactions.push(emoji);
  announce(state, { kind: 'reacted', message });
}

export function deleteMessage(state: State, { id }: Message): void {
  const message = state.messages.get(id);
  if (!message || message.deletedAt !== undefined) return;
  message.deletedAt = state.clock.now();
  report(state, 'deleted', message);
}

export const isPublic = (message: Message): boolean => message.deletedAt === undefined && !message.viewer;

export function shownMessages(state: State, channel: Channel, user?: User): Message[] {
  if (user && channel.members?.includes(user) === false) return [];
  const history = state.histories.get(channel.id) ?? [];
  return history.filter(({ deletedAt, viewer }) => deletedAt === undefined && (!viewer || viewer === user));
}
