// Draws a message's buttons.
import type { ButtonView } from '../protocol.ts';
import { sendAction } from './component-group.ts';
import type { Ask } from './connection.ts';
import { button, element, externalLink } from './dom.ts';
import { returnToMessageBox } from './focus.ts';

const STYLES = ['primary', 'secondary', 'success', 'danger'];

export function drawButton(group: HTMLElement, messageId: string, view: ButtonView, ask: Ask): HTMLElement {
  const { label, emoji, style, customId, url, disabled } = view;
  const attributes = { class: `button ${STYLES[style - 1] ?? 'secondary'}`, 'data-key': label || emoji, disabled };
  const icon = emoji !== undefined && element('span', { 'aria-hidden': label !== '' && 'true' }, emoji);
  const face = element('span', { class: 'face' }, icon, label);
  if (customId === undefined) return externalLink(url ?? '', attributes, face);
  const onClick = ({ detail: pointerClicks }: MouseEvent): void => {
    if (pointerClicks > 0) returnToMessageBox();
    void sendAction(group, { kind: 'click', messageId, customId }, ask);
  };
  return button({ ...attributes, 'data-custom-id': customId }, onClick, face);
}
