// Draws Discord's timestamps, in the current player's language.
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

let locale = 'en-US';

function relative(date: Date): string {
  const seconds = (date.getTime() - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? (['second', 1] as const);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / size), unit);
}

function write(node: HTMLTimeElement): void {
  const date = new Date(node.dateTime);
  const { style = '' } = node.dataset;
  node.lang = locale;
  node.title = date.toLocaleString(locale, STYLES.F);
  node.textContent = style === 'R' ? relative(date) : date.toLocaleString(locale, STYLES[style]);
}

/** `style` is the letter from Discord's markup, such as the R of `<t:0:R>` for a relative time. */
export function timestamp(epochMs: number, style: string): HTMLTimeElement {
  // A relative time opts out of the live region, or a screen reader would read out every tick.
  const node = element('time', {
    datetime: new Date(epochMs).toISOString(),
    'data-style': style,
    'aria-live': style === 'R' && 'off',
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

export function refreshTimestamps(): void {
  for (const node of document.querySelectorAll<HTMLTimeElement>('time[data-style=R]')) {
    const text = relative(new Date(node.dateTime));
    if (node.textContent !== text) node.textContent = text;
  }
}
