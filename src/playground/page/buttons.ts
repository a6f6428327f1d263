// A message's buttons: how a press waits for its answer, and where it leaves the focus.
import type { ButtonView } from '../protocol.ts';
import type { Ask } from './connection.ts';
import { button, element, externalLink } from './dom.ts';
import { returnToMessageBox } from './focus.ts';

const STYLES = ['primary', 'secondary', 'success', 'danger'];

const groupId = (messageId: string): string => `components-${messageId}`;

/**
 * The element that holds a message's components. When its buttons are replaced it takes the focus, so that Tab leads to
 * the new ones.
 */
export function componentGroup(messageId: string): HTMLElement {
  const group = element('div', { id: groupId(messageId), class: 'components', tabindex: '-1' });
  group.addEventListener('keydown', (event) => {
    // A key that is held down would answer the next question unseen.
    if (event.key === 'Enter' && event.repeat) event.preventDefault();
  });
  return group;
}

/**
 * Shows whether a press awaits its answer. This uses `aria-disabled`, since a disabled button cannot keep the focus.
 */
export function showWaiting(group: HTMLElement): void {
  const { pressed } = group.dataset;
  for (const node of group.querySelectorAll<HTMLButtonElement>('button.button')) {
    node.ariaDisabled = pressed === undefined ? null : 'true';
    node.ariaBusy = node.value === pressed ? 'true' : null;
  }
}

async function press(group: HTMLElement, messageId: string, customId: string, ask: Ask): Promise<void> {
  if (group.dataset.pressed !== undefined) return;
  group.dataset.pressed = customId;
  showWaiting(group);
  const answer = await ask({ kind: 'click', messageId, customId });
  delete group.dataset.pressed;
  showWaiting(group);

  // If the answer is a new message, the focus moves to it, or Enter would press the old button again.
  const { messageId: answerId = messageId } = answer;
  if (answerId !== messageId && group.matches(':focus-within')) document.getElementById(groupId(answerId))?.focus();
}

export function drawButton(group: HTMLElement, messageId: string, view: ButtonView, ask: Ask): HTMLElement {
  const { label, emoji, style, customId, url, disabled } = view;
  const attributes = { class: `button ${STYLES[style - 1] ?? 'secondary'}`, 'data-key': label || emoji, disabled };
  const icon = emoji !== undefined && element('span', { 'aria-hidden': label !== '' && 'true' }, emoji);
  const face = element('span', { class: 'face' }, icon, label);
  if (customId === undefined) return externalLink(url ?? '', attributes, face);
  const onClick = ({ detail: pointerClicks }: MouseEvent): void => {
    if (pointerClicks > 0) returnToMessageBox();
    void press(group, messageId, customId, ask);
  };
  return button({ ...attributes, value: customId }, onClick, face);
}
