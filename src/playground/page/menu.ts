// On a narrow screen, the channels, the clock and the language switch are in a menu that opens over the chat.
import { byId } from './dom.ts';

/** The same width as in the style sheets. */
const NARROW = '(width < 44rem)';

export function closeMenu(): void {
  byId('menu').togglePopover(false);
}

/** A wide screen has the menu in its sidebar, where it must not float over the page. */
export function closeMenuWhenWide(): void {
  matchMedia(NARROW).addEventListener('change', closeMenu);
}
