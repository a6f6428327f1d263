// Shows the playground's date and time, and the buttons that move its clock on.
import type { Skip, View } from '../protocol.ts';
import type { Ask } from './connection.ts';
import { button, byId } from './dom.ts';
import { closeMenu } from './menu.ts';
import { now } from './timestamps.ts';

const LABELS: Record<Skip, string> = { hour: '+1 hour', day: '+1 day', week: '+1 week' };

const FORMAT = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

export function showTime(): void {
  const [node, text] = [byId('time'), FORMAT.format(now())];
  if (node.textContent !== text) node.textContent = text;
}

export function addSkipButtons(ask: Ask): void {
  for (const by of Object.keys(LABELS) as Skip[]) {
    const node = button({ class: 'button secondary' }, skip, LABELS[by]);
    function skip(): void {
      if (node.ariaDisabled) return;
      closeMenu();
      void ask({ kind: 'skip', by });
    }
    byId('skips').append(node);
  }
}

/** This uses `aria-disabled`, since a disabled button cannot keep the focus. */
export function drawClock({ isSkipping }: View): void {
  for (const node of byId('skips').children) node.ariaDisabled = isSkipping ? 'true' : null;
  showTime();
}
