import * as z from 'zod';
import { say } from '../../../view/card.ts';
import { leader } from '../../../games/first.ts';
import { because } from '../../../games/game.ts';
import { holds, range, rangeOptions, sizeOf, type Range } from '../../../games/range.ts';
import { near } from './closest.ts';

const MINUTE_MS = 60_000;
const LONGEST_EVENT_MS = 7 * 24 * 60 * MINUTE_MS;
const FEWEST_AFTER_HINT = 4;

export const canHint = (open: Range): boolean => sizeOf(open) >= 2 * FEWEST_AFTER_HINT;

const span = (option: string): z.ZodInt =>
  z
    .int()
    .refine((ms) => ms >= MINUTE_MS, because(say('options.tooShort', { option })))
    .refine((ms) => ms <= LONGEST_EVENT_MS, because(say('options.tooLong', { option })));

const settings = {
  prize: z.string().optional(),
  guesses: z.int().min(1).optional(),
  cooldownMs: z.int().min(0).default(MINUTE_MS),
  higherLower: z.boolean().default(false),
  hintEveryMs: span('hint_every').optional(),
  role: z.string().optional(),
  repeat: z.boolean().default(false),
  /** The bot could react when it began. Its opening card then says what each reaction means. */
  mayReact: z.boolean().default(false),
  /** The host as a hash, which goes on barring them after they have had their data deleted. */
  hostMark: z.string().default(''),
  closest: z.boolean().default(false),
  /** It runs until it is ended, whatever `durationMs` says. */
  forever: z.boolean().default(false),
};

export const eventOptions = rangeOptions({ min: 1, max: 1000 })
  .safeExtend({ ...settings, durationMs: span('duration').default(60 * MINUTE_MS), number: z.int().optional() })
  .refine(
    (options) => options.number === undefined || holds(options, options.number),
    because(say('options.numberOutside')),
  )
  .refine(({ forever, repeat }) => !forever || repeat, because(say('options.foreverNeedsRepeat')))
  .refine(({ forever, guesses }) => !forever || guesses === undefined, because(say('options.foreverWithGuesses')))
  .refine(({ forever, closest }) => !forever || !closest, because(say('options.foreverWithClosest')))
  .refine(
    ({ hintEveryMs = 0, durationMs, forever }) => forever || hintEveryMs < durationMs,
    because(say('options.hintTooLate')),
  )
  .refine(
    (options) => options.hintEveryMs === undefined || canHint(options),
    because(say('options.tooFewToHint', { fewest: 2 * FEWEST_AFTER_HINT })),
  );
export type EventOptions = z.infer<typeof eventOptions>;

export const eventState = z.object({
  settings: z.object(settings),
  range,
  endsAt: z.number(),
  round: z.int(),
  /** A guess sent before this was meant for the number before. */
  opensAt: z.number(),
  /** What hints and public answers have left. */
  open: range,
  /** What hints alone have left. The first release did not keep it. */
  hinted: range.optional(),
  /** The host gave this number. */
  isChosen: z.boolean().optional(),
  /** When a card last showed what is open, and whether reactions have narrowed it since. */
  shown: z.object({ at: z.number(), isOutdated: z.boolean() }).default({ at: 0, isOutdated: false }),
  nextHintAt: z.number().optional(),
  tries: z.int(),
  entrants: z.int(),
  secret: z.object({
    target: z.int(),
    salt: z.string(),
    leader: leader.extend({ isHost: z.boolean().optional() }).optional(),
    nearest: z.array(near).optional(),
  }),
});
export type EventState = z.infer<typeof eventState>;

/** Whether the host chose this round's number. It is undefined for the first round of an event from the first release. */
export const isChosenByHost = ({ round, isChosen }: EventState): boolean | undefined => (round > 1 ? false : isChosen);

/** A reaction could not say how many guesses are left. */
export const reacts = ({ settings }: EventState): boolean => settings.mayReact && settings.guesses === undefined;

/** Without higher or lower, nothing but a hint narrows what is open. */
export const leftByHints = ({ hinted, settings, range, open }: EventState): Range =>
  hinted ?? (settings.higherLower ? range : open);
