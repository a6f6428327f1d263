// The card of /leaderboard: a page of a board, with the asker's own rank below it.
import type { Names } from '../../engine/names.ts';
import { dayOf, endOfDay, sundayOf, weekOf } from '../../platform/calendar.ts';
import { isRemovedByIdOrPseudonym } from '../../store/queries/board-removals.ts';
import { ALL_TIME, standingFor, standingsFrom, type Standing } from '../../store/queries/standings.ts';
import { zoneOf } from '../../store/queries/settings.ts';
import type { Store } from '../../store/store.ts';
import type { Button, Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { DIVIDER, joined, t, type Line, type Phrase, type Span } from '../../view/text.ts';
import { LEADERBOARDS, type Leaderboard } from './boards.ts';

const PAGE_SIZE = 10;
const MEDALS = ['🥇', '🥈', '🥉'];

export const PERIODS = {
  week: t('board.period.week'),
  'last-week': t('board.period.lastWeek'),
  all: t('board.period.all'),
};

export interface BoardPage {
  board: Leaderboard;
  period: keyof typeof PERIODS;
  /** Pages are counted from 1. */
  page: number;
  guildId: string;
  asker: string;
}

const rowLine = (standing: Standing, score: Phrase): Line => [
  { bold: `#${standing.rank}` },
  ` ${MEDALS[standing.rank - 1] ?? ''}`.trimEnd(),
  ' ',
  { named: standing.player },
  ' · ',
  score,
];

export async function leaderboardCard(
  { store, names }: { store: Store; names: Names },
  { board, period: wanted, page, guildId, asker }: BoardPage,
  now: number,
): Promise<Card> {
  const period = board.isAllTimeOnly ? 'all' : wanted;
  const zone = await store.read((db) => zoneOf(db, guildId));
  const week = weekOf(dayOf(now, zone));
  const boardKey = {
    guild_id: guildId,
    board: board.key,
    period: { week, 'last-week': week - 1, all: ALL_TIME }[period],
  };
  const { rows, own, nameOf, scoreOf, isRemovedPlayer } = await store.read(async (db) => {
    // Reading one row more than a page holds says whether there is a next page, without counting the whole board.
    const rows = await standingsFrom(db, boardKey, (page - 1) * PAGE_SIZE, PAGE_SIZE + 1);
    const own = rows.find(({ player }) => player === asker) ?? (await standingFor(db, boardKey, asker));
    const players = rows.map(({ player }) => player);
    const [nameOf, scoreOf] = [await names.lookUp(db, guildId, players), await board.scoresOf(db, [...players, asker])];
    const isRemovedPlayer =
      !own && (await isRemovedByIdOrPseudonym(db, store, { guild_id: guildId, player_id: asker }));
    return { rows, own, nameOf, scoreOf, isRemovedPlayer };
  });

  const player = { player: asker };
  const unranked = isRemovedPlayer
    ? t('board.removed', { player })
    : period === 'last-week'
      ? t('board.wasUnranked', { player })
      : [t('board.unranked', { player }), ' ', board.howToEnter];
  const turnTo = (label: Phrase, to: number, disabled: boolean): Button => ({
    label,
    action: ['board', board.name, wanted, String(to), asker],
    disabled,
  });
  const hasNext = rows.length > PAGE_SIZE;
  const resets: Span[] =
    period === 'week' ? [' ', t('board.weekEnds', { countdown: { countdown: endOfDay(sundayOf(week), zone) } })] : [];
  const title = joined([
    t('board.title', { board: board.title, period: PERIODS[period] }),
    ...(page > 1 || hasNext ? [t('board.page', { page })] : []),
  ]);
  const lines: Line[] = [
    ...(rows.length > 0
      ? rows.slice(0, PAGE_SIZE).map((row) => rowLine(row, scoreOf(row)))
      : [period === 'last-week' ? t('board.wasEmpty') : t('board.empty')]),
    DIVIDER,
    own ? t('board.ownRank', { player, rank: own.rank, score: scoreOf(own) }) : unranked,
    { small: [board.howScored, ...resets] },
  ];
  const buttons =
    page > 1 || hasNext
      ? [turnTo(t('button.previous'), page - 1, page === 1), turnTo(t('button.next'), page + 1, !hasNext)]
      : [];
  const menu = {
    action: ['board-menu', wanted, asker],
    label: t('board.menu'),
    options: LEADERBOARDS.map(({ name, title: label, emoji }) => ({
      label,
      icon: emoji,
      value: name,
      isChosen: name === board.name,
    })),
  };
  return withNames({ accent: 'gold', title, lines, menus: [menu], buttons }, nameOf);
}
