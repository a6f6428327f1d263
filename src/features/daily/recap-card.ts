// The card on who played a server's daily.
import { say, withNames, type Card, type Line } from '../../view/card.ts';
import { PLAY_DAILY, titleOf } from './game/daily.ts';
import type { Names } from '../../engine/names.ts';
import { playersOfDay, serverStreakOn, type ServerDaily } from './server-queries.ts';
import type { Sql } from '../../store/tables.ts';

const LISTED = 10;

function playerLine({ player_id: named, tries, solved }: ServerDaily, best: ServerDaily[]): Line {
  if (!solved) return ['▫️ ', { named }, ' · ', say('recap.unsolved')];
  const rank = best.findIndex((other) => other.tries === tries) + 1;
  return [{ bold: `#${rank}` }, rank === 1 ? ' 👑 ' : ' ', { named }, ' · ', say('recap.tries', { tries })];
}

/** Nothing if nobody played. */
export async function recapCard(db: Sql, names: Names, guildId: string, day: number): Promise<Card | undefined> {
  const { best, count } = await playersOfDay(db, guildId, day, LISTED);
  if (count === 0) return undefined;
  // A player who was put back on the boards after midnight has solved it too, though the stored streak missed that.
  const streak = Math.max(await serverStreakOn(db, guildId, day), best[0]?.solved ?? 0);
  const lines: Line[] = [
    [...titleOf(day), ' · ', say('recap.title', { players: count })],
    ...best.map((one) => playerLine(one, best)),
    ...(count > best.length ? [say('recap.more', { more: count - best.length })] : []),
    streak > 0 ? say('recap.streak', { days: streak }) : say('recap.streakLost'),
  ];
  const nameOf = await names.lookUp(
    db,
    guildId,
    best.map(({ player_id }) => player_id),
  );
  return withNames({ lines, buttons: [PLAY_DAILY] }, nameOf);
}
