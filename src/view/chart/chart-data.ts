// What a chart shows, in figures and in words. The thread that draws it knows no language.
import { textOf } from '../localize.ts';
import { t, type Phrase } from '../text.ts';

/** Each list is oldest first, and at least one is not empty. */
export interface ChartData {
  tries: number[];
  skill: number[];
  memory: number[];
}

/** What is drawn: `skill` and `memory` as running averages. */
export interface Drawing extends ChartData {
  words: Record<'triesTitle' | 'tries' | 'games' | 'progressTitle' | 'game' | 'skill' | 'memory', string>;
}

const TREND_OVER = 5;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const trend = (values: number[]): number[] =>
  values.map((_, game) => mean(values.slice(Math.max(0, game + 1 - TREND_OVER), game + 1)));

export const drawingOf = ({ tries, skill, memory }: ChartData, language: string): Drawing => ({
  tries,
  skill: trend(skill),
  memory: trend(memory),
  words: {
    triesTitle: textOf(t('chart.title.tries'), language),
    tries: textOf(t('chart.axis.tries'), language),
    games: textOf(t('chart.axis.games'), language),
    progressTitle: textOf(t('chart.title.progress', { games: TREND_OVER }), language),
    game: textOf(t('chart.axis.game'), language),
    skill: textOf(t('chart.line.skill'), language),
    memory: textOf(t('chart.line.memory'), language),
  },
});

/** For whoever cannot see the picture. */
export function altText({ tries, skill, memory }: ChartData, language: string): string {
  const course = (what: Phrase, values: number[]): Phrase[] =>
    values.slice(0, 1).map((first) =>
      t('chart.alt.course', {
        what,
        games: values.length,
        first,
        recent: Math.round(mean(values.slice(-TREND_OVER))),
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
    ...course(t('chart.line.skill'), skill),
    ...course(t('chart.alt.memory'), memory),
  ];
  return sentences.map((sentence) => textOf(sentence, language)).join(' ');
}
