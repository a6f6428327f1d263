// Who has the daily's crown in a field of experts, sloppy players and random players. Every game is seeded.
import assert from 'node:assert/strict';
import seedrandom from 'seedrandom';
import { pointsFor, rankedSkill } from '../../src/features/daily/game/points.ts';
import { createLieReviewer, type LieReviewer } from '../../src/features/skill/reviewer.ts';
import { createTapper, expert, playLiar, randomGuesser, sloppy, type LiarPlayer } from '../rig/liar-players.ts';
import { mean } from '../rig/samples.ts';
import { amount, type Row } from '../rig/table.ts';

const DAYS = 2000;
const PLAYERS_OF_A_KIND = 20;
const TAPPED_GAMES = 4000;
const FIELD = { expert, sloppy, random: randomGuesser };

interface Played {
  kind: string;
  tries: number;
  cost: number;
  skill: number;
}

/** Orders two games, the better one first. */
type Ranking = (a: Played, b: Played) => number;
const byTries: Ranking = (a, b) => a.tries - b.tries;
const bySkill: Ranking = (a, b) => b.skill - a.skill || byTries(a, b);
const byPoints: Ranking = (a, b) => pointsFor(b) - pointsFor(a) || byTries(a, b);
/** The order that the bot uses. */
const byCost: Ranking = (a, b) => (rankedSkill(b) ?? 0) - (rankedSkill(a) ?? 0) || byTries(a, b);

async function playGames(reviewer: LieReviewer, kind: string, player: LiarPlayer, count: number): Promise<Played[]> {
  const random = seedrandom(kind);
  const games: Played[] = [];
  while (games.length < count) {
    const review = await reviewer.review(playLiar(player, `${kind} ${games.length}`, random));
    assert(review, 'A game was not reviewed.');
    games.push({ kind, tries: review.guesses.length, cost: review.deserved - review.ideal, skill: review.skill });
  }
  return games;
}

/** The percentage of days on which this kind of player is first. Players who tie share the day. */
function crownShare(days: Played[][], ranking: Ranking, kind: string): number {
  const shares = days.map((field) => {
    const first = field.reduce((best, game) => (ranking(game, best) < 0 ? game : best));
    return mean(field.filter((game) => ranking(game, first) === 0).map((game) => Number(game.kind === kind)));
  });
  return 100 * mean(shares);
}

function crownRow(days: Played[][], name: string, ranking: Ranking): Row {
  const shares = Object.keys(FIELD).map((kind) => `${amount(crownShare(days, ranking, kind), 1)}%`);
  return { figure: `Daily ranked by ${name}: crowns of expert, sloppy, random`, hunch: shares.join(', ') };
}

function averagesRow(kind: string, games: Played[]): Row {
  const average = (key: 'tries' | 'cost' | 'skill'): string => amount(mean(games.map((game) => game[key])), 2);
  return {
    figure: `Daily, ${kind} player: average tries, total cost, skill`,
    hunch: `${average('tries')}, ${average('cost')}, ${average('skill')}`,
  };
}

export async function daily(): Promise<Row[]> {
  const reviewer = createLieReviewer();
  const days = Array.from({ length: DAYS }, (): Played[] => []);
  const averages: Row[] = [];
  for (const [kind, player] of Object.entries(FIELD)) {
    const games = await playGames(reviewer, kind, player, DAYS * PLAYERS_OF_A_KIND);
    games.forEach((game, index) => days[index % DAYS]?.push(game));
    averages.push(averagesRow(kind, games));
  }
  const tapped = await playGames(reviewer, 'tapper', createTapper(), TAPPED_GAMES);
  return [
    {
      ...crownRow(days, 'unrounded skill, then tries', byCost),
      target: 'expert ≥ 90%, random < 1%',
      met: crownShare(days, byCost, 'expert') >= 90 && crownShare(days, byCost, 'random') < 1,
    },
    crownRow(days, 'points, then tries', byPoints),
    crownRow(days, 'whole-number skill, then tries', bySkill),
    crownRow(days, 'tries alone', byTries),
    ...averages,
    {
      ...averagesRow('best-button', tapped),
      target: 'skill ≥ 95',
      met: mean(tapped.map(({ skill }) => skill)) >= 95,
    },
  ];
}
