// Counts the messages that arrived below a reader who has scrolled up, until they come into view.
import { button, byId, redraw } from './dom.ts';
import { returnToMessageBox } from './focus.ts';

/** A sliver of a message at the edge has not been seen. */
const GLIMPSE_PX = 24;

let unseen: HTMLElement[] = [];

export const newMessages = (count: number): string => `${count} new ${count === 1 ? 'message' : 'messages'}`;

export function scrollToNewest(): void {
  byId('scroller').scrollTop = 0;
}

function jump(): void {
  returnToMessageBox();
  scrollToNewest();
}

export function countUnseen(added: HTMLElement[] = []): void {
  const edge = byId('scroller').getBoundingClientRect().bottom - GLIMPSE_PX;
  unseen = [...unseen, ...added].filter((article) => article.getBoundingClientRect().top > edge);
  const { length } = unseen;
  redraw(byId('below'), length, () => [
    length > 0 && button({ class: 'button primary', 'data-key': 'jump' }, jump, `${newMessages(length)} below`),
  ]);
}
