// How scheduled events are shown: when one is set up, in /event status, and for choosing one to remove.
import { withTitle } from '../../../engine/cards/standard-parts.ts';
import { withLines, type Card } from '../../../view/card.ts';
import { DIVIDER, joined, roleIn, t, timeOfDayText, type Line, type Phrase, type Span } from '../../../view/text.ts';
import { event } from '../game/event.ts';
import { DAYS, eventOf, type Schedule } from './schedules.ts';

/** In a list, a prize is cut off after this many characters. */
const MAX_PRIZE_LENGTH = 50;

const howOften = ({ is_once, weekday }: Schedule): Phrase =>
  is_once ? t('schedule.once') : t(`schedule.repeats.${DAYS[weekday ?? -1] ?? 'every-day'}`);

/** Cuts a long prize short. A mention or a server's emoji that the cut would split is left out whole. */
function shortened(prize: string): string {
  const characters = [...new Intl.Segmenter().segment(prize)].map(({ segment }) => segment);
  if (characters.length <= MAX_PRIZE_LENGTH) return prize;
  return `${characters
    .slice(0, MAX_PRIZE_LENGTH)
    .join('')
    .replace(/<[^>]*$/, '')}…`;
}

export function scheduleLine(schedule: Schedule): Span[] {
  const prize = eventOf(schedule)?.options.prize;
  return joined([
    { date: schedule.starts_at },
    { channel: schedule.channel_id },
    howOften(schedule),
    ...(prize ? [['🎁 ', { tagged: shortened(prize) }]] : []),
  ]);
}

/** `zone` is undefined if the server has not chosen one. */
export function confirmationCard(schedule: Schedule, zone: string | undefined): Card {
  const { guild_id, channel_id: channel, minute, starts_at } = schedule;
  const { prize, ping } = eventOf(schedule)?.options ?? {};
  const time = timeOfDayText(minute);
  const lines: Line[] = [
    t('schedule.confirmed', { channel: { channel }, when: howOften(schedule), time }),
    ...(prize ? [t('event.prize', { prize: { tagged: prize } })] : []),
    t('schedule.next', { time: { at: starts_at }, countdown: { countdown: starts_at } }),
    ...(ping === undefined ? [] : [t('schedule.pings', { role: roleIn(guild_id, ping) })]),
    { small: zone === undefined ? t('schedule.noZone') : t('schedule.zone', { zone: { code: zone } }) },
  ];
  return withTitle({ lines }, event);
}

/** The card with up to `count` of the schedules below its lines. */
export function withUpcoming(card: Card, schedules: Schedule[], count: number): Card {
  if (schedules.length === 0) return card;
  const more = schedules.length - count;
  const lines = [...schedules.slice(0, count).map(scheduleLine), ...(more > 0 ? [t('recap.more', { more })] : [])];
  return withLines(card, DIVIDER, t('schedule.title'), ...lines, DIVIDER);
}

/** Offers to remove each of these schedules. */
export function removalCard(heading: Line[], schedules: Schedule[]): Card {
  const buttons = schedules.map((schedule) => ({
    label: t('button.remove'),
    action: ['event-unschedule', schedule.id],
    beside: [scheduleLine(schedule)],
  }));
  return withTitle({ lines: heading, buttons }, event);
}
