// Gets a card's picture onto its message without keeping any player waiting. A card that someone is waiting for goes
// out without its picture, which an edit adds afterwards. Any other card waits for its picture, and saves that edit.
import { PermissionFlagsBits, RequestMethod } from 'discord.js';
import type { LocalizedCard } from '../../view/card.ts';
import { drawPicture } from '../../view/pictures/attachment.ts';
import type { Painter } from '../../view/pictures/painter.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { UPLOAD_TIMEOUT_MS, type MessageAddress, type MessageClient } from '../messages/client.ts';
import type { Delivery } from './delivery.ts';

export interface Pictures {
  /** Gives the delivery its `file`, if that can be drawn and posted. */
  drawFor(delivery: Delivery): Promise<void>;
  /** The deliveries that are waiting for `drawFor`. */
  waiting(): Delivery[];
  /** Makes one try at adding the card's picture to the message that shows the card. */
  add(address: MessageAddress, card: LocalizedCard): Promise<void>;
}

export interface PictureNeeds {
  painter: Painter;
  client: MessageClient;
  channels: ChannelCache;
}

export function createPictures({ painter, client, channels }: PictureNeeds): Pictures {
  const waiting = new Set<Delivery>();
  const mayAttachIn = (channelId: string): boolean =>
    !channels.lacks(channelId, [PermissionFlagsBits.AttachFiles])?.length;

  return {
    waiting: () => [...waiting],

    async drawFor(delivery) {
      const { card, channelId } = delivery;
      if (!mayAttachIn(channelId)) return;
      waiting.add(delivery);
      const file = await drawPicture(painter, card, channelId);
      waiting.delete(delivery);
      // The card has been rewritten if one of its players has had their data deleted meanwhile.
      if (delivery.card === card) delivery.file = file;
    },

    async add(address, card) {
      // An edit by token needs no permission.
      const [route] = client.routesTo(address).filter(({ by }) => by === 'token' || mayAttachIn(address.channelId));
      const file = route && (await drawPicture(painter, card, address.channelId));
      const call = { method: RequestMethod.Patch, card, file, timeoutMs: UPLOAD_TIMEOUT_MS, isLowPriority: true };
      if (file) await client.request(route, call);
    },
  };
}
