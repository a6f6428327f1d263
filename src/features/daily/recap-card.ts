// A server's recap: who played the day's daily there, and how they did.
import type { Names } from '../../engine/names.ts';
import type { Sql } from '../../store/tables.ts';
import type { Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t, type Line } from '../../view/text.ts';
import { PLAY_DAILY, titleOf } from './game/daily.ts';
import { playersOfDay, serverStreakOn, type ServerDaily } from './server-queries.ts';

const LISTED = 10;

function playerLine({ player_id: named, tries, solved }: ServerDaily, best: ServerDaily[]): Line {
  if (!solved) return ['▫️ ', { named }, ' · ', t('recap.unsolved')];
  const rank = best.findIndex((other) => other.tries === tries) + 1;
  return [{ bold: `#${rank}` }, rank === 1 ? ' 👑 ' : ' ', { named }, ' · ', t('recap.tries', { tries })];
}

/** Undefined if nobody played on that day. */
export async function recapCard(db: Sql, names: Names, guildId: string, day: number): Promise<Card | undefined> {
  const { best, count } = await playersOfDay(db, guildId, day, LISTED);
  if (count === 0) return undefined;
  // A player who was put back on the boards after midnight has solved it too, though the stored streak missed that.
  const streak = Math.max(await serverStreakOn(db, guildId, day), best[0]?.solved ?? 0);
  const lines: Line[] = [
    [...titleOf(day), ' · ', t('recap.title', { players: count })],
    ...best.map((one) => playerLine(one, best)),
    ...(count > best.length ? [t('recap.more', { more: count - best.length })] : []),
    streak > 0 ? t('recap.streak', { days: streak }) : t('recap.streakLost'),
  ];
  const nameOf = await names.lookUp(
    db,
    guildId,
    best.map(({ player_id }) => player_id),
  );
  return withNames({ lines, buttons: [PLAY_DAILY] }, nameOf);
}
