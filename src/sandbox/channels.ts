// Creates, changes and deletes channels and threads, and sends the bot the event for each change.
import { dispatchChange } from './events.ts';
import type { Channel } from './model.ts';
import { channelPayload } from './payloads.ts';
import { channelsOf, guildOf, type State } from './state.ts';

type NewChannel = Pick<
  Channel,
  'kind' | 'name' | 'guildId' | 'parentId' | 'categoryId' | 'recipient' | 'members' | 'isVoice' | 'invited'
> & { id?: string };

function report(state: State, channel: Channel, action: 'CREATE' | 'UPDATE' | 'DELETE'): void {
  if (channel.guildId === undefined || channel.invited?.hasBot === false) return;
  const isThread = channel.kind === 'thread';
  const data = { ...channelPayload(state, channel), newly_created: (isThread && action === 'CREATE') || undefined };
  dispatchChange(state, `${isThread ? 'THREAD' : 'CHANNEL'}_${action}`, channel.guildId, data);
}

export function createChannel(state: State, { id = state.nextId(), ...rest }: NewChannel): Channel {
  // A channel that is created in a category starts with a copy of its overwrites. Nothing is inherited after that.
  const overwrites = new Map(state.channels.get(rest.categoryId ?? '')?.overwrites);
  const channel: Channel = { id, ...rest, overwrites, slowmodeSeconds: 0, archived: false, locked: false };
  state.channels.set(id, channel);
  state.histories.set(id, []);
  guildOf(state, channel)?.channelIds.add(id);
  report(state, channel, 'CREATE');
  return channel;
}

export const createThread = (state: State, parent: Channel, name: string, more?: Partial<NewChannel>): Channel =>
  createChannel(state, { ...more, kind: 'thread', name, guildId: parent.guildId, parentId: parent.id });

/** A mention in a private thread adds the bot to it. */
export function inviteBotTo(state: State, thread: Channel): void {
  thread.invited = { hasBot: true };
  report(state, thread, 'CREATE');
}

export function updateChannel(state: State, channel: Channel, changes: Partial<Channel>): void {
  report(state, Object.assign(channel, changes), 'UPDATE');
}

export function deleteChannel(state: State, channel: Channel): void {
  const guild = guildOf(state, channel);
  const others = guild ? channelsOf(state, guild) : [];
  for (const child of others.filter(({ categoryId }) => categoryId === channel.id)) {
    updateChannel(state, child, { categoryId: undefined });
  }
  const threads = others.filter(({ parentId }) => parentId === channel.id);
  for (const { id } of [...threads, channel]) {
    state.channels.delete(id);
    guild?.channelIds.delete(id);
  }
  // The threads get no event of their own: a bot has to work out that they went with their channel.
  report(state, channel, 'DELETE');
}
