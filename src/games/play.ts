import { randomBytes } from 'node:crypto';
import type { Game, Input, Ongoing, Refusal, Step, World } from './game.ts';
import { pickUp, type Dice } from './random.ts';

/** Everything that decides what a game does next. */
export interface Position {
  state: unknown;
  dice: Dice;
  seeded: boolean;
  language: string;
}

/** Picking dice up replays their draws, which would make each round of an endless game dearer than the last. */
const MOST_DRAWS = 1000;

const seededBy = (roll: World['roll']): Dice => ({
  seed: `r${Array.from({ length: 6 }, () => roll(2 ** 30)).join()}`,
  draws: 0,
});

function inWorld<Outcome>(
  game: Game,
  luck: Omit<Position, 'state'>,
  now: number,
  act: (world: World) => Outcome,
): [Outcome, Dice] {
  const { roll, rest } = pickUp(luck.dice);
  const outcome = act({ now, seeded: luck.seeded, language: luck.language, isCrowd: game.audience === 'crowd', roll });
  return [outcome, luck.seeded || rest().draws < MOST_DRAWS ? rest() : seededBy(roll)];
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
  const [step, dice] = inWorld(game, { dice: fresh, seeded, language }, now, (world) => game.start(options, world));
  return { step, position: { state: step.state, dice, seeded, language } };
}

export function advance(
  game: Game,
  from: Position,
  input: Input,
  now: number,
): { step: Step<unknown>; position: Position } | Refusal {
  const [step, dice] = inWorld(game, from, now, (world) => game.step(from.state, input, world));
  if ('refused' in step) return step;
  const { state, seeded, language } = from;
  return { step, position: { state: 'over' in step ? state : step.state, dice, seeded, language } };
}
