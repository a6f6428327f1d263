// A server's recap: who played the day's daily there, and how they did.
import type { Names } from '../../engine/names.ts';
import type { Sql } from '../../store/tables.ts';
import type { Card } from '../../view/card.ts';
import { caption, type Picture } from '../../view/pictures/picture.ts';
import { withNames } from '../../view/players.ts';
import { DIVIDER, joined, t, type Line } from '../../view/text.ts';
import { DAILY_LOOK, PLAY_DAILY, publicTitle } from './game/cards.ts';
import { dateOf } from './game/days.ts';
import { playersOfDay, serverStreakOn, type ServerDaily } from './server-queries.ts';

const LISTED = 10;
const ON_PODIUM = 3;

const rankOf = (tries: number, best: ServerDaily[]): number => best.findIndex((other) => other.tries === tries) + 1;

function playerLine({ player_id: named, tries, solved }: ServerDaily, best: ServerDaily[]): Line {
  if (!solved) return ['▫️ ', { named }, ' · ', t('recap.unsolved')];
  const rank = rankOf(tries, best);
  return [{ bold: `#${rank}` }, rank === 1 ? ' 👑 ' : ' ', { named }, ' · ', t('recap.tries', { tries })];
}

/** Undefined if nobody has solved it. */
function podiumOf(day: number, best: ServerDaily[], players: number, streak: number): Picture | undefined {
  const places = best
    .filter(({ solved }) => solved)
    .slice(0, ON_PODIUM)
    .map(({ player_id: named, tries }) => ({
      rank: rankOf(tries, best),
      player: caption({ named }),
      score: caption(t('recap.tries', { tries })),
    }));
  if (places.length === 0) return undefined;
  const listed = places.map(({ rank, player, score }) => [`#${rank} `, ...player.spans, ', ', ...score.spans]);
  return {
    figure: {
      kind: 'podium',
      accent: DAILY_LOOK.colour,
      title: caption(t('daily.name')),
      subtitle: caption(dateOf(day)),
      stats: [
        { value: caption(`${players}`), label: caption(t('picture.players')) },
        { value: caption(`${streak}`), label: caption(t('picture.streak')) },
      ],
      places,
    },
    alt: caption(t('recap.alt', { date: dateOf(day), places: joined(listed, '; ') })),
  };
}

/** Undefined if nobody played on that day. */
export async function recapCard(db: Sql, names: Names, guildId: string, day: number): Promise<Card | undefined> {
  const { best, count } = await playersOfDay(db, guildId, day, LISTED);
  if (count === 0) return undefined;
  // A player who was put back on the boards after midnight has solved it too, though the stored streak missed that.
  const streak = Math.max(await serverStreakOn(db, guildId, day), best[0]?.solved ?? 0);
  const lines: Line[] = [
    ...best.map((one) => playerLine(one, best)),
    ...(count > best.length ? [t('recap.more', { more: count - best.length })] : []),
    DIVIDER,
    streak > 0 ? t('recap.streak', { days: streak }) : t('recap.streakLost'),
  ];
  const nameOf = await names.lookUp(
    db,
    guildId,
    best.map(({ player_id }) => player_id),
  );
  const title = publicTitle(day, t('recap.title', { players: count }));
  const picture = podiumOf(day, best, count, streak);
  return withNames({ accent: DAILY_LOOK.colour, title, lines, picture, buttons: [PLAY_DAILY] }, nameOf);
}
