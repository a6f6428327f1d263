// Adds to a game's own card what every game has: ids for its buttons, a hint on how to answer, and Play again.
import type { Over } from '../../games/game.ts';
import { withDelivery, withLines, type Button, type Card } from '../../view/card.ts';
import { t, type Line } from '../../view/text.ts';
import { bringBackButton, forQuestion, openQuestion, startButton } from '../buttons.ts';
import { hasChannelRoute, isOnOwnCard } from '../placement.ts';
import { policyOf } from '../policy.ts';
import type { Session } from '../session.ts';

/** Tells players how to add the app. A friend who has only pressed buttons has results stored, but no /privacy. */
export const installLine = (link: string): Line => ({ small: t('game.install', { url: link }) });

/** The card of a step that ends the game. */
export function finishedCard(card: Card, session: Session, step: Over, installLink?: string): Card {
  const { game, id, options, placement, isUserInstall } = session;
  const { playAgain, resendsEnding } = policyOf(game);
  const again = startButton(t('button.playAgain'), placement === 'private' ? 'private' : 'here', game.kind, options);
  const review = game.audience === 'solo' ? t('button.review') : t('button.myResult');
  const buttons: Button[] = [
    ...(playAgain ? [{ ...again, tone: 'primary' as const }] : []),
    ...(step.reviewable ? [{ label: review, action: ['review', id] }] : []),
    ...(card.buttons ?? []),
  ];
  const install = isUserInstall && installLink && step.results?.length ? [installLine(installLink)] : [];
  return withDelivery(withLines({ ...card, buttons }, ...install), { durable: resendsEnding });
}

/**
 * An interaction token expires after 15 minutes. If it does so during a flash, only a press can still edit the message.
 * So such a flash gets a button if it has none, and its buttons go to the `flash` handler, which hides it when need be.
 */
function withFlashButtons(card: Card): Card {
  const { buttons = [{ label: t('button.stuck'), action: [] }] } = card;
  return { ...card, buttons: buttons.map((button) => ({ ...button, action: ['flash', ...button.action.slice(1)] })) };
}

/** The friends of someone who has added the app have no commands, so buttons stand in for /stop and for asking again. */
function withUserInstallButtons(card: Card, sessionId: string): Card {
  const { flash, ephemeral } = card.delivery ?? {};
  if (flash) return withDelivery(card, { flash: { ...flash, then: withUserInstallButtons(flash.then, sessionId) } });
  const button = card.prompt ? { label: t('button.stop'), action: ['stop', sessionId] } : bringBackButton(sessionId);
  return ephemeral ? card : { ...card, buttons: [...(card.buttons ?? []), button] };
}

/** What decides whether a typed answer works in a game's channel. */
interface Typing {
  hasMessageContent: boolean;
  mayPost: boolean;
}

/** The small print for where simply typing an answer does not work. */
function howToAnswer({ game, placement, guildId }: Session, { hasMessageContent, mayPost }: Typing): Line[] {
  if (game.secretAnswers) return [];
  if (placement !== 'channel') return [{ small: t('game.noTyping') }];
  if (!mayPost && policyOf(game).hasLiveCard) return [{ small: t('game.cannotPost') }];
  // Discord always sends the text of a DM.
  return hasMessageContent || guildId === '' ? [] : [{ small: t('game.noMessageContent') }];
}

/** The card of a step after which the game goes on. */
export function ongoingCard(given: Card, session: Session, typing: Typing): Card {
  const { id, placement, isUserInstall } = session;
  const plain = given.delivery?.flash && !hasChannelRoute(placement) ? withFlashButtons(given) : given;
  const card = forQuestion(plain, openQuestion(session), howToAnswer(session, typing));
  // A game on its own card blocks no other, so nobody needs to stop it.
  return isUserInstall && !isOnOwnCard(placement) ? withUserInstallButtons(card, id) : card;
}
