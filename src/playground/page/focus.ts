// Sends typing to the message box, wherever the focus is.
import { byId } from './dom.ts';

/** Focuses the message box. On a touch screen this only drops the focus, since a keyboard would cover the game. */
export function returnToMessageBox(): void {
  if (!matchMedia('(pointer: coarse)').matches) byId('line').focus();
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Whether a key would enter or delete text. Space does not count, because it presses a button. */
function isTyping(event: KeyboardEvent): boolean {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  return !isShortcut && /^(\S|Dead|Backspace)$/u.test(event.key);
}

/** Moves the focus on a key or a paste. The browser then inserts the text into whatever has the focus. */
export function redirectTypingToMessageBox(): void {
  const redirect = (): void => {
    // A modal keeps what is typed, and so does an open select menu, where a letter jumps to an option.
    if (!document.querySelector('dialog, option:focus, .choices:popover-open')) byId('line').focus();
  };
  document.addEventListener('paste', redirect);
  document.addEventListener('keydown', (event) => {
    if (isTyping(event)) redirect();
  });
}
