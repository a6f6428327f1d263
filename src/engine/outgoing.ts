// Words and addresses a game's cards.
import { playersIn, type Input, type Over, type Step } from '../games/game.ts';
import { ephemeralCard, withDelivery, type Button, type Card } from '../view/card.ts';
import { localize } from '../view/localize.ts';
import { withNames } from '../view/players.ts';
import { t, type Line } from '../view/text.ts';
import { bringBackButton, openQuestion, stamped, startButton } from './buttons.ts';
import { editTargetFor, isTyped } from './edit-target.ts';
import type { NameOf, Names } from './names.ts';
import type { Origin, Screen } from './origin.ts';
import { hasChannelRoute, isOnOwnCard, visibilityOf } from './placement.ts';
import { GIVE_UP_AFTER_MS, policyOf } from './policy.ts';
import type { Outgoing } from './ports/outbox.ts';
import type { Session } from './session.ts';

export const HOW_TO_ANSWER: Line = {
  small: t('game.noMessageContent'),
};

const NO_TYPING: Line = { small: t('game.noTyping') };
const CANNOT_POST: Line = { small: t('game.cannotPost') };

/** A friend who has only pressed buttons has results stored, and no /privacy. */
export const installLine = (link: string): Line => ({
  small: t('game.install', { url: link }),
});

function pingingHost(card: Card, { game, owner }: Session): Card {
  if (!policyOf(game).pingsHost || owner === '') return card;
  const line = { small: t('event.hostPing', { player: { player: owner } }) };
  const pings = [...new Set([...(card.delivery?.pings ?? []), owner])];
  return withDelivery({ ...card, lines: [...card.lines, line] }, { pings });
}

function endingCard(
  { game, id, options, placement, isUserInstall }: Session,
  step: Over,
  card: Card,
  installLink?: string,
): Card {
  const { playAgain, resendsEnding } = policyOf(game);
  const review = game.audience === 'solo' ? t('button.review') : t('button.myResult');
  const again = startButton(t('button.playAgain'), placement === 'private' ? 'private' : 'here', game.kind, options);
  const buttons: Button[] = [
    ...(playAgain ? [{ ...again, tone: 'primary' as const }] : []),
    ...(step.reviewable ? [{ label: review, action: ['review', id] }] : []),
    ...(card.buttons ?? []),
  ];
  const install = isUserInstall && installLink && step.results?.length ? [installLine(installLink)] : [];
  return {
    ...card,
    lines: [...card.lines, ...install],
    buttons,
    delivery: { ...card.delivery, durable: resendsEnding },
  };
}

/** Numbers that outlast their token can only be taken down by a press on them, so they need a button that does it. */
function withWayOut(card: Card): Card {
  const { buttons = [{ label: t('button.stuck'), action: [] }] } = card;
  return { ...card, buttons: buttons.map((button) => ({ ...button, action: ['flash', ...button.action.slice(1)] })) };
}

/** Friends of whoever has added the bot have no commands, so buttons stand in for /stop and for asking again. */
function forGuests(card: Card, sessionId: string): Card {
  const flash = card.delivery?.flash;
  if (flash) return withDelivery(card, { flash: { ...flash, then: forGuests(flash.then, sessionId) } });
  const button = card.prompt ? { label: t('button.stop'), action: ['stop', sessionId] } : bringBackButton(sessionId);
  return card.delivery?.ephemeral ? card : { ...card, buttons: [...(card.buttons ?? []), button] };
}

function openCard(session: Session, plain: Card, hasMessageContent: boolean, mayPost = true): Card {
  const { game, id, guildId, isUserInstall, placement } = session;
  const lacksMessageContent = !hasMessageContent && guildId !== '';
  const howTo =
    placement !== 'channel' ? [NO_TYPING] : !mayPost ? [CANNOT_POST] : lacksMessageContent ? [HOW_TO_ANSWER] : [];
  const card = stamped(
    plain.delivery?.flash && !hasChannelRoute(placement) ? withWayOut(plain) : plain,
    openQuestion(session),
    game.secretAnswers ? [] : howTo,
  );
  // A game that holds only its own card is in nobody's way.
  return isUserInstall && !isOnOwnCard(placement) ? forGuests(card, id) : card;
}

interface Place {
  screen: Pick<Screen, 'liveCardOf'>;
  names: Pick<Names, 'heldIn'>;
  hasMessageContent: boolean;
  installLink?: string;
}

function namesIn({ guildId, names }: Session, place: Place): NameOf {
  const held = place.names.heldIn(guildId);
  return (player) => held(player) ?? names?.[player];
}

/** A game can outlast the names in memory: by a restart, or by a pair who take days over a move. */
function keepingNames(session: Session, place: Place): Session {
  const players = [session.owner, ...playersIn(session.state)].filter((player) => player !== '');
  const nameOf = namesIn(session, place);
  return { ...session, names: Object.fromEntries(players.map((player) => [player, nameOf(player)])) };
}

/** The cards of the step that led to `session`. The first of them answers the origin's `reply`. */
function outgoingFor(session: Session, step: Step<unknown>, origin: Origin, place: Place, input?: Input): Outgoing[] {
  const { by = session.owner, receivedAt, watch, isLowPriority, remark } = origin;
  const { key, revision, channelId, placement } = session;
  const live = place.screen.liveCardOf(session);
  const nameOf = namesIn(session, place);
  return step.cards.map((given, index) => {
    const reply = index === 0 ? origin.reply : undefined;
    const plain = remark ? { ...given, lines: [...given.lines, remark] } : given;
    const card =
      'over' in step
        ? endingCard(session, step, pingingHost(plain, session), place.installLink)
        : openCard(
            session,
            plain,
            place.hasMessageContent,
            live?.mayPost !== false || !policyOf(session.game).hasLiveCard,
          );
    // A note that goes by a reply is for that player's eyes only.
    const language = card.delivery?.ephemeral && reply ? reply.language : session.language;
    return {
      // Base 36, since a nonce has room for 25 characters.
      id: [BigInt(session.lastMove), revision, index].map((part) => part.toString(36)).join('.'),
      card: withNames(localize(card, language), nameOf),
      receipt: card.delivery?.summary && reply && withNames(ephemeralCard(...card.lines), nameOf),
      sessionId: session.id,
      from: { key, revision },
      channelId,
      placement,
      after: session.lastMove,
      reply,
      token: reply?.token ?? (visibilityOf(placement) === 'ephemeral' ? session.token : undefined),
      editTarget: editTargetFor(session, card, input, { ...origin, reply }, live),
      reactTo: isTyped(input) ? input.id : undefined,
      isLast: 'over' in step,
      giveUpAfterMs: card.delivery?.durable ? policyOf(session.game).durableMs : GIVE_UP_AFTER_MS,
      since: performance.now(),
      by,
      receivedAt,
      watch,
      isLowPriority,
    };
  });
}

/** A step's cards, and the session with what is known of where they go, for whoever takes the game over. */
export function address(
  played: Session,
  step: Step<unknown>,
  origin: Origin,
  place: Place,
  input?: Input,
): { session: Session; outgoing: Outgoing[] } {
  // A game that follows its player from channel to channel is where they last played it.
  const channelId = policyOf(played.game).clock === 'none' ? origin.reply?.channelId : undefined;
  const session = keepingNames({ ...played, channelId: channelId ?? played.channelId }, place);
  const outgoing = origin.isGone ? [] : outgoingFor(session, step, origin, place, input);
  const newest = outgoing.findLast(({ card }) => !card.delivery?.ephemeral);
  if (!newest) return { session, outgoing };
  const { token, editTarget, reply, placement } = newest;
  // That reply will not carry the card, which stays where it is.
  if (reply?.isForcedEphemeral && !editTarget && visibilityOf(placement) === 'public') return { session, outgoing };
  return { session: { ...session, token: token ?? editTarget?.token, messageId: editTarget?.messageId }, outgoing };
}
