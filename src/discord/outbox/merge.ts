import { say, type Line, type Worded } from '../../view/card.ts';
import type { Outgoing } from '../../engine/ports.ts';
import { worded } from '../../view/localize.ts';
import { fitsMessage, renderText } from '../render/render.ts';

const TOLD_IN_FULL = 3;
const BRIEFS_SHOWN = 10;
/** More would not fit a message if each has to be told. */
const MOST_MERGED = 50;

/** One card that says what several did. `skipped` counts earlier ones that there was no room to keep. */
export function merge(cards: Worded[], skipped = 0): Worded {
  const [only] = cards;
  if (only && cards.length === 1 && skipped === 0) return only;

  const said = ({ lines }: Worded): string => renderText({ lines });
  const distinct = cards.filter(
    (card, place) => !card.aside || !cards.slice(0, place).some((earlier) => said(earlier) === said(card)),
  );
  const briefs = distinct.filter(({ brief }) => brief);
  const unshown = briefs.slice(0, -BRIEFS_SHOWN).filter(({ isOwed }) => !isOwed);
  const more = skipped + unshown.length;
  const lines = distinct
    .filter((card) => !unshown.includes(card))
    .flatMap((card): Line[] => (card.brief && briefs.length > TOLD_IN_FULL ? [card.brief] : card.lines));

  const newest = cards.findLast(({ aside }) => !aside);
  const summary = more > 0 ? [{ small: say('game.notShown', { more }) }] : [];
  const pings = [...new Set(cards.flatMap((card) => card.pings ?? []))];
  const merged = {
    lines: [...summary, ...lines],
    prompt: newest?.prompt,
    buttons: newest?.buttons,
    ...(pings.length > 0 && { pings }),
  };
  return worded(merged, (newest ?? only)?.language);
}

/** The cards at the front of a queue that can go as one message. */
export function nextBatch(queue: Outgoing[], skipped: number): Outgoing[] {
  // A note would lose its buttons among other cards.
  const goesAlone = ({ card, leftover }: Outgoing): boolean =>
    card.flash !== undefined || leftover !== undefined || (card.aside === true && (card.buttons ?? []).length > 0);
  // A message has one interaction to answer, and one nonce by which a restart finds it.
  const endsBatch = (outgoing: Outgoing): boolean =>
    goesAlone(outgoing) || outgoing.card.durable === true || outgoing.reply?.isFresh() === true;

  const fits = (batch: Outgoing[]): boolean =>
    fitsMessage(
      merge(
        batch.map(({ card }) => card),
        skipped,
      ),
    );
  const last = queue.findIndex(
    (outgoing, place) => endsBatch(outgoing) || queue.slice(place + 1, place + 2).some(goesAlone),
  );
  const batch = queue.slice(0, Math.min(last < 0 ? Infinity : last + 1, MOST_MERGED));
  while (batch.length > 1 && !fits(batch)) batch.pop();
  return batch;
}
