// The message box: a combobox whose list offers commands, options, values and mentions.
import { byId, element } from './dom.ts';
import { setReplyTarget } from './reply.ts';
import { NO_OFFER, type Offer, type Suggestion } from './suggestions.ts';

const NONE = -1;

export interface Composer {
  setPlaceholder(text: string): void;
  /** Updates the suggestions, for commands that were registered while the player was typing. */
  refresh(): void;
  showProblem(text: string, unsentLine?: string): void;
}

export function createComposer(offerFor: (line: string) => Offer, send: (line: string) => void): Composer {
  const input = byId('line') as HTMLInputElement;
  const list = byId('suggestions');
  let offer = NO_OFFER;
  let active = NONE;

  function drawSuggestion(suggestion: Suggestion, index: number): HTMLElement {
    const attributes = { id: `suggestion-${index}`, role: 'option', 'aria-selected': String(index === active) };
    const { label, detail } = suggestion;
    const item = element('li', attributes, element('strong', {}, label), ' ', element('span', {}, detail));
    item.addEventListener('click', () => setLine(suggestion.line));
    return item;
  }

  function show(next: Offer, nextActive = next.isUnfinished && next.suggestions.length > 0 ? 0 : NONE): void {
    [offer, active] = [next, nextActive];
    byId('popup').hidden = offer.hint === '';
    byId('hint').textContent = offer.hint;
    list.replaceChildren(...offer.suggestions.map(drawSuggestion));
    list.children.item(active)?.scrollIntoView({ block: 'nearest' });
    input.setAttribute('aria-expanded', String(offer.suggestions.length > 0));
    input.setAttribute('aria-activedescendant', active === NONE ? '' : `suggestion-${active}`);
  }

  function setLine(line: string): void {
    if (input.value !== line) input.value = line;
    byId('problem').textContent = '';
    show(offerFor(line));
  }

  /** Handles a key that works the list of suggestions, and returns whether it was such a key. */
  function press({ key, shiftKey }: KeyboardEvent): boolean {
    const count = offer.suggestions.length;
    const isTab = key === 'Tab' && !shiftKey;
    const chosen = offer.suggestions[isTab ? Math.max(active, 0) : active];
    if (key === 'Escape' && offer === NO_OFFER) setReplyTarget(undefined);
    else if (key === 'Escape') show(NO_OFFER);
    else if (key === 'ArrowDown' && count > 0) show(offer, (active + 1) % count);
    else if (key === 'ArrowUp' && count > 0) show(offer, (Math.max(active, 0) + count - 1) % count);
    else if ((key === 'Enter' || isTab) && chosen) setLine(chosen.line);
    else return false;
    return true;
  }

  input.addEventListener('input', () => setLine(input.value));
  input.addEventListener('blur', () => show(NO_OFFER));
  input.addEventListener('keydown', (event) => {
    if (!event.isComposing && press(event)) event.preventDefault();
  });
  // Otherwise a press on the list would take the focus, and close the list before the click lands.
  byId('popup').addEventListener('mousedown', (event) => event.preventDefault());
  byId('composer').addEventListener('submit', (event) => {
    event.preventDefault();
    const line = input.value.trim();
    setLine('');
    input.focus();
    if (line !== '') send(line);
  });

  return {
    setPlaceholder(text) {
      input.placeholder = text;
    },
    refresh() {
      if (offer !== NO_OFFER && active === NONE) show(offerFor(input.value));
    },
    showProblem(text, unsentLine = '') {
      byId('problem').textContent = text;
      // Whatever has been typed since is kept too.
      if (unsentLine !== '') input.value = `${unsentLine} ${input.value}`.trim();
    },
  };
}
