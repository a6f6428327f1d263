// The element around a message's components: how a press of a button or a choice from a menu waits for its answer, and
// where it leaves the focus.
import type { Action } from '../protocol.ts';
import type { Ask } from './connection.ts';
import { element } from './dom.ts';

type ComponentAction = Extract<Action, { kind: 'click' | 'select' }>;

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
 * Shows whether an action awaits its answer. This uses `aria-disabled`, since a disabled control cannot keep the focus.
 */
export function showWaiting(group: HTMLElement): void {
  const { waitingFor } = group.dataset;
  for (const node of group.querySelectorAll<HTMLElement>('[data-custom-id]')) {
    node.ariaDisabled = waitingFor === undefined ? null : 'true';
    node.ariaBusy = node.dataset.customId === waitingFor ? 'true' : null;
  }
}

/** Sends an action and waits for its answer. While another action on the message is waiting, this one is dropped. */
export async function sendAction(group: HTMLElement, action: ComponentAction, ask: Ask): Promise<void> {
  if (group.dataset.waitingFor !== undefined) return;
  const { messageId, customId } = action;
  group.dataset.waitingFor = customId;
  showWaiting(group);
  const answer = await ask(action);
  delete group.dataset.waitingFor;
  showWaiting(group);

  // If the answer is a new message, the focus moves to it, or Enter would press the old button again.
  const { messageId: answerId = messageId } = answer;
  if (answerId !== messageId && group.matches(':focus-within')) document.getElementById(groupId(answerId))?.focus();
}
