// What the recap of a Sunday says of the week that has just ended: its champion, and its podium.
import { sundayOf } from '../../../platform/calendar.ts';
import { leadersOf, standingsFrom } from '../../../store/queries/standings.ts';
import type { Sql } from '../../../store/tables.ts';
import { allOf, t } from '../../../view/text.ts';
import { dateOf } from '../game/days.ts';
import { weekBoardOf } from '../titles.ts';
import { ON_PODIUM, podiumPicture, type RecapPart } from './podium.ts';

/** Players who tie are all champions. Only this many are named, so that the recap fits a message. */
const MAX_NAMED = 5;

/** Undefined if nobody is on the week's board. */
export async function championPart(db: Sql, guildId: string, week: number): Promise<RecapPart | undefined> {
  const board = weekBoardOf(guildId, week);
  const best = await standingsFrom(db, board, 0, ON_PODIUM);
  if (!best[0]) return undefined;
  const champions = await leadersOf(db, board);
  const more = champions.length - MAX_NAMED;
  const players = allOf([
    ...champions.slice(0, MAX_NAMED).map((named) => ({ named })),
    ...(more > 0 ? [t('champion.others', { more })] : []),
  ]);
  return {
    lines: [t('champion.line', { players, count: champions.length, points: best[0].score })],
    picture: podiumPicture({
      title: t('champion.podium'),
      dates: `${dateOf(sundayOf(week) - 6)} – ${dateOf(sundayOf(week))}`,
      stats: [],
      places: best.map(({ rank, player, score }) => ({
        rank,
        player,
        score: [t('champion.points', { points: score })],
      })),
    }),
  };
}
