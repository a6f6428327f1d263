// A message's buttons: how a press waits for its answer, and where it leaves the focus.
import type { ButtonView, MessageView } from '../protocol.ts';
import type { Ask } from './connection.ts';
import { button, element, externalLink, redraw } from './dom.ts';
import { returnToMessageBox } from './focus.ts';

const STYLES = ['primary', 'secondary', 'success', 'danger'];

const groupId = (messageId: string): string => `buttons-${messageId}`;

/**
 * The container of a message's buttons. When those are replaced it takes the focus, so that Tab leads to the new ones.
 */
export function buttonGroup(messageId: string): HTMLElement {
  const group = element('div', { id: groupId(messageId), class: 'buttons', tabindex: '-1' });
  group.addEventListener('keydown', (event) => {
    // A key that is held down would answer the next question unseen.
    if (event.key === 'Enter' && event.repeat) event.preventDefault();
  });
  return group;
}

/**
 * Shows whether a press awaits its answer. This uses `aria-disabled`, since a disabled button cannot keep the focus.
 */
function showWaiting(group: HTMLElement): void {
  const { pressed } = group.dataset;
  for (const node of group.querySelectorAll('button')) {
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

function drawButton({ label, emoji, style, customId, url, disabled }: ButtonView, onPress: (id: string) => void): Node {
  const attributes = { class: `button ${STYLES[style - 1] ?? 'secondary'}`, 'data-key': label || emoji, disabled };
  const icon = emoji !== undefined && element('span', { 'aria-hidden': label !== '' && 'true' }, emoji);
  const face = element('span', { class: 'face' }, icon, label);
  if (customId === undefined) return externalLink(url ?? '', attributes, face);
  const onClick = ({ detail: pointerClicks }: MouseEvent): void => {
    if (pointerClicks > 0) returnToMessageBox();
    onPress(customId);
  };
  return button({ ...attributes, value: customId }, onClick, face);
}

export function drawButtons(group: HTMLElement, { id, buttons }: MessageView, ask: Ask): void {
  const onPress = (customId: string): void => void press(group, id, customId, ask);
  redraw(group, buttons, () =>
    [...new Set(buttons.map(({ row }) => row))].map((index) => {
      const inRow = buttons.filter(({ row }) => row === index);
      return element('div', { class: 'row' }, ...inRow.map((each) => drawButton(each, onPress)));
    }),
  );
  showWaiting(group);
}
