// Gets a card's picture onto its message without keeping any player waiting. A new message that nobody is waiting for is
// posted together with its picture. Any other card goes out without its picture, which an edit adds afterwards.
import { PermissionFlagsBits, RequestMethod } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { drawPicture } from '../../view/pictures/attachment.ts';
import type { Painter } from '../../view/pictures/painter.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { UPLOAD_TIMEOUT_MS, type MessageAddress, type MessageClient } from '../messages/client.ts';
import type { Rest } from '../rest/rest.ts';
import type { Delivery } from './delivery.ts';

const POLL_MS = 100;
/** How long the edit that adds a picture waits while a game is using up the channel's rate limit. */
const GIVE_UP_AFTER_MS = 60_000;
/** The most posts that wait for their pictures. Any more go without, so that slow drawing cannot hold up the recaps. */
const MAX_WAITING = 10;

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
  rest: Rest;
  clock: Clock;
}

export function createPictures({ painter, client, channels, rest, clock }: PictureNeeds): Pictures {
  const waiting = new Set<Delivery>();
  const mayAttachIn = (channelId: string): boolean =>
    !channels.lacks(channelId, [PermissionFlagsBits.AttachFiles])?.length;

  /** Waits until an edit by the channel would take nothing from a move or a hide. Returns false if it gives up. */
  async function waitForSpareEdit(channelId: string): Promise<boolean> {
    const giveUpAt = clock.monotonic() + GIVE_UP_AFTER_MS;
    while (!rest.buckets.hasSpareEdit(channelId)) {
      if (clock.monotonic() > giveUpAt) return false;
      await clock.sleep(POLL_MS);
    }
    return true;
  }

  return {
    waiting: () => [...waiting],

    async drawFor(delivery) {
      const { card, channelId } = delivery;
      if (!mayAttachIn(channelId)) return;
      if (waiting.size >= MAX_WAITING) {
        // The picture is taken off the card, since otherwise a later edit would draw it and add it after all.
        delivery.card = { ...card, picture: undefined };
        return;
      }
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
      if (!file || (route.by === 'channel' && !(await waitForSpareEdit(route.channelId)))) return;
      const call = { method: RequestMethod.Patch, card, file, timeoutMs: UPLOAD_TIMEOUT_MS, isLowPriority: true };
      await client.request(route, call);
    },
  };
}
