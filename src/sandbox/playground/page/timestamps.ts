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

function relative(date: Date): string {
  const seconds = (date.getTime() - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? (['second', 1] as const);
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / size), unit);
}

/** `style` is one of Discord's letters. */
export function timestamp(epochMs: number, style: string): HTMLTimeElement {
  const date = new Date(epochMs);
  const attributes = { datetime: date.toISOString(), title: date.toLocaleString(undefined, STYLES.F) };
  if (style !== 'R') return element('time', attributes, date.toLocaleString(undefined, STYLES[style]));
  // It sits in the live log, where a screen reader would otherwise read out every tick.
  return element('time', { ...attributes, class: 'relative', 'aria-live': 'off' }, relative(date));
}

export function refreshTimestamps(): void {
  for (const node of document.querySelectorAll<HTMLTimeElement>('time.relative')) {
    const text = relative(new Date(node.dateTime));
    if (node.textContent !== text) node.textContent = text;
  }
}
