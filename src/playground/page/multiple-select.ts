// The control of a menu that takes several options: a list of checkboxes that opens over the page. As in Discord, the
// choice is sent once, when the list closes.
import type { MenuView } from '../protocol.ts';
import { button, element, type Attributes } from './dom.ts';

/** The space between the list and its menu, and between the list and the edge of the window. */
const GAP_PX = 4;

/** The part of a menu that a player operates. */
export interface MenuControl {
  /** The element with the focus while the menu is closed. */
  opener: HTMLElement;
  list?: HTMLElement;
  show(values: string[]): void;
}

export const titleOf = ({ emoji, label }: MenuView['options'][number]): string =>
  emoji === undefined ? label : `${emoji} ${label}`;

/** Puts the list on the side of its menu that has more room. A popover does that by itself only in some browsers. */
function place(list: HTMLElement, opener: HTMLElement): void {
  const { top, bottom, left, width } = opener.getBoundingClientRect();
  const below = innerHeight - bottom;
  list.style.inset =
    below >= top ? `${bottom + GAP_PX}px auto auto ${left}px` : `auto auto ${innerHeight - top + GAP_PX}px ${left}px`;
  list.style.width = `${width}px`;
  list.style.maxHeight = `${Math.max(below, top) - 2 * GAP_PX}px`;
}

/** Arrow keys move through the checkboxes, and Enter ticks one as Space does. */
function handleKey(event: KeyboardEvent, checkboxes: HTMLInputElement[]): void {
  const usable = checkboxes.filter(({ disabled }) => !disabled);
  const index = usable.findIndex((checkbox) => checkbox === event.target);
  const next = { ArrowDown: (index + 1) % usable.length, ArrowUp: Math.max(index, 0) - 1, Home: 0, End: -1 }[event.key];
  if (next !== undefined) usable.at(next)?.focus();
  else if (event.key === 'Enter' && index >= 0) usable[index]?.click();
  else return;
  event.preventDefault();
}

export function multipleSelect(
  view: MenuView,
  attributes: Attributes,
  choose: (values: string[]) => void,
): MenuControl {
  const { options, minValues, maxValues } = view;
  const checkboxes: HTMLInputElement[] = [];
  const rows = options.map((option) => {
    const checkbox = element('input', { type: 'checkbox', value: option.value });
    checkboxes.push(checkbox);
    const detail = option.description !== undefined && element('small', {}, option.description);
    return element('label', {}, element('span', {}, titleOf(option), detail), checkbox);
  });
  const ticked = (): string[] => checkboxes.filter(({ checked }) => checked).map(({ value }) => value);
  let shown: string[] = [];

  const done = button({ class: 'button primary' }, () => list.hidePopover(), 'Done');
  const range = minValues > 0 && element('small', {}, `Choose at least ${minValues}`);
  const listAttributes = { class: 'choices', popover: true, role: 'group', 'aria-label': attributes['aria-label'] };
  const list = element('div', listAttributes, ...rows, element('footer', {}, range, done));
  const opener = element('button', { ...attributes, type: 'button', class: 'opener' });
  opener.popoverTargetElement = list;

  function keepWithinMaximum(): void {
    const isFull = ticked().length >= maxValues;
    for (const checkbox of checkboxes) checkbox.disabled = isFull && !checkbox.checked;
  }

  function show(values: string[]): void {
    shown = values;
    for (const checkbox of checkboxes) checkbox.checked = values.includes(checkbox.value);
    keepWithinMaximum();
    opener.ariaDescription = options
      .filter(({ value }) => values.includes(value))
      .map(titleOf)
      .join(', ');
  }

  function onClose(): void {
    const values = ticked();
    const isChanged = values.length !== shown.length || values.some((value) => !shown.includes(value));
    if (isChanged && values.length >= minValues) choose(values);
    else show(shown);
  }

  list.addEventListener('change', keepWithinMaximum);
  list.addEventListener('keydown', (event) => handleKey(event, checkboxes));
  list.addEventListener('focusout', ({ relatedTarget }) => {
    const hasLeft = relatedTarget instanceof Node && !relatedTarget.contains(list) && !list.contains(relatedTarget);
    if (hasLeft && relatedTarget !== opener) list.togglePopover(false);
  });
  list.addEventListener('beforetoggle', (event) => {
    if (event.newState === 'closed') onClose();
    else if (opener.ariaDisabled) event.preventDefault();
    else place(list, opener);
  });
  list.addEventListener('toggle', ({ newState }) => {
    if (newState === 'open') checkboxes.find(({ disabled }) => !disabled)?.focus();
  });
  return { opener, list, show };
}
