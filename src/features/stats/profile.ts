// The picture on /stats: a player's main numbers, and charts of their recent games.
import { guessRecord } from '../../games/guess/review.ts';
import { GUESS_LOOK, isUsual } from '../../games/guess/rules.ts';
import { MEMORY_LOOK } from '../../games/memory/flash.ts';
import { parseStored } from '../../store/json.ts';
import type { ResultRow } from '../../store/queries/results.ts';
import type { Stat } from '../../view/pictures/figure.ts';
import { caption, type Caption, type Picture } from '../../view/pictures/picture.ts';
import { joined, t, type Named, type Phrase } from '../../view/text.ts';
import { DAILY_LOOK } from '../daily/game/cards.ts';

/** How many games a running average covers. */
const AVERAGED_GAMES = 5;
/** The last bar counts the games with this many tries or more. */
const LAST_BAR = 11;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

const runningAverage = (values: number[]): number[] =>
  values.map((_, game) => mean(values.slice(Math.max(0, game + 1 - AVERAGED_GAMES), game + 1)));

function isUsualGuess({ kind, outcome, detail }: ResultRow): boolean {
  const record = kind === 'guess' && outcome === 'won' ? parseStored(guessRecord, detail ?? '') : undefined;
  return record !== undefined && isUsual(record);
}

function barsOf(tries: number[]): { names: string[]; counts: number[] } {
  const bars = Array.from({ length: LAST_BAR }, (_, index) => index + 1);
  return {
    names: bars.map((bar) => (bar === LAST_BAR ? `${bar}+` : `${bar}`)),
    counts: bars.map((bar) => tries.filter((count) => Math.min(count, LAST_BAR) === bar).length),
  };
}

const describeBars = (tries: number[]): Phrase =>
  t('chart.alt.tries', {
    games: tries.length,
    fewest: Math.min(...tries),
    most: Math.max(...tries),
    average: mean(tries),
  });

const describeLine = (what: Phrase, values: number[]): Phrase =>
  t('chart.alt.course', {
    what,
    games: values.length,
    first: values[0] ?? 0,
    recent: Math.round(mean(values.slice(-AVERAGED_GAMES))),
  });

/** `recent` are the player's last results, the newest first. */
export function profileOf(
  player: Named,
  { games, skill, rating, streak }: { games: number; skill?: number; rating?: number; streak: number },
  recent: ResultRow[],
): Picture {
  const inOrder = recent.toReversed();
  const tries = inOrder.filter(isUsualGuess).map(({ score }) => score);
  const percents = (...kinds: string[]): number[] =>
    inOrder.flatMap(({ kind, percent }) => (kinds.includes(kind) ? (percent ?? []) : []));
  const lines = [
    { name: t('chart.line.lieSkill'), colour: DAILY_LOOK.colour, values: percents('guess-liar', 'daily') },
    { name: t('chart.line.skill'), colour: GUESS_LOOK.colour, values: percents('guess') },
    { name: t('chart.line.memory'), colour: MEMORY_LOOK.colour, values: percents('memory') },
  ].filter(({ values }) => values.length > 0);
  const stat = (label: Phrase, value?: number): Stat<Caption>[] =>
    value === undefined ? [] : [{ value: caption(`${value}`), label: caption(label) }];
  const stats = [
    ...stat(t('picture.games'), games),
    ...stat(t('picture.skill'), skill),
    ...stat(t('picture.rating'), rating),
    ...stat(t('picture.streak'), streak),
  ];
  const progress = {
    title: caption(t('chart.title.progress', { games: AVERAGED_GAMES })),
    lines: lines.map(({ name, colour, values }) => ({ name: caption(name), colour, values: runningAverage(values) })),
  };
  const facts = [
    t('chart.alt', { player }),
    ...stats.map(({ label, value }) => [...label.spans, ': ', ...value.spans, '.']),
    ...(tries.length > 0 ? [describeBars(tries)] : []),
    ...lines.map(({ name, values }) => describeLine(name, values)),
  ];
  return {
    figure: {
      kind: 'profile',
      accent: 'blurple',
      title: caption(player),
      stats,
      bars: tries.length > 0 ? { title: caption(t('chart.title.tries')), ...barsOf(tries) } : undefined,
      progress: lines.length > 0 ? progress : undefined,
    },
    alt: caption(joined(facts, ' ')),
  };
}
