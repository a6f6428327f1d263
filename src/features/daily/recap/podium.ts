// The picture of a recap: the best three of a day or of a week.
import type { Stat } from '../../../view/pictures/figure.ts';
import { caption, type Caption, type Picture } from '../../../view/pictures/picture.ts';
import { joined, t, type Line, type Phrase } from '../../../view/text.ts';
import { DAILY_LOOK } from '../game/cards.ts';

export const ON_PODIUM = 3;

/** What a recap says of its day, or of its week. */
export interface RecapPart {
  lines: Line[];
  picture: Picture;
}

interface Podium {
  title: Phrase;
  dates: string;
  stats: Stat<Caption>[];
  /** The best first. */
  places: { rank: number; player: string; score: Phrase[] }[];
}

export function podiumPicture({ title, dates, stats, places: all }: Podium): Picture {
  const places = all
    .slice(0, ON_PODIUM)
    .map(({ rank, player, score }) => ({ rank, player: caption({ named: player }), score: caption(score) }));
  const listed = places.map(({ rank, player, score }) => [`#${rank} `, ...player.spans, ', ', ...score.spans]);
  return {
    figure: {
      kind: 'podium',
      accent: DAILY_LOOK.colour,
      title: caption(title),
      subtitle: caption(dates),
      stats,
      places,
    },
    alt: caption(t('recap.alt', { date: dates, places: joined(listed, '; ') })),
  };
}
