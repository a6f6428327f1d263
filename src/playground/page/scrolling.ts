// Counts the messages that arrived below a reader who has scrolled up, until they come into view.
import { button, byId, redraw } from './dom.ts';
import { returnToMessageBox } from './focus.ts';

/** How much of a message has to be in view before it counts as seen. */
const MIN_VISIBLE_PX = 24;

let unseen: HTMLElement[] = [];

export const newMessages = (count: number): string => `${count} new ${count === 1 ? 'message' : 'messages'}`;

export function scrollToNewest(): void {
  // The scroller's layout is reversed, so 0 is its bottom.
  byId('scroller').scrollTop = 0;
}

function jump(): void {
  returnToMessageBox();
  scrollToNewest();
}

export function countUnseen(added: HTMLElement[] = []): void {
  const edge = byId('scroller').getBoundingClientRect().bottom - MIN_VISIBLE_PX;
  unseen = [...unseen, ...added].filter((article) => article.getBoundingClientRect().top > edge);
  const { length } = unseen;
  redraw(byId('below'), length, () => [
    length > 0 && button({ class: 'button primary', 'data-key': 'jump' }, jump, `${newMessages(length)} below`),
  ]);
}
