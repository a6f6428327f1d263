// Draws a message's select menus. Each is a box like Discord's under a transparent native select, which gives it the
// browser's own support for keyboards, touch and screen readers. A player chooses one option at a time.
import type { MenuView } from '../protocol.ts';
import { sendAction } from './component-group.ts';
import type { Ask } from './connection.ts';
import { decoration, element } from './dom.ts';

/** What Discord shows in a menu that has no placeholder. */
const DEFAULT_PLACEHOLDER = 'Make a selection';

type MenuOption = MenuView['options'][number];

const titleOf = ({ emoji, label }: MenuOption): string => (emoji === undefined ? label : `${emoji} ${label}`);

/** A browser that cannot style options shows their text on one line, so a dash sets the description apart there. */
function drawOption(option: MenuOption): HTMLElement {
  const { value, description } = option;
  const detail = description ? element('small', {}, element('span', { class: 'dash' }, ' – '), description) : undefined;
  return element('option', { value }, element('span', {}, titleOf(option), detail));
}

export function drawMenu(group: HTMLElement, messageId: string, view: MenuView, ask: Ask): HTMLElement {
  const { customId, options, disabled } = view;
  const placeholder = view.placeholder || DEFAULT_PLACEHOLDER;
  const defaults = options.filter(({ isDefault }) => isDefault);
  const box = decoration('box', '');
  // The custom id may change with each edit, so the focus follows the placeholder.
  const attributes = { 'aria-label': placeholder, 'data-key': placeholder, 'data-custom-id': customId, disabled };
  const nothingChosen = element('option', { value: '', disabled: true, hidden: true }, placeholder);
  const select = element('select', attributes, nothingChosen, ...options.map(drawOption));

  function show(chosen: MenuOption[]): void {
    select.value = chosen[0]?.value ?? '';
    box.textContent = chosen.map(titleOf).join(', ') || placeholder;
    box.classList.toggle('placeholder', chosen.length === 0);
  }

  async function choose(value: string): Promise<void> {
    show(options.filter((option) => option.value === value));
    await sendAction(group, { kind: 'select', messageId, customId, value }, ask);
    // A choice stays only if the bot makes it the default, so one that failed or was answered elsewhere can be repeated.
    show(defaults);
  }

  show(defaults);
  select.addEventListener('change', () => void choose(select.value));
  return element('div', { class: 'select-menu' }, box, select);
}
