// Decides which mentions a reader's client shows as names, and which as unknown users. A real client may also remember
// people from elsewhere. The sandbox's never does, because a bot cannot count on that.
import { shownMessages } from './messages.ts';
import type { Channel, Message, User } from './model.ts';
import { displayName } from './names.ts';
import { may } from './permissions.ts';
import type { State } from './state.ts';

/** Escapes and code are matched too, without an `id`, so that a mention inside them is passed over. */
const MENTION = /\\.|(`{1,3})(?!`).+?\1(?!`)|<@!?(?<id>\d+)>/gs;

const introduces = ({ author, origin }: Message, user: User): boolean =>
  author === user || (origin?.commandName !== undefined && origin.user === user);

function hasMet(state: State, reader: User, channel: Channel, user: User): boolean {
  if (user === reader || user === state.bot || channel.members?.includes(user)) return true;
  return shownMessages(state, channel, reader).some((message) => introduces(message, user));
}

export function namesAsSeen(state: State, message: Message, reader: User): Record<string, string> {
  const channel = state.channels.get(message.channelId);
  if (!channel || !may(state, reader, channel, 'ViewChannel') || (message.viewer ?? reader) !== reader) {
    throw new Error(`${reader.name} cannot see the message.`);
  }
  const known = [...message.content.matchAll(MENTION)]
    .flatMap(({ groups }) => state.users.get(groups?.id ?? '') ?? [])
    .filter((user) => message.pings.includes(user.id) || hasMet(state, reader, channel, user));
  return Object.fromEntries(known.map((user) => [user.id, displayName(state, user, channel)]));
}

export function textAsSeen(state: State, message: Message, reader: User): string {
  const names = namesAsSeen(state, message, reader);
  return message.content.replace(MENTION, (whole, _ticks, id: string | undefined) =>
    id === undefined ? whole : `@${names[id] ?? 'unknown-user'}`,
  );
}
