// Builds everything that sends the bot's messages or reads a channel's, and wires those parts to each other.
import type { APIInteraction, APIMessage } from 'discord.js';
import type { Names } from '../engine/names.ts';
import type { ChannelReader } from '../engine/ports/channel.ts';
import type { OnDelivery } from '../engine/ports/outbox.ts';
import type { Monitor } from '../platform/monitor.ts';
import type { Store } from '../store/store.ts';
import type { Painter } from '../view/pictures/painter.ts';
import type { DiscordClock } from './clock.ts';
import type { ChannelCache } from './gateway/channel-cache.ts';
import { createReply, type Circumstances, type InteractionReply } from './interactions/reply.ts';
import { createMessageClient } from './messages/client.ts';
import { createEchoes } from './messages/echoes.ts';
import { createHistory } from './messages/history.ts';
import { isEphemeral, isOwnMessage } from './messages/own-message.ts';
import { presenceOf } from './messages/presence.ts';
import { createRecentMessages } from './messages/recent-messages.ts';
import { createHide } from './outbox/hide.ts';
import { createLateEdits } from './outbox/late-edits.ts';
import { createOutbox, type Outbox } from './outbox/outbox.ts';
import { createRecovery } from './outbox/recovery.ts';
import type { Application } from './rest/application.ts';
import type { Rest } from './rest/rest.ts';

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
  painter: Painter;
  names: Pick<Names, 'fillIn'>;
  onDelivery: OnDelivery;
  /** Another instance of the bot has answered an interaction first. */
  onDuplicateInstance: () => void;
}

export function createMessaging(needs: Needs): Messaging {
  const { application, rest, channels, clock, monitor, store, painter, names, onDelivery, onDuplicateInstance } = needs;
  const { botId } = application;
  const client = createMessageClient(application.id, rest, clock, monitor);
  const echoes = createEchoes(clock);
  const recentMessages = createRecentMessages();
  const lateEdits = createLateEdits({ client, echoes, store, clock, monitor });
  const hide = createHide({ client, echoes, lateEdits, channels, clock, monitor });
  const recovery = createRecovery({ botId, rest, client, hide, lateEdits, channels, clock });
  const forSending = { rest, client, echoes, recentMessages, lateEdits, clock, monitor };
  const forReplying = { ...forSending, onDuplicateInstance };

  return {
    outbox: createOutbox({ ...forSending, botId, channels, painter, hide, recovery, onDelivery }),
    reader: {
      ...createHistory({ botId, rest, channels, names, monitor }),
      presenceOf: (session, player) => presenceOf({ rest, channels, clock }, session, player),
    },
    replyTo: (interaction, circumstances) => createReply(forReplying, interaction, circumstances),
    onMessageCreate(message) {
      if (!isEphemeral(message)) recentMessages.add(message.channel_id, message.id);
      if (isOwnMessage(message, botId))
        echoes.report(message.interaction_metadata?.id ?? String(message.nonce), message);
    },
    onMessageUpdate: (message) => echoes.report(message.id, message),
    load: () => lateEdits.load(),
    flush: () => lateEdits.flush(),
  };
}
