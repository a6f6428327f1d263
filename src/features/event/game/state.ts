// An event's options and state.
import * as z from 'zod';
import { leader } from '../../../games/first.ts';
import { because, type Step } from '../../../games/game.ts';
import { contains, range, rangeOptions, sizeOf, type Range } from '../../../games/range.ts';
import { t } from '../../../view/text.ts';
import { near } from './closest.ts';

const MINUTE_MS = 60_000;
const LONGEST_EVENT_MS = 7 * 24 * 60 * MINUTE_MS;
/** A hint halves the range, and is only given if it leaves at least this many numbers. */
const FEWEST_AFTER_HINT = 4;

export const canHint = (open: Range): boolean => sizeOf(open) >= 2 * FEWEST_AFTER_HINT;

/** The schema of an option that is a length of time. */
const span = (option: string): z.ZodInt =>
  z
    .int()
    .refine((ms) => ms >= MINUTE_MS, because(t('options.tooShort', { option })))
    .refine((ms) => ms <= LONGEST_EVENT_MS, because(t('options.tooLong', { option })));

const settings = z.object({
  prize: z.string().optional(),
  guesses: z.int().min(1).optional(),
  cooldownMs: z.int().min(0),
  higherLower: z.boolean(),
  hintEveryMs: span('hint_every').optional(),
  role: z.string().optional(),
  /** The role that the opening card pings: its id, or `EVERYONE`. */
  ping: z.string().optional(),
  repeat: z.boolean(),
  /** The bot could react when the event began. Its opening card then says what each reaction means. */
  mayReact: z.boolean(),
  /** The host's pseudonym, which keeps them from winning even after they have had their data deleted. */
  hostPseudonym: z.string(),
  closest: z.boolean(),
  /** The event runs until it is ended, whatever `durationMs` says. */
  forever: z.boolean(),
});

const offUnlessSet = z.boolean().default(false);

export const eventOptions = rangeOptions({ min: 1, max: 1000 })
  .safeExtend({
    ...settings.shape,
    cooldownMs: settings.shape.cooldownMs.default(MINUTE_MS),
    higherLower: offUnlessSet,
    repeat: offUnlessSet,
    mayReact: offUnlessSet,
    /** With this, no hints come by themselves. Without it or `hintEveryMs`, they come as `usualHintEveryMs` says. */
    hintsNever: offUnlessSet,
    hostPseudonym: z.string().default(''),
    closest: offUnlessSet,
    forever: offUnlessSet,
    durationMs: span('duration').default(60 * MINUTE_MS),
    number: z.int().optional(),
  })
  .refine(
    (options) => options.number === undefined || contains(options, options.number),
    because(t('options.numberOutside')),
  )
  .refine(({ forever, repeat }) => !forever || repeat, because(t('options.foreverNeedsRepeat')))
  .refine(({ forever, guesses }) => !forever || guesses === undefined, because(t('options.foreverWithGuesses')))
  .refine(({ forever, closest }) => !forever || !closest, because(t('options.foreverWithClosest')))
  .refine(
    ({ hintEveryMs = 0, durationMs, forever }) => forever || hintEveryMs < durationMs,
    because(t('options.hintTooLate')),
  )
  .refine(
    (options) => options.hintEveryMs === undefined || canHint(options),
    because(t('options.tooFewToHint', { fewest: 2 * FEWEST_AFTER_HINT })),
  );
export type EventOptions = z.infer<typeof eventOptions>;

/**
 * The time between hints for a host who has not chosen one. The hints are spread over the event, so that its last
 * stretch has only a few numbers left. An event that has another way to its end, or has no end, gets none.
 */
export function usualHintEveryMs(options: EventOptions): number | undefined {
  const { hintsNever, guesses, closest, higherLower, forever, durationMs } = options;
  if (hintsNever || guesses !== undefined || closest || higherLower || forever || !canHint(options)) return undefined;
  const hints = Math.floor(Math.log2(sizeOf(options) / FEWEST_AFTER_HINT));
  const everyMs = Math.max(Math.floor(durationMs / (hints + 1) / MINUTE_MS), 1) * MINUTE_MS;
  return everyMs < durationMs ? everyMs : undefined;
}

export const eventState = z.object({
  settings,
  range,
  endsAt: z.number(),
  round: z.int(),
  /** A guess sent before this was meant for the number before. */
  opensAt: z.number(),
  /** The numbers that hints and public answers have left possible. */
  open: range,
  /** The numbers that hints alone have left possible. */
  hinted: range,
  /** Whether the host chose this round's number. It is null if that is not on record. */
  isChosen: z.boolean().nullable(),
  /** When a card last showed what is open, and whether reactions have narrowed it since. */
  shown: z.object({ at: z.number(), isOutdated: z.boolean() }),
  nextHintAt: z.number().optional(),
  tries: z.int(),
  entrants: z.int(),
  secret: z.object({
    target: z.int(),
    salt: z.string(),
    leader: leader.extend({ isHost: z.boolean() }).optional(),
    nearest: z.array(near).optional(),
  }),
});
export type EventState = z.infer<typeof eventState>;

/** How one number of an event has ended, for the channel's record. */
interface Round {
  outcome: 'found' | 'closest' | 'unwon';
  winner?: string;
  prize?: string;
  /** Which round it was, in an event that repeats. */
  number?: number;
  isChosen: EventState['isChosen'];
}

/** What a step that closes a round tells the event's hooks. */
export interface EventReport {
  round?: Round;
  /** Set if the step's first card is to show the tally of winners. It is how many wins they have in all. */
  winsInTally?: number;
}
export type EventStep = Step<EventState, EventReport>;

/** Whether typed guesses get reactions. With limited guesses they do not, since a reaction cannot say how many are left. */
export const reacts = ({ settings }: EventState): boolean => settings.mayReact && settings.guesses === undefined;
