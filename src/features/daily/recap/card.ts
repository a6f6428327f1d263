// A server's recap: who solved the day's daily there, and how well. Sunday's also names the week's champion.
import type { Names } from '../../../engine/names.ts';
import { weekdayOf, weekOf } from '../../../platform/calendar.ts';
import type { Sql } from '../../../store/tables.ts';
import type { Card } from '../../../view/card.ts';
import { caption, type Picture } from '../../../view/pictures/picture.ts';
import { playersOn, withNames } from '../../../view/players.ts';
import { DIVIDER, joined, t, type Line, type Phrase } from '../../../view/text.ts';
import { DAILY_LOOK, PLAY_DAILY, publicTitle } from '../game/cards.ts';
import { dateOf } from '../game/days.ts';
import { SKILL_UNIT } from '../game/points.ts';
import { playersOfDay, type ServerDaily } from '../server-queries.ts';
import { serverStreakOn } from '../server-streak.ts';
import { championPart } from './champion.ts';
import { podiumPicture, type RecapPart } from './podium.ts';

/** The most players whom a recap lists by name. */
const LISTED = 10;
const SUNDAY = 6;

/** Players with the same skill and the same tries share a rank. */
const rankOf = ({ skill, tries }: ServerDaily, best: ServerDaily[]): number =>
  best.findIndex((other) => other.skill === skill && other.tries === tries) + 1;

/** The skill to two decimals, if the daily was reviewed, and then the tries. */
const scoresOf = ({ skill, tries }: ServerDaily): Phrase[] => [
  ...(skill === null ? [] : [t('recap.skill', { skill: Math.floor((100 * skill) / SKILL_UNIT) / 100 })]),
  t('recap.tries', { tries }),
];

function playerLine(played: ServerDaily, best: ServerDaily[]): Line {
  const rank = rankOf(played, best);
  return [
    { bold: `#${rank}` },
    rank === 1 ? ' 👑 ' : ' ',
    ...joined([{ named: played.player_id }, ...scoresOf(played)]),
  ];
}

const podiumOf = (day: number, best: ServerDaily[], players: number, streak: number): Picture =>
  podiumPicture({
    title: t('daily.name'),
    dates: dateOf(day),
    stats: [
      { value: caption(`${players}`), label: caption(t('picture.players')) },
      { value: caption(`${streak}`), label: caption(t('picture.streak')) },
    ],
    places: best.map((one) => ({ rank: rankOf(one, best), player: one.player_id, score: scoresOf(one).slice(0, 1) })),
  });

async function dayPart(db: Sql, guildId: string, day: number): Promise<(RecapPart & { players: number }) | undefined> {
  const { best, count } = await playersOfDay(db, guildId, day, LISTED);
  if (count === 0) return undefined;
  const streak = await serverStreakOn(db, guildId, day);
  const lines = [
    ...best.map((one) => playerLine(one, best)),
    ...(count > best.length ? [t('recap.more', { more: count - best.length })] : []),
    DIVIDER,
    t('recap.streak', { days: streak }),
  ];
  return { lines, picture: podiumOf(day, best, count, streak), players: count };
}

/** Undefined if there is nobody to name. */
export async function recapCard(db: Sql, names: Names, guildId: string, day: number): Promise<Card | undefined> {
  const ofDay = await dayPart(db, guildId, day);
  const ofWeek = weekdayOf(day) === SUNDAY ? await championPart(db, guildId, weekOf(day)) : undefined;
  if (!ofDay && !ofWeek) return undefined;
  const card: Card = {
    accent: ofWeek ? 'gold' : DAILY_LOOK.colour,
    title: publicTitle(day, ofDay ? t('recap.title', { players: ofDay.players }) : t('recap.titleOfWeek')),
    lines: [...(ofDay ? [...ofDay.lines, DIVIDER] : []), ...(ofWeek?.lines ?? [])],
    picture: (ofWeek ?? ofDay)?.picture,
    buttons: [PLAY_DAILY],
  };
  return withNames(card, await names.lookUp(db, guildId, [...new Set(playersOn(card))]));
}
