// What a chart shows, in figures and in words. The thread that draws it knows no language.
import { say, type Phrase } from '../card.ts';
import { textOf } from '../localize.ts';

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
    triesTitle: textOf(say('chart.title.tries'), language),
    tries: textOf(say('chart.axis.tries'), language),
    games: textOf(say('chart.axis.games'), language),
    progressTitle: textOf(say('chart.title.progress', { games: TREND_OVER }), language),
    game: textOf(say('chart.axis.game'), language),
    skill: textOf(say('chart.line.skill'), language),
    memory: textOf(say('chart.line.memory'), language),
  },
});

/** For whoever cannot see the picture. */
export function altText({ tries, skill, memory }: ChartData, language: string): string {
  const course = (what: Phrase, values: number[]): Phrase[] =>
    values.slice(0, 1).map((first) =>
      say('chart.alt.course', {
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
          say('chart.alt.tries', {
            games: tries.length,
            fewest: Math.min(...tries),
            most: Math.max(...tries),
            average: mean(tries),
          }),
        ];
  const sentences = [
    say('chart.alt'),
    ...bars,
    ...course(say('chart.line.skill'), skill),
    ...course(say('chart.alt.memory'), memory),
  ];
  return sentences.map((sentence) => textOf(sentence, language)).join(' ');
}
