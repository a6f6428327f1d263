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

/** Picking dice up replays their draws, which would make each round of an endless game dearer than the last. */
const MAX_DRAWS = 1000;

const seededBy = (roll: GameContext['roll']): RngState => ({
  seed: `r${Array.from({ length: 6 }, () => roll(2 ** 30)).join()}`,
  draws: 0,
});

function inContext<Outcome>(
  game: Game,
  luck: Omit<Position, 'state'>,
  now: number,
  act: (context: GameContext) => Outcome,
): [Outcome, RngState] {
  const { roll, rest } = restoreRng(luck.rng);
  const outcome = act({ now, seeded: luck.seeded, language: luck.language, isCrowd: game.audience === 'crowd', roll });
  return [outcome, luck.seeded || rest().draws < MAX_DRAWS ? rest() : seededBy(roll)];
}

export function begin(
  game: Game,
  options: unknown,
  seed: string | undefined,
  now: number,
  language: string,
): { step: Ongoing<unknown>; position: Position } {
  const given = seed?.trim() ?? '';
  const seeded = given !== '';
  // The letter in front keeps a random key from ever reading as a Java seed.
  const fresh = { seed: seeded ? given : `r${randomBytes(24).toString('base64url')}`, draws: 0 };
  const [step, rng] = inContext(game, { rng: fresh, seeded, language }, now, (context) => game.start(options, context));
  return { step, position: { state: step.state, rng, seeded, language } };
}

export function advance(
  game: Game,
  from: Position,
  input: Input,
  now: number,
): { step: Step<unknown>; position: Position } | Rejection {
  const [step, rng] = inContext(game, from, now, (context) => game.step(from.state, input, context));
  if ('rejected' in step) return step;
  const { state, seeded, language } = from;
  return { step, position: { state: 'over' in step ? state : step.state, rng, seeded, language } };
}
