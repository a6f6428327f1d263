import { counted, type Card, type Line, type Span } from '../card.ts';
import type { Board, Game } from '../games/game.ts';
import { GAMES } from '../games/index.ts';
import {
  ALL_TIME,
  GAMES_TO_SETTLE,
  isBanned,
  standingFor,
  standingsFrom,
  weekEndsAt,
  weekOf,
} from '../store/standings.ts';
import type { Standing } from '../store/standings.ts';
import type { Store } from '../store/store.ts';

const PAGE_SIZE = 10;
const MEDALS = ['🥇', '🥈', '🥉'];

type RankedGame = Game & { board: Board };

export const RANKED_GAMES = GAMES.filter((game): game is RankedGame => game.board !== undefined);
export const PERIODS = { week: 'this week', all: 'all time' };

export interface BoardPage {
  game: RankedGame;
  period: keyof typeof PERIODS;
  /** From 1. */
  page: number;
  guildId: string;
  asker: string;
}

const rounded = (value: number): string => String(Number(value.toFixed(2)));

/** A newcomer's score is far below their play, so it says what that was. */
const scoreSpans = ({ score, games, points }: Standing): Span[] => [
  { bold: rounded(score) },
  games < GAMES_TO_SETTLE
    ? ` so far · averaging ${rounded(points / games)}, with ${counted(GAMES_TO_SETTLE - games, 'game')} to go`
    : ` · ${counted(games, 'game')}`,
];

const rowLine = (standing: Standing): Line => [
  { bold: `#${standing.rank}` },
  ` ${MEDALS[standing.rank - 1] ?? ''}`.trimEnd(),
  ' ',
  { player: standing.player },
  ' · ',
  ...scoreSpans(standing),
];

export async function leaderboardCard(
  store: Store,
  { game, period, page, guildId, asker }: BoardPage,
  now: number,
): Promise<Card> {
  const { kind, name: title, listing } = game;
  const { name, unit, worst } = game.board;
  const command = `/${listing.command}${listing.mode === undefined ? '' : ` mode:${listing.mode}`}`;
  const board = { guild_id: guildId, board: kind, period: period === 'week' ? weekOf(now) : ALL_TIME };
  const { rows, own, isRemoved } = await store.read(async (db) => {
    // One row too many says whether there is a next page, without counting the whole board.
    const rows = await standingsFrom(db, board, (page - 1) * PAGE_SIZE, PAGE_SIZE + 1);
    const own = rows.find(({ player }) => player === asker) ?? (await standingFor(db, board, asker));
    return { rows, own, isRemoved: !own && (await isBanned(db, { guild_id: guildId, player_id: asker })) };
  });

  const unranked = isRemoved
    ? "you are not on this server's boards."
    : `you are not ranked yet. Play ${command} with no other options.`;
  const turnTo = (label: string, to: number, disabled: boolean): NonNullable<Card['buttons']>[number] => ({
    label,
    action: ['board', name, period, String(to), asker],
    disabled,
  });
  const hasNext = rows.length > PAGE_SIZE;
  const resets: Span[] = period === 'week' ? [' The week ends ', { countdown: weekEndsAt(board.period) }, '.'] : [];
  return {
    lines: [
      ['🏆 ', { bold: `${title} leaderboard, ${PERIODS[period]}` }, page > 1 || hasNext ? ` · page ${page}` : ''],
      ...(rows.length > 0 ? rows.slice(0, PAGE_SIZE).map(rowLine) : ['Nobody is here yet.']),
      '',
      own
        ? [{ player: asker }, ', your rank is ', { bold: `#${own.rank}` }, ' with ', ...scoreSpans(own)]
        : [{ player: asker }, `, ${unranked}`],
      {
        small: [
          `Average ${unit}${worst === undefined ? '' : ': lower is better'}.`,
          ` A full score takes ${GAMES_TO_SETTLE} games: until then, those still to go count as ${worst ?? 0}.`,
          ...resets,
        ],
      },
    ],
    buttons: page > 1 || hasNext ? [turnTo('Previous', page - 1, page === 1), turnTo('Next', page + 1, !hasNext)] : [],
  };
}
