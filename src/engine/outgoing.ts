// Words and addresses a game's cards.
import { note, say, withNames, type Button, type Card, type Line } from '../view/card.ts';
import { playersIn, type Input, type Over, type Step } from '../games/game.ts';
import { worded } from '../view/localize.ts';
import { bringBackButton, openQuestion, stamped, startButton } from './buttons.ts';
import { isTyped, ontoFor } from './edit-target.ts';
import type { NameOf, Names } from './names.ts';
import { PATIENCE_MS, policyOf } from './policy.ts';
import type { Origin, Outgoing, Screen } from './ports.ts';
import type { Session } from './session.ts';

export const HOW_TO_ANSWER: Line = {
  small: say('game.deaf'),
};

const NO_TYPING: Line = { small: say('game.noTyping') };
const CANNOT_POST: Line = { small: say('game.cannotPost') };

/** A friend who has only pressed buttons has results stored, and no /privacy. */
export const installLine = (link: string): Line => ({
  small: say('game.install', { url: link }),
});

function pingingHost(card: Card, { game, owner }: Session): Card {
  if (!policyOf(game).pingsHost || owner === '') return card;
  const line = { small: say('event.hostPing', { player: { player: owner } }) };
  return { ...card, lines: [...card.lines, line], pings: [...new Set([...(card.pings ?? []), owner])] };
}

function endingCard(
  { game, id, options, seenBy, isGuest }: Session,
  step: Over,
  card: Card,
  installLink?: string,
): Card {
  const { playAgain, resendsEnding } = policyOf(game);
  const review = game.audience === 'solo' ? say('button.review') : say('button.myResult');
  const again = startButton(say('button.playAgain'), seenBy === 'player' ? 'private' : 'here', game.kind, options);
  const buttons: Button[] = [
    ...(playAgain ? [{ ...again, tone: 'primary' as const }] : []),
    ...(step.reviewable ? [{ label: review, action: ['review', id] }] : []),
    ...(card.buttons ?? []),
  ];
  const install = isGuest && installLink && step.results?.length ? [installLine(installLink)] : [];
  return { ...card, lines: [...card.lines, ...install], durable: resendsEnding, buttons };
}

/** Numbers that outlast their token can only be taken down by a press on them, so they need a button that does it. */
function withWayOut(card: Card): Card {
  const { buttons = [{ label: say('button.stuck'), action: [] }] } = card;
  return { ...card, buttons: buttons.map((button) => ({ ...button, action: ['flash', ...button.action.slice(1)] })) };
}

/** Friends of whoever has added the bot have no commands, so buttons stand in for /stop and for asking again. */
function forGuests(card: Card, sessionId: string): Card {
  if (card.flash) return { ...card, flash: { ...card.flash, then: forGuests(card.flash.then, sessionId) } };
  const button = card.prompt ? { label: say('button.stop'), action: ['stop', sessionId] } : bringBackButton(sessionId);
  return card.aside ? card : { ...card, buttons: [...(card.buttons ?? []), button] };
}

function openCard(session: Session, plain: Card, hearsTyping: boolean, mayPost = true): Card {
  const { game, id, guildId, isGuest, holds, reach } = session;
  const isDeaf = !hearsTyping && guildId !== '';
  const howTo = holds !== 'channel' || isGuest ? [NO_TYPING] : !mayPost ? [CANNOT_POST] : isDeaf ? [HOW_TO_ANSWER] : [];
  const card = stamped(
    plain.flash && reach === 'tokens' ? withWayOut(plain) : plain,
    openQuestion(session),
    game.secretAnswers ? [] : howTo,
  );
  // A game that holds only its own card is in nobody's way.
  return isGuest && holds !== 'card' ? forGuests(card, id) : card;
}

interface Place {
  screen: Pick<Screen, 'spotOf'>;
  names: Pick<Names, 'heldIn'>;
  hearsTyping: boolean;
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
  const { by = session.owner, heardAt, watch, unhurried, remark } = origin;
  const { key, revision, channelId, holds, seenBy, reach } = session;
  const live = place.screen.spotOf(session);
  const nameOf = namesIn(session, place);
  return step.cards.map((given, index) => {
    const reply = index === 0 ? origin.reply : undefined;
    const plain = remark ? { ...given, lines: [...given.lines, remark] } : given;
    const card =
      'over' in step
        ? endingCard(session, step, pingingHost(plain, session), place.installLink)
        : openCard(session, plain, place.hearsTyping, live?.mayPost !== false || !policyOf(session.game).hasLiveCard);
    // A note that goes by a reply is for that player's eyes only.
    const language = card.aside && reply ? reply.language : session.language;
    return {
      // Base 36, since a nonce has room for 25 characters.
      id: [BigInt(session.lastMove), revision, index].map((part) => part.toString(36)).join('.'),
      card: withNames(worded(card, language), nameOf),
      receipt: card.brief && reply && withNames(note(...card.lines), nameOf),
      sessionId: session.id,
      from: { key, revision },
      channelId,
      holds,
      seenBy,
      reach,
      after: session.lastMove,
      reply,
      token: reply?.token ?? (seenBy === 'player' ? session.token : undefined),
      onto: ontoFor(session, card, input, { ...origin, reply }, live),
      reactTo: isTyped(input) ? input.id : undefined,
      isLast: 'over' in step,
      patienceMs: card.durable ? policyOf(session.game).durableMs : PATIENCE_MS,
      since: performance.now(),
      by,
      heardAt,
      watch,
      unhurried,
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
  const newest = outgoing.findLast(({ card }) => !card.aside);
  if (!newest) return { session, outgoing };
  const { token, onto, reply, seenBy } = newest;
  // That reply will not carry the card, which stays where it is.
  if (reply?.isMuted && !onto && seenBy === 'channel') return { session, outgoing };
  return { session: { ...session, token: token ?? onto?.token, messageId: onto?.messageId }, outgoing };
}
