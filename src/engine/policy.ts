import type { Game, Input } from '../games/game.ts';
import { t, type Phrase } from '../view/text.ts';

/** How long a card is tried before it is given up. */
export const GIVE_UP_AFTER_MS = 10 * 60_000;

/** How the runtime treats a kind of game, as opposed to its rules. */
export interface Policy {
  /**
   * A clock that `waits` stands still while the players cannot see the question or be heard. One that `runs` keeps to
   * its times. With `none` no process holds the game: it is read for each move, and its end is noticed by the next.
   */
  clock: 'waits' | 'runs' | 'none';
  /** It takes the channel from a casual game, and /stop does not end it. */
  outranks: boolean;
  /** After a gap it counts what was typed meanwhile, before anything newer. It also looks before it gives a result. */
  catchesUp: boolean;
  /** It is told of each outage, so that it can move its deadline. A clock that `waits` needs no telling. */
  makesUpForOutages?: boolean;
  /** Set if its player cannot end it by answering "stop": what they are told instead. */
  ifAskedToStop?: Phrase;
  /** A question that is deleted is asked again, and a card that cannot be sent ends the game. */
  needsEveryCard: boolean;
  /** It has one card, which changes in place. Otherwise each is a message of its own. */
  hasLiveCard: boolean;
  /** If it throws at one of these, only that input is lost. At any other it is ended. */
  survivesThrow: Input['kind'][];
  /** How long its `durable` cards are tried. */
  durableMs: number;
  /** Its last card is `durable`. */
  resendsEnding: boolean;
  /** Its last card pings whoever started it. */
  pingsHost: boolean;
  /** A button may start it again with the same options. */
  playAgain: boolean;
}

export const POLICIES: Record<'casual' | NonNullable<Game['policy']>, Policy> = {
  casual: {
    clock: 'waits',
    outranks: false,
    catchesUp: false,
    needsEveryCard: true,
    hasLiveCard: true,
    survivesThrow: [],
    durableMs: GIVE_UP_AFTER_MS,
    resendsEnding: true,
    pingsHost: false,
    playAgain: true,
  },
  // A prize is at stake, and /answer and /event status work without any card.
  event: {
    clock: 'runs',
    outranks: true,
    catchesUp: true,
    ifAskedToStop: t('stop.event'),
    needsEveryCard: false,
    hasLiveCard: false,
    survivesThrow: ['move', 'hint'],
    durableMs: 24 * 3_600_000,
    resendsEnding: true,
    pingsHost: true,
    playAgain: false,
  },
  // Its players take days, so a card that cannot be reached just now is shown at their next press.
  correspondence: {
    clock: 'runs',
    makesUpForOutages: true,
    ifAskedToStop: t('rejection.byButtons'),
    outranks: false,
    catchesUp: false,
    needsEveryCard: false,
    hasLiveCard: true,
    survivesThrow: ['move', 'resume'],
    durableMs: GIVE_UP_AFTER_MS,
    resendsEnding: true,
    pingsHost: false,
    playAgain: false,
  },
  // Its command shows it again at any time, and there is no second go.
  untimed: {
    clock: 'none',
    ifAskedToStop: t('stop.daily'),
    outranks: false,
    catchesUp: false,
    needsEveryCard: false,
    hasLiveCard: true,
    survivesThrow: ['move', 'resume'],
    durableMs: GIVE_UP_AFTER_MS,
    resendsEnding: false,
    pingsHost: false,
    playAgain: false,
  },
};

export const policyOf = (game: Game): Policy => POLICIES[game.policy ?? 'casual'];
