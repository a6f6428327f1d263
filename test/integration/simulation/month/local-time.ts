// Dates and local times for the simulated month. They come from Intl, so that they share no mistake with the bot's.
export const [MINUTE, HOUR] = [60_000, 3_600_000];
const DAY = 24 * HOUR;

/** Dates are text, such as 2031-03-07. */
export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

const weekdays = new Intl.DateTimeFormat('en-US', { weekday: 'long', timeZone: 'UTC' });
export const weekdayOf = (date) => weekdays.format(Date.parse(date)).toLowerCase();

export const sundayOf = (date) => (weekdayOf(date) === 'sunday' ? date : sundayOf(addDays(date, 1)));

/** What a zone's clocks show at a moment, read as if that were UTC. Swedish writes dates in the ISO order. */
const clocksAt = (moment, timeZone) => Date.parse(`${new Date(moment).toLocaleString('sv-SE', { timeZone })}Z`);

/** When a zone's clocks show this time. Of two such moments it is the first, and a skipped time comes that much later. */
export function momentOf(date, time, zone = 'UTC') {
  const shown = Date.parse(`${date}T${time}Z`);
  const byOffsetAt = (moment) => shown - (clocksAt(moment, zone) - moment);
  const candidates = [byOffsetAt(shown - DAY), byOffsetAt(shown + DAY)];
  return candidates.find((moment) => clocksAt(moment, zone) === shown) ?? candidates[0];
}
