// Draws Discord's timestamps, in the current player's language and by the playground's clock.
import { element } from './dom.ts';

const STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  s: { dateStyle: 'short', timeStyle: 'short' },
  S: { dateStyle: 'short', timeStyle: 'medium' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};
const UNITS = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** The style of the time above a message, which has the date too unless that is today's. */
export const SENT_AT = 'sent';

let locale = 'en-US';
/** How far the playground's clock is ahead of the browser's. */
let aheadMs = 0;

export const now = (): number => Date.now() + aheadMs;

export function setNow(playgroundNow: number): void {
  aheadMs = playgroundNow - Date.now();
}

function relative(date: Date): string {
  const seconds = (date.getTime() - now()) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? (['second', 1] as const);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / size), unit);
}

const isToday = (date: Date): boolean => date.toDateString() === new Date(now()).toDateString();

function textOf(node: HTMLTimeElement): string {
  const date = new Date(node.dateTime);
  const { style = '' } = node.dataset;
  if (style === SENT_AT) return date.toLocaleString(locale, isToday(date) ? STYLES.t : STYLES.s);
  return style === 'R' ? relative(date) : date.toLocaleString(locale, STYLES[style]);
}

function write(node: HTMLTimeElement): void {
  node.lang = locale;
  node.title = new Date(node.dateTime).toLocaleString(locale, STYLES.F);
  node.textContent = textOf(node);
}

/** `style` is the letter from Discord's markup, such as the R of `<t:0:R>` for a relative time. */
export function timestamp(epochMs: number, style: string): HTMLTimeElement {
  // A time whose text changes opts out of the live region, or a screen reader would read out every tick.
  const node = element('time', {
    datetime: new Date(epochMs).toISOString(),
    'data-style': style,
    'aria-live': (style === 'R' || style === SENT_AT) && 'off',
  });
  write(node);
  return node;
}

/** Switches the language of all timestamps, including those already on screen, as Discord does. */
export function setTimestampLocale(next: string): void {
  if (next === locale) return;
  locale = next;
  document.querySelectorAll('time').forEach(write);
}

/** The playground's date when the timestamps were last refreshed. */
let refreshedOn = '';

export function refreshTimestamps(): void {
  const today = new Date(now()).toDateString();
  const changing = today === refreshedOn ? 'time[data-style=R]' : 'time';
  refreshedOn = today;
  for (const node of document.querySelectorAll<HTMLTimeElement>(changing)) {
    const text = textOf(node);
    if (node.textContent !== text) node.textContent = text;
  }
}
