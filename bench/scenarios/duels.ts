// Each level of the bot against scripted players, and the ratings that follow from the results.
import { USUAL_MAX } from '../../src/features/duel/game/state.ts';
import type { Roll, Strategy } from '../../src/features/duel/game/strategy/decisions.ts';
import { LEVEL_RATINGS, LEVELS, type Level } from '../../src/features/duel/game/strategy/strategy.ts';
import { restoreRng } from '../../src/games/random.ts';
import {
  bestHabitAgainst,
  botAt,
  expert,
  expertWith,
  halver,
  hidingWhereSlowest,
  honestSloppy,
  playDuel,
  sloppy,
  waryExpert,
} from '../rig/duel-players.ts';
import { mean } from '../rig/samples.ts';
import { amount, type Row } from '../rig/table.ts';

const DUELS = 10_000;
/** How often the bot searches for each number, to find the one that takes it longest. */
const SAMPLES_PER_NUMBER = 600;
const MAX_SHARE_OF_EASY = 0.4;
/** `medium` is clearly between the others if it wins this much more than `easy`, and this much less than `hard`. */
const CLEAR_GAP = 0.05;
const SLOPPY_RATING = 1500;
/** A constant may be this far from its fit, which allows for rounding and for the sampling error. */
const RATING_TOLERANCE = 20;

/** A pairing's results, from the bot's side. */
interface Tally {
  wins: number;
  losses: number;
}
type Tallies = Record<Level, Tally>;

interface Opponent {
  name: string;
  against: (bot: Strategy, roll: Roll) => Strategy;
  /** Whether the results go into the ratings. A player who adapts to each level has no one strength. */
  isRated?: boolean;
}

const hidingFrom =
  (player: Strategy): Opponent['against'] =>
  (bot, roll) =>
    hidingWhereSlowest(player, bot, { max: USUAL_MAX, samples: SAMPLES_PER_NUMBER }, roll);

const SLOPPY: Opponent = { name: 'a sloppy player', against: () => sloppy, isRated: true };
const HONEST_SLOPPY: Opponent = { name: 'a sloppy player who never lies', against: () => honestSloppy };
const OPPONENTS: Opponent[] = [
  { name: 'a halver', against: () => halver, isRated: true },
  SLOPPY,
  HONEST_SLOPPY,
  { name: 'an expert', against: () => expert, isRated: true },
  { name: 'an expert who expects an early lie', against: () => waryExpert, isRated: true },
  { name: 'an expert who hides where it is slowest', against: hidingFrom(expert) },
  { name: 'an expert who expects an early lie and hides there', against: hidingFrom(waryExpert) },
];

function playPairing(level: Level, opponent: Opponent): Tally {
  const { roll } = restoreRng({ seed: `${level} against ${opponent.name}`, draws: 0 });
  const bot = botAt(level);
  const player = opponent.against(bot, roll);
  const tally = { wins: 0, losses: 0 };
  for (let duel = 0; duel < DUELS; duel++) {
    const botSide = duel % 2 === 0 ? 'first' : 'second';
    const { winner } = playDuel(botSide === 'first' ? [bot, player] : [player, bot], USUAL_MAX, roll);
    if (winner) tally[winner === botSide ? 'wins' : 'losses']++;
  }
  return tally;
}

const byLevel = <Value>(valueOf: (level: Level) => Value): Record<Level, Value> => ({
  easy: valueOf('easy'),
  medium: valueOf('medium'),
  hard: valueOf('hard'),
});

// ---- Shares of decided duels ----

const shareOf = ({ wins, losses }: Tally): number => wins / (wins + losses);
/** Half the width of a share's 95% confidence interval. */
const errorOf = (tally: Tally): number =>
  1.96 * Math.sqrt((shareOf(tally) * (1 - shareOf(tally))) / (tally.wins + tally.losses));
const percent = (share: number, decimals = 0): string => `${amount(100 * share, decimals)}%`;
const shareWithError = (tally: Tally): string => `${percent(shareOf(tally), 1)} ± ${amount(100 * errorOf(tally), 1)}`;

function shareRows(opponent: Opponent, tallies: Tallies): Row[] {
  const { easy, medium, hard } = byLevel((level) => shareOf(tallies[level]));
  const targets: Record<Level, Pick<Row, 'target' | 'met'>> = {
    easy: [SLOPPY, HONEST_SLOPPY].includes(opponent)
      ? { target: `≤ ${percent(MAX_SHARE_OF_EASY)}`, met: easy <= MAX_SHARE_OF_EASY }
      : {},
    medium: { target: 'clearly between', met: easy + CLEAR_GAP <= medium && medium + CLEAR_GAP <= hard },
    hard: { target: '≥ 50%', met: hard + errorOf(tallies.hard) >= 0.5 },
  };
  return LEVELS.map((level) => ({
    figure: `Decided duels that ${level} wins against ${opponent.name}`,
    hunch: shareWithError(tallies[level]),
    ...targets[level],
  }));
}

/** How `hard` does against the hiding number and the moment for the lie that suit an expert best. */
function bestHabitRow(): Row {
  const habit = bestHabitAgainst(botAt('hard'), USUAL_MAX, restoreRng({ seed: 'habits', draws: 0 }).roll);
  const lie = habit.liesAtMiss === undefined ? 'never lie' : `lie at miss ${habit.liesAtMiss}`;
  const name = `the best fixed habit (hide ${habit.number}, ${lie})`;
  return {
    figure: `Decided duels that hard wins against ${name}`,
    hunch: shareWithError(playPairing('hard', { name, against: () => expertWith(habit) })),
  };
}

// ---- Ratings ----

/** How many points the bot's rating is above its opponent's, going by this pairing alone. A draw is half a win. */
function leadOf({ wins, losses }: Tally): number {
  const score = 0.5 + (wins - losses) / (2 * DUELS);
  return 400 * Math.log10(score / (1 - score));
}

/**
 * Fits the ratings to every pairing's lead by least squares. Each level has met each opponent, so a level's rating is
 * its mean lead plus a constant, and that constant puts the sloppy player at 1500.
 */
function ratingRows(results: Map<Opponent, Tallies>): Row[] {
  const rated = [...results].filter(([{ isRated }]) => isRated);
  const meanLead = (pairings: typeof rated, levels: readonly Level[]): number =>
    mean(pairings.flatMap(([, tallies]) => levels.map((level) => leadOf(tallies[level]))));
  const againstSloppy = rated.filter(([opponent]) => opponent === SLOPPY);
  const meanOpponent = SLOPPY_RATING + meanLead(againstSloppy, LEVELS) - meanLead(rated, LEVELS);
  return LEVELS.map((level) => {
    const fitted = meanOpponent + meanLead(rated, [level]);
    return {
      figure: `Rating of ${level}: the constant, and the fit`,
      hunch: amount(LEVEL_RATINGS[level]),
      peer: amount(fitted),
      target: `within ${RATING_TOLERANCE}`,
      met: Math.abs(fitted - LEVEL_RATINGS[level]) <= RATING_TOLERANCE,
    };
  });
}

export function duels(): Promise<Row[]> {
  const results = new Map(OPPONENTS.map((opponent) => [opponent, byLevel((level) => playPairing(level, opponent))]));
  const shares = [...results].flatMap(([opponent, tallies]) => shareRows(opponent, tallies));
  return Promise.resolve([...shares, bestHabitRow(), ...ratingRows(results)]);
}
