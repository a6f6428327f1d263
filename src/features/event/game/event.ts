// An event's rules: a whole server hunts one number for a prize, and the first right guess wins.
import { numberIn } from '../../../games/answers.ts';
import { FOUND, isAhead, asLeader, SETTLE_MS } from '../../../games/first.ts';
import {
  IGNORED,
  type Game,
  type GameContext,
  type Input,
  type Move,
  type Ongoing,
  type Presences,
  type Rejection,
} from '../../../games/game.ts';
import { arrow, guessQuestion, missThenHit, outOfRange, side } from '../../../games/guess/rules.ts';
import { contains, middleOf, narrowed, pickFrom, sizeOf, type Range } from '../../../games/range.ts';
import { ephemeralCard, withDelivery, type Card } from '../../../view/card.ts';
import { t, type Span } from '../../../view/text.ts';
import { hintCard, inviting, openingCard, rangeCard } from './cards.ts';
import { nearestStillThere, withGuess } from './closest.ts';
import { found, stopped, timeUp } from './endings.ts';
import { freshSalt } from './fairness.ts';
import { eventRules, REACTIONS } from './rules.ts';
import {
  canHint,
  eventOptions,
  eventState,
  reacts,
  usualHintEveryMs,
  type EventOptions,
  type EventReport,
  type EventState,
  type EventStep,
} from './state.ts';

/** The input that /event hint sends. */
export const HINT: Input = { kind: 'command', name: 'hint' };

/** Reactions narrow the range without saying so, and it is posted at most this often. */
const RANGE_EVERY_MS = 30_000;
/** A time that never comes, and that JSON can hold. */
const NEVER = Number.MAX_SAFE_INTEGER - SETTLE_MS;

type Basics = Pick<EventState, 'settings' | 'range' | 'endsAt'>;

/** When the range that reactions have narrowed is next posted. */
const rangeDueAt = ({ shown, endsAt }: EventState): number =>
  shown.isOutdated && shown.at + RANGE_EVERY_MS < endsAt ? shown.at + RANGE_EVERY_MS : Infinity;

function goOn(game: EventState, cards: Card[]): Ongoing<EventState, EventReport> {
  // The end waits a moment too, for guesses that were sent in time and arrive late.
  const next = Math.min(game.endsAt + SETTLE_MS, game.nextHintAt ?? Infinity, rangeDueAt(game));
  return { state: game, wakeAt: game.secret.leader?.winsAt ?? next, cards };
}

const showRange = (game: EventState, card: Card, context: GameContext): Ongoing<EventState, EventReport> =>
  goOn({ ...game, shown: { at: context.now, isOutdated: false } }, [card]);

const reactionIn = (game: EventState, reaction: string): { reaction?: string } => (reacts(game) ? { reaction } : {});

/** The next time on the schedule that is still to come, unless the hints have run out. */
function nextHintAt(
  { settings: { hintEveryMs }, endsAt }: Basics,
  open: Range,
  last: number,
  now: number,
): number | undefined {
  if (hintEveryMs === undefined || !canHint(open)) return undefined;
  const next = last + hintEveryMs * (Math.floor((now - last) / hintEveryMs) + 1);
  return next < endsAt ? next : undefined;
}

function openRound(
  { settings, range, endsAt }: Basics,
  round: number,
  target: number,
  context: GameContext,
): EventState {
  const basics = { settings, range, endsAt };
  return {
    ...basics,
    round,
    opensAt: round === 1 ? 0 : context.now,
    open: range,
    hinted: range,
    isChosen: false,
    shown: { at: context.now, isOutdated: false },
    nextHintAt: nextHintAt(basics, range, context.now, context.now),
    tries: 0,
    entrants: 0,
    secret: { target, salt: freshSalt(context) },
  };
}

/** The cut is always in the middle, so a hint tells which half and nothing more. */
function hinted(game: EventState): EventState {
  const middle = middleOf(game.open);
  const open = game.secret.target > middle ? { ...game.open, min: middle + 1 } : { ...game.open, max: middle };
  return { ...game, open, hinted: open, nextHintAt: canHint(open) ? game.nextHintAt : undefined };
}

const reject = (game: EventState, rejected: Span | Span[], reaction = REACTIONS.notCounted): Rejection => ({
  rejected,
  ...reactionIn(game, reaction),
});

const isByHost = ({ settings }: EventState, move: Move): boolean => move.entrant?.pseudonym === settings.hostPseudonym;

function whyNotCounted(game: EventState, move: Move, used: number): Rejection | undefined {
  const { guesses = Infinity, cooldownMs, forever } = game.settings;
  const readyAt = (move.entrant?.entry?.lastAt ?? -Infinity) + cooldownMs;
  if (isByHost(game, move) && (!forever || game.isChosen))
    return reject(game, forever ? t('event.hostChose') : t('event.hostBarred'));
  if (move.sentAt > game.endsAt) return reject(game, t('event.tooLate'));
  if (move.sentAt < game.opensAt) return reject(game, t('event.tooEarly'));
  if (used >= guesses) return reject(game, t('event.noneLeft'));
  if (move.sentAt >= readyAt) return undefined;
  return reject(game, t('event.tooSoon', { countdown: { countdown: readyAt } }), REACTIONS.tooSoon);
}

/** A right guess does not win at once: an earlier one may still arrive. */
function hit(game: EventState, move: Move, context: GameContext): Ongoing<EventState, EventReport> {
  const { leader } = game.secret;
  const first = { ...asLeader(move, leader, context), isHost: isByHost(game, move) };
  const next = { ...game, secret: { ...game.secret, leader: isAhead(move, leader) ? first : leader } };
  if (move.via === 'interaction') return goOn(next, [ephemeralCard(FOUND)]);
  // Unless each guess is promised a verdict, the winner's card is answer enough.
  if (!reacts(game) && game.settings.guesses === undefined) return goOn(next, []);
  const summary = [{ player: move.player }, ' ', FOUND];
  return goOn(next, [
    withDelivery(ephemeralCard(summary), { summary, mustBeListed: true, ...reactionIn(game, REACTIONS.hit) }),
  ]);
}

function miss(before: EventState, move: Move, guess: number, used: number): Ongoing<EventState, EventReport> {
  const { higherLower, guesses } = before.settings;
  const tooLow = higherLower ? guess < before.secret.target : undefined;
  const verdict: Span[] = [
    tooLow === undefined ? t('event.miss', { guess }) : t('event.missBy', { guess, side: side(tooLow) }),
    ...(guesses === undefined ? [] : [' ', t('event.left', { guesses: guesses - used })]),
  ];
  if (move.via === 'interaction') return goOn(before, [ephemeralCard(verdict)]);
  // Only a public answer narrows the range that everyone is shown.
  const open = tooLow === undefined ? before.open : narrowed(before.open, guess, tooLow);
  const isOutdated = before.shown.isOutdated || (reacts(before) && sizeOf(open) < sizeOf(before.open));
  const game = { ...before, open, shown: { ...before.shown, isOutdated } };
  const summary = [{ player: move.player }, ' ', ...verdict];
  const reaction = reactionIn(game, tooLow === undefined ? REACTIONS.miss : arrow(tooLow));
  const delivery = { summary, mustBeListed: guesses !== undefined, ...reaction };
  return goOn(game, [{ lines: [summary], ...inviting(game), delivery }]);
}

/**
 * This rejection is saved as a step, though it costs no guess. Otherwise a backfill would count the guess after a
 * restart, if its player had got the role meanwhile.
 */
function rejectWithoutRole(game: EventState, move: Move, role: string): Ongoing<EventState, EventReport> {
  const entry = move.entrant?.entry ?? { round: game.round, used: 0, lastAt: move.sentAt - game.settings.cooldownMs };
  const summary = [{ player: move.player }, ' ', t('event.needsRole', { role: { role } })];
  const card = withDelivery(ephemeralCard(summary), { summary, ...reactionIn(game, REACTIONS.notCounted) });
  return { ...goOn(game, [card]), entry };
}

const secretAfter = ({ settings, secret }: EventState, { player, id }: Move, guess: number): EventState['secret'] =>
  settings.closest
    ? { ...secret, nearest: withGuess(secret.nearest ?? [], { player, guess, id }, secret.target) }
    : secret;

/** The state without this player's nearest guess, or undefined if it has none. */
export function withoutNearGuessOf(game: EventState, player: string): EventState | undefined {
  const { nearest = [] } = game.secret;
  const others = nearest.filter((one) => one.player !== player);
  return others.length < nearest.length ? { ...game, secret: { ...game.secret, nearest: others } } : undefined;
}

function play(before: EventState, move: Move, context: GameContext): EventStep | Rejection {
  const guess = numberIn(move, context, before.range);
  // A hint on how to answer is a reaction in plain chat, and words for anyone who addressed the bot.
  if (typeof guess !== 'number') return move.via === 'chat' && guess.rejected ? reject(before, guess.rejected) : guess;
  const usedBefore = move.entrant?.entry?.round === before.round ? move.entrant.entry.used : 0;
  const notCounted = whyNotCounted(before, move, usedBefore);
  if (notCounted) return notCounted;
  const { role } = before.settings;
  if (role !== undefined && !move.roles?.includes(role)) return rejectWithoutRole(before, move, role);
  if (!contains(before.range, guess)) return reject(before, [outOfRange(before.range), ' ', t('event.notCounted')]);
  const { min, max } = before.hinted;
  if (!contains({ min, max }, guess)) return reject(before, t('event.ruledOut', { min, max }));

  const secret = secretAfter(before, move, guess);
  const game = { ...before, secret, tries: before.tries + 1, entrants: before.entrants + Number(usedBefore === 0) };
  const entry = { round: game.round, used: usedBefore + 1, lastAt: move.sentAt };
  const step = guess === game.secret.target ? hit(game, move, context) : miss(game, move, guess, entry.used);
  return { ...step, entry, ...(usedBefore === 0 && { entered: move.player }) };
}

function crown(game: EventState, player: string, context: GameContext): EventStep {
  const closing = found(game, player);
  if (!game.settings.repeat || context.now >= game.endsAt) return { ...closing, over: true };
  const next = openRound(game, game.round + 1, pickFrom(game.range, context), context);
  return { ...closing, ...goOn(next, [...closing.cards, openingCard(next)]) };
}

/** The player who is about to win as the closest. If they have left the server, the next closest wins. */
export function playerToCheck({ secret, endsAt }: EventState, known: Presences, now: number): string | undefined {
  const nearest = secret.leader || now < endsAt ? undefined : nearestStillThere(secret.nearest, known);
  return nearest && !known[nearest.player] ? nearest.player : undefined;
}

function wake(game: EventState, presences: Presences, context: GameContext): EventStep {
  if (game.secret.leader) return crown(game, game.secret.leader.player, context);
  if (context.now >= game.endsAt) return timeUp(game, presences);
  if (rangeDueAt(game) <= context.now && (game.nextHintAt ?? Infinity) > context.now)
    return showRange(game, rangeCard(game), context);
  if (game.nextHintAt === undefined || !canHint(game.open)) return goOn({ ...game, nextHintAt: undefined }, []);
  const next = hinted(game);
  return showRange(
    { ...next, nextHintAt: nextHintAt(game, next.open, game.nextHintAt, context.now) },
    hintCard(next),
    context,
  );
}

export const event: Game<EventOptions, EventState, EventReport> = {
  kind: 'event',
  name: t('event.name'),
  emoji: '🎪',
  colour: 'pink',
  listing: { command: 'event', about: t('event.about') },
  audience: 'crowd',
  options: eventOptions,
  state: eventState,
  question: (game) => guessQuestion(game.round, game.open),
  rules: (_language, game) => eventRules(game),
  autoplay: ({ range, secret, tries }) => (secret.leader ? undefined : missThenHit(range, secret.target, tries)),

  start(options, context) {
    const { min, max, durationMs, number, hintEveryMs = usualHintEveryMs(options) } = options;
    const settings = eventState.shape.settings.parse({ ...options, hintEveryMs });
    const basics = { settings, range: { min, max }, endsAt: settings.forever ? NEVER : context.now + durationMs };
    const game = {
      ...openRound(basics, 1, number ?? pickFrom(basics.range, context), context),
      isChosen: number !== undefined,
    };
    return goOn(game, [openingCard(game)]);
  },

  step(game, input, context) {
    switch (input.kind) {
      case 'move':
        return play(game, input, context);
      case 'wake':
        return wake(game, input.presences ?? {}, context);
      // `HINT` is the only command that an event is sent.
      case 'command': {
        if (!canHint(game.open) || game.secret.leader) return { rejected: t('event.noHint') };
        const next = hinted(game);
        return showRange(next, hintCard(next), context);
      }
      case 'resume':
        // After a restart the buttons in the channel still work, so there is nothing to say.
        return goOn(game, []);
      case 'stop':
        return stopped(game, input.why, context.now);
      default:
        return IGNORED;
    }
  },
};
