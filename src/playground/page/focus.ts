// Typing belongs in the message box, wherever the focus is.
import { byId } from './dom.ts';

/** On a touch screen the focus is only let go, since the box would bring up a keyboard that covers the game. */
export function returnToMessageBox(): void {
  if (!matchMedia('(pointer: coarse)').matches) byId('line').focus();
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Space is left alone, because it presses a button. */
function isTyping(event: KeyboardEvent): boolean {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  return !isShortcut && /^(\S|Dead|Backspace)$/u.test(event.key);
}

/** The browser inserts the text after these events, into whatever has the focus by then. */
export function catchStrayTyping(): void {
  const redirect = (): void => {
    if (!document.querySelector('dialog')) byId('line').focus();
  };
  document.addEventListener('paste', redirect);
  document.addEventListener('keydown', (event) => {
    if (isTyping(event)) redirect();
  });
}
