import type { LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t, type Line } from '../../view/text.ts';
import { fitsMessage, renderText } from '../render/render.ts';
import type { Queued } from '../transport.ts';

const TOLD_IN_FULL = 3;
const BRIEFS_SHOWN = 10;
/** More would not fit a message if each has to be told. */
const MAX_MERGED = 50;

/** One card that says what several did. `skipped` counts earlier ones that there was no room to keep. */
export function merge(cards: LocalizedCard[], skipped = 0): LocalizedCard {
  const [only] = cards;
  if (only && cards.length === 1 && skipped === 0) return only;

  const said = ({ lines }: LocalizedCard): string => renderText({ lines });
  const distinct = cards.filter(
    (card, place) => !card.delivery.ephemeral || !cards.slice(0, place).some((earlier) => said(earlier) === said(card)),
  );
  const summaries = distinct.filter(({ delivery }) => delivery.summary);
  const unshown = summaries.slice(0, -BRIEFS_SHOWN).filter(({ delivery }) => !delivery.mustBeListed);
  const more = skipped + unshown.length;
  const lines = distinct
    .filter((card) => !unshown.includes(card))
    .flatMap((card): Line[] =>
      card.delivery.summary && summaries.length > TOLD_IN_FULL ? [card.delivery.summary] : card.lines,
    );

  const newest = cards.findLast(({ delivery }) => !delivery.ephemeral);
  const notShown = more > 0 ? [{ small: t('game.notShown', { more }) }] : [];
  const pings = [...new Set(cards.flatMap((card) => card.delivery.pings ?? []))];
  const merged = {
    lines: [...notShown, ...lines],
    prompt: newest?.prompt,
    buttons: newest?.buttons,
    ...(pings.length > 0 && { delivery: { pings } }),
  };
  return localize(merged, (newest ?? only)?.language);
}

/** The cards at the front of a queue that can go as one message. */
export function nextBatch(queue: Queued[], skipped: number): Queued[] {
  // A note would lose its buttons among other cards.
  const goesAlone = ({ card, recovered }: Queued): boolean =>
    card.delivery.flash !== undefined ||
    recovered !== undefined ||
    (card.delivery.ephemeral === true && (card.buttons ?? []).length > 0);
  // A message has one interaction to answer, and one nonce by which a restart finds it.
  const endsBatch = (outgoing: Queued): boolean =>
    goesAlone(outgoing) || outgoing.card.delivery.durable === true || outgoing.reply?.canBePublic() === true;

  const fits = (batch: Queued[]): boolean =>
    fitsMessage(
      merge(
        batch.map(({ card }) => card),
        skipped,
      ),
    );
  const last = queue.findIndex(
    (outgoing, place) => endsBatch(outgoing) || queue.slice(place + 1, place + 2).some(goesAlone),
  );
  const batch = queue.slice(0, Math.min(last < 0 ? Infinity : last + 1, MAX_MERGED));
  while (batch.length > 1 && !fits(batch)) batch.pop();
  return batch;
}
