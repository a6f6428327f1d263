// Prepares the figures, the labels and the alt text of the /stats chart. The thread that draws it has no catalogues.
import { textOf } from '../localize.ts';
import { t, type Phrase } from '../text.ts';

/** A player's results, with one value for each game. Each list is oldest first, and at least one is not empty. */
export interface ChartData {
  tries: number[];
  skill: number[];
  memory: number[];
}

/** What the chart thread is sent: `skill` and `memory` as running averages, and the localized labels. */
export interface Drawing extends ChartData {
  words: Record<'triesTitle' | 'tries' | 'games' | 'progressTitle' | 'game' | 'skill' | 'memory', string>;
}

/** How many games a running average covers. */
const AVERAGED_GAMES = 5;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const runningAverage = (values: number[]): number[] =>
  values.map((_, game) => mean(values.slice(Math.max(0, game + 1 - AVERAGED_GAMES), game + 1)));

export const drawingOf = ({ tries, skill, memory }: ChartData, language: string): Drawing => ({
  tries,
  skill: runningAverage(skill),
  memory: runningAverage(memory),
  words: {
    triesTitle: textOf(t('chart.title.tries'), language),
    tries: textOf(t('chart.axis.tries'), language),
    games: textOf(t('chart.axis.games'), language),
    progressTitle: textOf(t('chart.title.progress', { games: AVERAGED_GAMES }), language),
    game: textOf(t('chart.axis.game'), language),
    skill: textOf(t('chart.line.skill'), language),
    memory: textOf(t('chart.line.memory'), language),
  },
});

/** Describes the chart in words, for someone who cannot see the picture. */
export function altText({ tries, skill, memory }: ChartData, language: string): string {
  const describeLine = (what: Phrase, values: number[]): Phrase[] =>
    values.slice(0, 1).map((first) =>
      t('chart.alt.course', {
        what,
        games: values.length,
        first,
        recent: Math.round(mean(values.slice(-AVERAGED_GAMES))),
      }),
    );
  const bars =
    tries.length === 0
      ? []
      : [
          t('chart.alt.tries', {
            games: tries.length,
            fewest: Math.min(...tries),
            most: Math.max(...tries),
            average: mean(tries),
          }),
        ];
  const sentences = [
    t('chart.alt'),
    ...bars,
    ...describeLine(t('chart.line.skill'), skill),
    ...describeLine(t('chart.alt.memory'), memory),
  ];
  return sentences.map((sentence) => textOf(sentence, language)).join(' ');
}
