// Cards that pile up in a send queue go out as one message. This decides which cards those are, and what it says.
import type { LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t, type Line } from '../../view/text.ts';
import { fitsMessage, renderText } from '../render/markdown.ts';
import { isFlash, type Delivery } from './delivery.ts';

/** If more cards than this have a summary, each is cut down to it. */
const MAX_IN_FULL = 3;
/** Older summaries than these are only counted, unless they must be listed. */
const MAX_SUMMARIES = 10;
/** More cards would not fit a message if each must be listed. */
const MAX_MERGED = 50;

/** Makes one card that says what all of these do. `skipped` counts earlier cards that a full queue has dropped. */
export function merge(deliveries: Delivery[], skipped: number): LocalizedCard {
  const cards = deliveries.map(({ card }) => card);
  const [first] = cards;
  if (first && cards.length === 1 && skipped === 0) return first;

  const texts = cards.map(({ lines }) => renderText({ lines }));
  const isRepeat = (index: number): boolean => texts.slice(0, index).some((text) => text === texts[index]);
  const distinct = cards.filter(({ delivery }, index) => !(delivery.ephemeral && isRepeat(index)));
  const withSummary = distinct.filter(({ delivery }) => delivery.summary);
  const unlisted = withSummary.slice(0, -MAX_SUMMARIES).filter(({ delivery }) => !delivery.mustBeListed);
  const lines = distinct
    .filter((card) => !unlisted.includes(card))
    .flatMap(({ lines, delivery: { summary } }): Line[] =>
      summary && withSummary.length > MAX_IN_FULL ? [summary] : lines,
    );

  const more = skipped + unlisted.length;
  const newest = cards.findLast(({ delivery }) => !delivery.ephemeral);
  const pings = [...new Set(cards.flatMap(({ delivery }) => delivery.pings ?? []))];
  const pingsRole = cards.find(({ delivery }) => delivery.pingsRole)?.delivery.pingsRole;
  const merged = {
    accent: newest?.accent,
    title: newest?.title,
    lines: more > 0 ? [{ small: t('game.notShown', { more }) }, ...lines] : lines,
    prompt: newest?.prompt,
    picture: newest?.picture,
    buttons: newest?.buttons,
    delivery: { ...(pings.length > 0 && { pings }), ...(pingsRole && { pingsRole }) },
  };
  return localize(merged, (newest ?? first)?.language);
}

/** An ephemeral card with buttons goes alone because it would lose them among other cards. */
function goesAlone(delivery: Delivery): boolean {
  const { card, state } = delivery;
  return isFlash(delivery) || state.name === 'recovered' || Boolean(card.delivery.ephemeral && card.buttons?.length);
}

/** A message can answer only one interaction, and has only one nonce by which a restart finds it. */
const mustBeLast = ({ card, reply }: Delivery): boolean =>
  card.delivery.durable === true || reply?.canBePublic() === true;

/** The cards at the front of a queue that can go as one message. */
export function mergeable(queue: Delivery[], skipped: number): Delivery[] {
  const endsMessage = (delivery: Delivery, index: number): boolean =>
    mustBeLast(delivery) || queue.slice(index, index + 2).some(goesAlone);
  const count = queue.findIndex(endsMessage) + 1 || queue.length;
  const batch = queue.slice(0, Math.min(count, MAX_MERGED));
  while (batch.length > 1 && !fitsMessage(merge(batch, skipped))) batch.pop();
  return batch;
}
