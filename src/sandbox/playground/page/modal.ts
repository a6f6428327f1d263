import type { ModalView } from '../protocol.ts';
import { button, byId, element } from './dom.ts';

function drawField(field: ModalView['fields'][number]): HTMLElement {
  const { label, description, placeholder, value, required } = field;
  const lengths = { minlength: String(field.minLength), maxlength: String(field.maxLength) };
  const input = element('input', { ...lengths, placeholder, value, required, autocomplete: 'off' });
  return element('label', {}, label, description !== undefined && element('small', {}, description), input);
}

export function openModal({ title, fields }: ModalView, submit: (texts: string[]) => void): void {
  // The server remembers only the latest modal.
  document.querySelector('dialog')?.remove();
  const cancel = button({ class: 'button secondary' }, () => dialog.close(), 'Cancel');
  const form = element(
    'form',
    {},
    element('h2', { id: 'modal-title' }, title),
    ...fields.map(drawField),
    element('footer', {}, cancel, element('button', { class: 'button primary' }, 'Submit')),
  );
  const dialog = element('dialog', { 'aria-labelledby': 'modal-title' }, form);

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit([...form.querySelectorAll('input')].map(({ value }) => value));
    dialog.close();
  });
  dialog.addEventListener('close', () => {
    dialog.remove();
    if (document.activeElement === document.body) byId('line').focus();
  });
  document.body.append(dialog);
  dialog.showModal();
}
