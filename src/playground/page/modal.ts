// A modal stays open until the bot has its answer. What was typed outlives a failure, a reload and a restart.
import type { ModalView } from '../protocol.ts';
import type { Ask } from './connection.ts';
import { button, element } from './dom.ts';
import { returnToMessageBox } from './focus.ts';

const DRAFT = 'modal';
const RESTARTED = 'The playground was restarted, so this form can no longer be sent.';

export interface Modals {
  open(modal: ModalView): void;
  /** Brings back the modal that was open before a reload, and says so if it is from an earlier run. */
  resume(runId: string): void;
}

function drawField(field: ModalView['fields'][number]): HTMLElement {
  const { label, description, placeholder, value, required } = field;
  const lengths = { minlength: String(field.minLength), maxlength: String(field.maxLength) };
  const input = element('input', { ...lengths, placeholder, value, required, autocomplete: 'off' });
  return element('label', {}, label, description !== undefined && element('small', {}, description), input);
}

function saveDraft(modal: ModalView, texts: string[]): void {
  const fields = modal.fields.map((field, index) => ({ ...field, value: texts[index] }));
  sessionStorage.setItem(DRAFT, JSON.stringify({ ...modal, fields }));
}

/** Receives what was typed into a modal that has failed and been closed, so that the text is not lost. */
type ReturnText = (problem: string, text: string) => void;

/** Opens a modal, and returns a function that shows a problem in it. */
function showModal(modal: ModalView, ask: Ask, returnText: ReturnText): (problem: string) => void {
  const alert = element('p', { class: 'problem', role: 'alert' });
  const cancel = button({ class: 'button secondary' }, close, 'Cancel');
  const send = element('button', { class: 'button primary' }, element('span', { class: 'face' }, 'Submit'));
  const title = element('h2', { id: 'modal-title' }, modal.title);
  const form = element('form', {}, title, ...modal.fields.map(drawField), alert, element('footer', {}, cancel, send));
  const dialog = element('dialog', { 'aria-labelledby': 'modal-title' }, form);
  const texts = (): string[] => [...form.querySelectorAll('input')].map(({ value }) => value);
  let problem: string | undefined;

  function setProblem(next: string | undefined): void {
    problem = next;
    alert.textContent = problem === undefined ? '' : `${problem} Cancel moves what you typed to the message box.`;
    if (problem !== undefined && !dialog.isConnected) returnText(problem, texts().join(' ').trim());
  }

  function close(): void {
    if (!dialog.isConnected) return;
    dialog.remove();
    sessionStorage.removeItem(DRAFT);
    returnToMessageBox();
    setProblem(problem);
  }

  async function submit(): Promise<void> {
    if (send.ariaBusy) return;
    setProblem(undefined);
    send.ariaBusy = 'true';
    const answer = await ask({ kind: 'submit', modalId: modal.id, texts: texts() });
    send.ariaBusy = null;
    setProblem(answer.problem);
    if (answer.problem === undefined) close();
  }

  form.addEventListener('input', () => saveDraft(modal, texts()));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void submit();
  });
  // 'close' comes a moment after Escape, in which the focus would be back on the old button.
  dialog.addEventListener('cancel', close);
  dialog.addEventListener('close', close);
  document.body.append(dialog);
  dialog.showModal();
  saveDraft(modal, texts());
  return setProblem;
}

export function createModals(ask: Ask, returnText: ReturnText): Modals {
  let showProblem: ((problem: string) => void) | undefined;

  function open(modal: ModalView): void {
    // A late modal does not replace one that the player is filling in.
    if (!document.querySelector('dialog')) showProblem = showModal(modal, ask, returnText);
  }

  return {
    open,
    resume(runId) {
      const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? 'null') as ModalView | null;
      if (!draft) return;
      open(draft);
      if (draft.runId !== runId) showProblem?.(RESTARTED);
    },
  };
}
