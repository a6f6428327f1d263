// Adds to a game's own card what every game has: a title, a colour, Rules, Stop, Play again, and a hint on how to answer.
import { STOP_BUTTON, type Game, type Over } from '../../games/game.ts';
import { withDelivery, withLines, withParts, type Button, type Card } from '../../view/card.ts';
import type { Colour } from '../../view/colours.ts';
import { joined, t, type Line } from '../../view/text.ts';
import { forQuestion, openQuestion, rulesButton, startButton } from '../buttons.ts';
import { hasChannelRoute } from '../placement.ts';
import { policyOf } from '../policy.ts';
import type { Session } from '../session.ts';

/** Tells players how to add the app. A friend who has only pressed buttons has results stored, but no /privacy. */
export const installLine = (link: string): Line => ({ small: t('game.install', { url: link }) });

/** The card in its game's colour unless it has its own, with the names of the game and a lone player before its title. */
export function withTitle(card: Card, { emoji, name, colour, audience }: Game, owner = ''): Card {
  const player = audience === 'solo' && owner !== '' ? [{ named: owner }] : [];
  const title = joined([[`${emoji} `, name], ...player, ...(card.title ? [card.title] : [])]);
  return withParts(card, { accent: card.accent ?? colour, title });
}

function colourOfEnding({ results = [] }: Over): Colour {
  const outcomes = results.map(({ outcome }) => outcome);
  if (outcomes.includes('won')) return 'green';
  return outcomes.includes('lost') ? 'red' : 'grey';
}

/** The card of a step that ends the game. */
export function finishedCard(
  card: Card,
  session: Session,
  step: Over,
  installLinkFor: (player: string) => string | undefined,
): Card {
  const { game, id, owner, options, placement, isUserInstall } = session;
  const { playAgain, resendsEnding } = policyOf(game);
  const again = startButton(t('button.playAgain'), placement === 'private' ? 'private' : 'here', game.kind, options);
  const review = game.audience === 'solo' ? t('button.review') : t('button.myResult');
  const buttons: Button[] = [
    ...(playAgain ? [{ ...again, tone: 'primary' as const }] : []),
    ...(step.reviewable ? [{ label: review, action: ['review', id] }] : []),
    ...(card.buttons ?? []),
  ];
  const links = (isUserInstall && step.results?.flatMap(({ player = owner }) => installLinkFor(player) ?? [])) || [];
  const titled = withTitle({ accent: colourOfEnding(step), ...card, buttons }, game, owner);
  return withDelivery(withLines(titled, ...links.slice(0, 1).map(installLine)), { durable: resendsEnding });
}

/** The card with its title, and with Rules and Stop after its own buttons. */
export function withControls(card: Card, session: Pick<Session, 'game' | 'owner' | 'language'>): Card {
  const { game, owner, language } = session;
  const { buttons = [], delivery } = card;
  const last = buttons.at(-1);
  // The moves differ from card to card, so Stop keeps out of their row, where it could slide under a finger.
  const rules = { icon: last?.icon && '📖', startsRow: last?.action[0] === 'say', ...rulesButton(game.kind, language) };
  const controls = policyOf(game).ifAskedToStop ? [rules] : [rules, STOP_BUTTON];
  const whole = withTitle(withParts(card, { buttons: [...buttons, ...controls] }), game, owner);
  const flash = delivery?.flash;
  return flash ? withDelivery(whole, { flash: { ...flash, then: withControls(flash.then, session) } }) : whole;
}

/**
 * An interaction token expires after 15 minutes. If it does so during a flash, only a press can still edit the message.
 * So the buttons of such a flash go to these handlers, which first hide it when need be.
 */
const ON_FLASH: Record<string, string | undefined> = { say: 'flash', rules: 'flash-rules' };

function withFlashButtons(card: Card): Card {
  const buttons = card.buttons?.map(({ action: [name = '', ...args], ...button }) => ({
    ...button,
    action: [ON_FLASH[name] ?? name, ...args],
  }));
  return { ...card, buttons };
}

/** What decides whether a typed answer works in a game's channel. */
interface Typing {
  hasMessageContent: boolean;
  mayPost: boolean;
}

/**
 * The small print that says how to answer where typing does not work as usual. It is on a game's first card only, but
 * the warning that the bot may not post in the channel is on every card.
 */
function howToAnswer({ game, placement, guildId, revision }: Session, { hasMessageContent, mayPost }: Typing): Line[] {
  const isFirst = revision === 1;
  if (game.secretAnswers) return [];
  if (placement !== 'channel') return isFirst ? [{ small: t('game.noTyping') }] : [];
  if (!mayPost && policyOf(game).hasLiveCard) return [{ small: t('game.cannotPost') }];
  // Discord always sends the text of a DM.
  if (!hasMessageContent && guildId !== '') return [{ small: t('game.noMessageContent') }];
  return isFirst && game.audience === 'crowd' ? [{ small: t('game.justType') }] : [];
}

/** The card of a step after which the game goes on. An ephemeral one is only a note, and gets no title or controls. */
export function ongoingCard(given: Card, session: Session, typing: Typing): Card {
  const whole = given.delivery?.ephemeral ? given : withControls(given, session);
  const card = whole.delivery?.flash && !hasChannelRoute(session.placement) ? withFlashButtons(whole) : whole;
  return forQuestion(card, openQuestion(session), howToAnswer(session, typing));
}
