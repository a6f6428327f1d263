// Runs a game's rules with a random number generator whose state can be saved. The engine and the console both use this.
import { randomBytes } from 'node:crypto';
import type { Game, Input, Ongoing, Rejection, Step, GameContext } from './game.ts';
import { restoreRng, type RngState } from './random.ts';

/** Everything that decides what a game does next. */
export interface Position {
  state: unknown;
  rng: RngState;
  seeded: boolean;
  language: string;
}

/**
 * Restoring a generator replays its draws, so each round of an endless game would cost more than the last. After this
 * many it gets a new seed, unless the player has given one.
 */
const MAX_DRAWS = 1000;

const seededBy = (roll: GameContext['roll']): RngState => ({
  seed: `r${Array.from({ length: 6 }, () => roll(2 ** 30)).join()}`,
  draws: 0,
});

function inContext<Outcome>(
  game: Game,
  from: Omit<Position, 'state'>,
  now: number,
  act: (context: GameContext) => Outcome,
): [Outcome, RngState] {
  const { roll, snapshot } = restoreRng(from.rng);
  const outcome = act({ now, seeded: from.seeded, language: from.language, isCrowd: game.audience === 'crowd', roll });
  return [outcome, from.seeded || snapshot().draws < MAX_DRAWS ? snapshot() : seededBy(roll)];
}

/** Starts a game. Without a `seed` it gets one that nobody can guess. */
export function begin(
  game: Game,
  options: unknown,
  seed: string | undefined,
  now: number,
  language: string,
): { step: Ongoing<unknown>; position: Position } {
  const given = seed?.trim() ?? '';
  const seeded = given !== '';
  // The letter in front keeps a random seed from ever being a number, which would select Java's generator.
  const fresh = { seed: seeded ? given : `r${randomBytes(24).toString('base64url')}`, draws: 0 };
  const [step, rng] = inContext(game, { rng: fresh, seeded, language }, now, (context) => game.start(options, context));
  return { step, position: { state: step.state, rng, seeded, language } };
}

/** Gives an input to a game. `from` is not changed, so this also serves to find out what a game would do. */
export function advance(
  game: Game,
  from: Position,
  input: Input,
  now: number,
): { step: Step; position: Position } | Rejection {
  const [step, rng] = inContext(game, from, now, (context) => game.step(from.state, input, context));
  if ('rejected' in step) return step;
  const { state, seeded, language } = from;
  return { step, position: { state: 'over' in step ? state : step.state, rng, seeded, language } };
}
