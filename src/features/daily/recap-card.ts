// A server's recap: who played the day's daily there, and how they did.
import type { Names } from '../../engine/names.ts';
import type { Sql } from '../../store/tables.ts';
import type { Card } from '../../view/card.ts';
import { caption, type Picture } from '../../view/pictures/picture.ts';
import { withNames } from '../../view/players.ts';
import { DIVIDER, joined, t, type Line, type Phrase } from '../../view/text.ts';
import { DAILY_LOOK, PLAY_DAILY, publicTitle } from './game/cards.ts';
import { dateOf } from './game/days.ts';
import { SKILL_UNIT } from './game/points.ts';
import { playersOfDay, serverStreakOn, type ServerDaily } from './server-queries.ts';

const LISTED = 10;
const ON_PODIUM = 3;

const rankOf = ({ skill, tries }: ServerDaily, best: ServerDaily[]): number =>
  best.findIndex((other) => other.skill === skill && other.tries === tries) + 1;

/** The skill, if the daily has one, and then the tries. */
const scoresOf = ({ skill, tries }: ServerDaily): Phrase[] => [
  ...(skill === null ? [] : [t('recap.skill', { skill: Math.floor((100 * skill) / SKILL_UNIT) / 100 })]),
  t('recap.tries', { tries }),
];

function playerLine(played: ServerDaily, best: ServerDaily[]): Line {
  const { player_id: named, solved } = played;
  if (!solved) return ['▫️ ', { named }, ' · ', t('recap.unsolved')];
  const rank = rankOf(played, best);
  return [{ bold: `#${rank}` }, rank === 1 ? ' 👑 ' : ' ', ...joined([{ named }, ...scoresOf(played)])];
}

/** Undefined if nobody has solved it. */
function podiumOf(day: number, best: ServerDaily[], players: number, streak: number): Picture | undefined {
  const places = best
    .filter(({ solved }) => solved)
    .slice(0, ON_PODIUM)
    .map((played) => ({
      rank: rankOf(played, best),
      player: caption({ named: played.player_id }),
      score: caption(scoresOf(played).slice(0, 1)),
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
