// Builds everything that sends the bot's messages or reads a channel's, and wires those parts to each other.
import type { APIInteraction, APIMessage } from 'discord.js';
import type { Names } from '../engine/names.ts';
import type { ChannelReader } from '../engine/ports/channel.ts';
import type { OnDelivery } from '../engine/ports/outbox.ts';
import type { Monitor } from '../platform/monitor.ts';
import type { Store } from '../store/store.ts';
import type { DiscordClock } from './clock.ts';
import type { ChannelCache } from './gateway/channel-cache.ts';
import { createReply, type Circumstances, type InteractionReply } from './interactions/reply.ts';
import { createEchoes } from './messages/echoes.ts';
import { createHistory } from './messages/history.ts';
import { isEphemeral, isOwnMessage } from './messages/own-message.ts';
import { presenceOf } from './messages/presence.ts';
import { createTails } from './messages/tails.ts';
import { createLateEdits } from './outbox/late-edits.ts';
import { createOutbox, type Outbox } from './outbox/outbox.ts';
import type { Application } from './rest/application.ts';
import type { Rest } from './rest/rest.ts';
import type { Transport } from './transport.ts';

export interface Messaging {
  outbox: Outbox;
  reader: ChannelReader;
  /** Begins the answer to an interaction. It is deferred by itself if nothing has answered it in time. */
  replyTo(interaction: APIInteraction, circumstances: Circumstances): InteractionReply;
  /** These two take every message that the gateway reports as created or as edited. */
  onMessageCreate(message: APIMessage): void;
  onMessageUpdate(message: APIMessage): void;
  /** Takes over the unconfirmed edits that an earlier process was watching. */
  load(): Promise<void>;
  /** Resolves when all that the next process needs to know is saved. */
  flush(): Promise<void>;
}

interface Needs {
  application: Pick<Application, 'id' | 'botId'>;
  rest: Rest;
  channels: ChannelCache;
  clock: DiscordClock;
  monitor: Monitor;
  store: Store;
  names: Pick<Names, 'fillIn'>;
  onDelivery: OnDelivery;
  /** Another instance of the bot has answered an interaction first. */
  onDuplicateInstance: () => void;
}

export function createMessaging({ application, rest, store, names, onDelivery, ...needs }: Needs): Messaging {
  const transport: Transport = {
    ...needs,
    ...rest,
    applicationId: application.id,
    botId: application.botId,
    echoes: createEchoes(),
    tails: createTails(),
    lateEdits: createLateEdits(store, () => transport),
  };
  return {
    outbox: createOutbox(transport, onDelivery),
    reader: {
      ...createHistory(transport, names),
      presenceOf: (session, player) => presenceOf(transport, session, player),
    },
    replyTo: (interaction, circumstances) => createReply(transport, interaction, circumstances),
    onMessageCreate(message) {
      if (!isEphemeral(message)) transport.tails.note(message.channel_id, message.id);
      if (isOwnMessage(message, application.botId))
        transport.echoes.report(message.interaction_metadata?.id ?? String(message.nonce), message);
    },
    onMessageUpdate(message) {
      if (message.edited_timestamp) transport.echoes.report(message.id, message);
    },
    load: () => transport.lateEdits.load(),
    flush: () => transport.lateEdits.flush(),
  };
}
