// A server's AutoMod can refuse a whole card for one name or prize on it. The card is then sent again without what
// people wrote, so that one member's nickname cannot stop everyone's game.
import { RESTJSONErrorCodes } from 'discord.js';
import type { LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { playersOn, withoutPlayer, withoutUserText } from '../../view/players.ts';
import { renderText } from '../render/markdown.ts';
import type { Outcome } from '../rest/api.ts';
import { hasCode } from '../rest/failure.ts';

export const isFiltered = (outcome: Outcome<unknown>): boolean =>
  outcome.failed !== undefined &&
  (hasCode(outcome, RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration) ||
    hasCode(outcome, RESTJSONErrorCodes.MessageBlockedByHarmfulLinksFilter));

/**
 * What to send in place of a refused card, in order. The first has mentions for names. AutoMod can also limit the
 * mentions in a message, so the second keeps only those that ping.
 */
export function fallbacksFor(card: LocalizedCard): LocalizedCard[] {
  const withMentions = withoutUserText(card);
  const unpinged = playersOn(withMentions).filter((player) => !card.delivery.pings?.includes(player));
  const fallbacks = [localize(withMentions), localize(unpinged.reduce(withoutPlayer, withMentions))];
  return fallbacks.filter((fallback, index) => renderText(fallback) !== renderText(fallbacks[index - 1] ?? card));
}
