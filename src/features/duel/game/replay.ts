// The picture on a duel's last card: both searches side by side, with both lies.
import { possibleAfter } from '../../../games/guess/with-lie.ts';
import { shortRangeText } from '../../../games/range.ts';
import { MAX_SEARCH_ROWS, type Search, type SearchRow } from '../../../view/pictures/figure.ts';
import { caption, type Caption, type Picture } from '../../../view/pictures/picture.ts';
import { joined, t, type Phrase } from '../../../view/text.ts';
import { DUEL_LOOK, guessesBy, knownAfter, otherThan, rangeOf, seatsOf, who, type Duel, type Seat } from './state.ts';

function rowsOf(game: Duel, { misses, unanswered, hasHit }: Seat, target: number, lie?: number): SearchRow<Caption>[] {
  const possibleAt = (index: number): SearchRow<Caption>['possible'] =>
    possibleAfter(knownAfter(game, misses.slice(0, index)), misses.slice(0, index));
  const rows = misses.map(({ guess, tooLow }, index): SearchRow<Caption> => ({
    guess,
    possible: possibleAt(index),
    answer: tooLow ? 'higher' : 'lower',
    ...(index === lie && { flaw: 'lie', note: caption(t('picture.lie')) }),
  }));
  if (hasHit) return [...rows, { guess: target, possible: possibleAt(misses.length), answer: 'hit' }];
  return unanswered === undefined ? rows : [...rows, { guess: unanswered, possible: possibleAt(misses.length) }];
}

function searchOf(game: Duel, seat: Seat): { search: Search<Caption>; alt: Phrase[] } {
  const { number: target = 0, lie } = game.secret[otherThan(game, seat.id)?.id ?? ''] ?? {};
  const all = rowsOf(game, seat, target, lie);
  const rows = all.slice(0, MAX_SEARCH_ROWS);
  const more = all.length > rows.length ? caption(t('picture.more', { more: all.length - rows.length })) : undefined;
  const guesses = [...rows.map(({ guess }) => `${guess}`), ...(more ? ['…'] : [])].join(', ') || '–';
  const lied = all.filter(({ flaw }) => flaw === 'lie').map(({ guess }) => t('picture.alt.lie', { guess }));
  return {
    search: { player: caption(who(seat)), target, rows, more },
    alt: [t('duel.alt.search', { player: who(seat), target, guesses }), ...lied],
  };
}

/** Undefined for a duel that ended before its first guess. */
export function replayOf(game: Duel): Picture | undefined {
  if (seatsOf(game).every((seat) => guessesBy(seat) === 0)) return undefined;
  const searches = seatsOf(game).map((seat) => searchOf(game, seat));
  const hasLie = Object.values(game.secret).some(({ lie }) => lie !== undefined);
  return {
    figure: {
      kind: 'search',
      accent: DUEL_LOOK.colour,
      title: caption(t('duel.name')),
      subtitle: caption(shortRangeText(rangeOf(game))),
      stats: [],
      searches: searches.map(({ search }) => search),
      legend: { possible: caption(t('picture.possible')), lie: hasLie ? caption(t('picture.lie')) : undefined },
    },
    alt: caption(joined([t('duel.alt'), ...searches.flatMap(({ alt }) => alt)], ' ')),
  };
}
