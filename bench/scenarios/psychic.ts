// The share of picks from 1 to 100 that /mindreader mode:psychic finds in five guesses. The crowds are invented, and no
// real people's picks are measured, so the target for real people gets no verdict here.
import {
  bestPossible,
  countsAfter,
  findRates,
  halvingFindRates,
  likeThePrior,
  otherFavourites,
  shareFound,
  uniform,
  type Shares,
  type Training,
} from '../rig/pickers.ts';
import { amount, type Row } from '../rig/table.ts';

/** Each seed makes another crowd of a kind, and a figure is the mean over them. */
const SEEDS = ['a', 'b', 'c', 'd', 'e', 'f'];
/** How many differently varied games a crowd's share is worked out from. Each is played against all 100 numbers. */
const VARIATIONS = 30;
/** The least of 100 rates near 1.5% needs far more games, and still comes out below the true rate. */
const VARIATIONS_FOR_LEAST = 5000;
const LEAST_RATE = 0.01;
const FEW_TELL = 0.25;

const percent = (share: number): string => `${amount(100 * share, 1)}%`;

function crowdRows(name: string, crowdOf: (seed: string) => Shares): Row[] {
  const mean = (measure: (crowd: Shares, seed: string) => number): string =>
    percent(SEEDS.reduce((total, seed) => total + measure(crowdOf(seed), seed), 0) / SEEDS.length);
  const foundAfter = (training: Omit<Training, 'seed'>): string =>
    mean((crowd, seed) => shareFound(crowd, findRates(countsAfter(crowd, { ...training, seed }), VARIATIONS)));
  const figure = (what: string): string => `Psychic, invented crowd ${name}: ${what}`;

  const halving = `halving: ${mean((crowd) => shareFound(crowd, halvingFindRates()))}`;
  const best = `best 31 numbers: ${mean(bestPossible)}`;
  return [
    { figure: figure('found by the prior alone'), hunch: foundAfter({ games: 0 }), peer: halving },
    ...[300, 3000].map((games) => ({
      figure: figure(`after ${amount(games)} games`),
      hunch: foundAfter({ games }),
      peer: best,
    })),
    {
      figure: figure(`after 3,000 games, if ${100 * FEW_TELL}% tell`),
      hunch: foundAfter({ games: 3000, telling: FEW_TELL }),
      peer: best,
    },
  ];
}

function safestNumberRow(): Row {
  const counts = countsAfter(otherFavourites('a'), { games: 3000, seed: 'a' });
  const least = Math.min(...findRates(counts, VARIATIONS_FOR_LEAST));
  return {
    figure: 'Psychic: games in which the safest number is found, after 3,000 games',
    hunch: percent(least),
    peer: `halving: ${percent(Math.min(...halvingFindRates()))}`,
    target: `≥ ${percent(LEAST_RATE)}`,
    met: least >= LEAST_RATE,
  };
}

export function psychic(): Promise<Row[]> {
  return Promise.resolve([
    ...crowdRows('like the prior', likeThePrior),
    ...crowdRows('with other favourites', otherFavourites),
    ...crowdRows('that picks evenly', uniform),
    safestNumberRow(),
    { figure: "Psychic: real people's picks found", hunch: 'not measured', target: '≥ 60%' },
  ]);
}
