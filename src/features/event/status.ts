// What /event status shows: the event that is running, and who has won in the channel lately.
import * as z from 'zod';
import type { Request } from '../../discord/interactions/request.ts';
import { openQuestion, forQuestion } from '../../engine/buttons.ts';
import { withControls } from '../../engine/cards/standard-parts.ts';
import type { NameOf, Names } from '../../engine/names.ts';
import type { Session } from '../../engine/session.ts';
import { parseStored } from '../../store/json.ts';
import { settingsOf } from '../../store/queries/settings.ts';
import type { Sql } from '../../store/tables.ts';
import type { Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { DIVIDER, joined, t, type Line, type Span } from '../../view/text.ts';
import { statusCard } from './game/cards.ts';
import { event } from './game/event.ts';
import { mayHost } from './hosts.ts';
import { roundsBefore, type RoundRow } from './queries.ts';
import { tallyLines } from './tally.ts';

export const ROUNDS_A_PAGE = 10;

interface EventRecord {
  /** The rounds, newest first. There is one more than a page holds if there is a next page. */
  rounds: RoundRow[];
  nameOf: NameOf;
  /** The page has the rounds that ended before this time. */
  before: number;
  /** The reader may host, and so may be the one who hands a prize over. */
  showsIds: boolean;
}

export function runningCard(session: Session, tally: Line[] = []): Card {
  const card = statusCard(event.state.parse(session.state), tally);
  return forQuestion(withControls(card, session), openQuestion(session));
}

export async function runningWithTally(db: Sql, names: Names, session: Session): Promise<Card> {
  const { round } = event.state.parse(session.state);
  return runningCard(session, await tallyLines(db, names, session, { wins: round - 1 }));
}

export async function recordOf(
  db: Sql,
  names: Names,
  request: Request,
  before = Number.MAX_SAFE_INTEGER,
): Promise<EventRecord> {
  const { guildId, channelId } = request;
  const rounds = await roundsBefore(db, channelId, before, ROUNDS_A_PAGE + 1);
  return {
    rounds,
    before,
    showsIds: mayHost(request, await settingsOf(db, guildId)),
    nameOf: await names.lookUp(
      db,
      guildId,
      rounds.flatMap(({ player_id, host_id }) => [player_id ?? [], host_id ?? []].flat()),
    ),
  };
}

/** Anyone can take another's name, so whoever hands the prize over is also shown the id. */
function winnerSpans({ outcome, player_id: named }: RoundRow, showsId: boolean): Span | Span[] {
  if (outcome !== 'found' && outcome !== 'closest') return t(`record.noWinner.${outcome}`);
  if (named === null) return t('record.deleted');
  const winner = ['🏆 ', { named }, ...(showsId ? [' ', { code: named }] : [])];
  return outcome === 'closest' ? t('record.closest', { winner }) : winner;
}

/** Who hosted the round, and how its number came about, as far as that is on record. */
const hostSpans = ({ host_id: named, is_chosen }: RoundRow): Span[] => [
  ...(named === null ? [] : [t('record.host', { host: { named } })]),
  ...(is_chosen === null ? [] : [is_chosen ? t('record.chosen') : t('record.drawn')]),
];

function roundLine(round: RoundRow, showsId: boolean): Line {
  const prize = parseStored(z.string(), round.prize ?? '');
  return joined([
    { date: round.ended_at },
    ...(round.round === null ? [] : [t('record.round', { round: round.round })]),
    winnerSpans(round, showsId),
    ...hostSpans(round),
    ...(prize === undefined ? [] : [['🎁 ', { tagged: prize }]]),
  ]);
}

/** The card with the first `count` rounds of the record below its lines. */
export function withRecord(card: Card, { rounds, nameOf, before, showsIds }: EventRecord, count: number): Card {
  const shown = rounds.slice(0, count);
  const list: Line[] = [t('record.title'), ...shown.map((one) => roundLine(one, showsIds))];
  const earlier = {
    label: t('button.earlierEvents'),
    action: ['event-record', String(shown.at(-1)?.ended_at ?? before)],
  };
  return withNames(
    {
      ...card,
      lines: shown.length > 0 ? [...card.lines, DIVIDER, ...list, DIVIDER] : card.lines,
      buttons: [...(card.buttons ?? []), ...(rounds.length > shown.length ? [earlier] : [])],
    },
    nameOf,
  );
}
