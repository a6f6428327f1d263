// Draws a message's select menus. Each is a box like Discord's under a transparent control. For a single choice that is
// a native select, which brings the browser's own support for keyboards, touch and screen readers.
import type { MenuView } from '../protocol.ts';
import { sendAction } from './component-group.ts';
import type { Ask } from './connection.ts';
import { button, decoration, element, type Attributes } from './dom.ts';
import { multipleSelect, titleOf, type MenuControl } from './multiple-select.ts';

/** What Discord shows in a menu that has no placeholder. */
const DEFAULT_PLACEHOLDER = 'Make a selection';

type MenuOption = MenuView['options'][number];

/** A browser that cannot style options shows their text on one line, so a dash sets the description apart there. */
function drawOption(option: MenuOption): HTMLElement {
  const { value, description } = option;
  const detail = description ? element('small', {}, element('span', { class: 'dash' }, ' – '), description) : undefined;
  return element('option', { value }, element('span', {}, titleOf(option), detail));
}

function singleSelect({ options }: MenuView, attributes: Attributes, choose: (values: string[]) => void): MenuControl {
  const nothingChosen = element(
    'option',
    { value: '', disabled: true, hidden: true },
    String(attributes['aria-label']),
  );
  const select = element('select', { ...attributes, class: 'opener' }, nothingChosen, ...options.map(drawOption));
  select.addEventListener('change', () => choose([select.value]));
  return { opener: select, show: ([value = '']) => void (select.value = value) };
}

export function drawMenu(group: HTMLElement, messageId: string, view: MenuView, ask: Ask): HTMLElement {
  const { customId, options, minValues, maxValues, disabled } = view;
  const placeholder = view.placeholder || DEFAULT_PLACEHOLDER;
  const defaults = options.filter(({ isDefault }) => isDefault).map(({ value }) => value);
  const box = decoration('box', '');
  // The custom id may change with each edit, so the focus follows the placeholder.
  const attributes = { 'aria-label': placeholder, 'data-key': placeholder, 'data-custom-id': customId, disabled };
  const control = (maxValues > 1 ? multipleSelect : singleSelect)(view, attributes, (values) => void choose(values));
  const clear = button({ class: 'clear', 'aria-label': `Clear ${placeholder}` }, onClear, '×');

  function onClear(): void {
    control.opener.focus();
    void choose([]);
  }

  function show(values: string[]): void {
    const chosen = options.filter(({ value }) => values.includes(value));
    control.show(values);
    clear.hidden = disabled || minValues > 0 || chosen.length === 0;
    box.textContent = chosen.map(titleOf).join(', ') || placeholder;
    box.classList.toggle('placeholder', chosen.length === 0);
  }

  async function choose(values: string[]): Promise<void> {
    show(values);
    await sendAction(group, { kind: 'select', messageId, customId, values }, ask);
    // A choice stays only if the bot makes it the default, so one that failed or was answered elsewhere can be repeated.
    show(defaults);
  }

  show(defaults);
  return element('div', { class: 'select-menu' }, box, control.opener, control.list, clear);
}
