// Builds and updates the page's elements, without a framework.
export type Attributes = Record<string, string | boolean | undefined>;
export type Child = Node | string;

const present = (children: (Child | false | undefined)[]): Child[] =>
  children.filter((child) => child !== undefined && child !== false);

/** Creates an element. Strings become text nodes and never markup, which keeps typed text harmless. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | false | undefined)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? '' : value);
  }
  node.append(...present(children));
  return node;
}

export function button(
  attributes: Attributes,
  onClick: (event: MouseEvent) => void,
  ...children: Child[]
): HTMLButtonElement {
  const node = element('button', { type: 'button', ...attributes }, ...children);
  node.addEventListener('click', onClick);
  return node;
}

export const externalLink = (href: string, attributes: Attributes, ...children: Child[]): HTMLAnchorElement =>
  element('a', { ...attributes, href, target: '_blank', rel: 'noreferrer' }, ...children);

/** An element that screen readers skip. */
export const decoration = (className: string, text: string): HTMLElement =>
  element('span', { class: className, 'aria-hidden': 'true' }, text);

export function avatar({ id, name }: { id: string; name: string }): HTMLElement {
  return decoration(`avatar tone-${Number(id.slice(-2)) % 6}`, name.charAt(0));
}

export function byId(id: string): HTMLElement {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}

/**
 * Runs a `change` to the container. If that removes the control with the focus, the focus goes to its successor with
 * the same `data-key`, or else to the container if that has a `tabindex`, or else to the message box.
 */
export function keepingFocus(container: HTMLElement, change: () => void): void {
  const focused = container.querySelector<HTMLElement>(':focus');
  change();
  if (!focused || focused === document.activeElement) return;
  const controls = [...container.querySelectorAll<HTMLElement>('[data-key]:enabled')];
  const fallback = container.hasAttribute('tabindex') ? container : byId('line');
  (controls.find(({ dataset }) => dataset.key === focused.dataset.key) ?? fallback).focus();
}

const drawnFrom = new WeakMap<HTMLElement, string>();

/** Redraws only when `data` has changed, so that focus stays put and a screen reader hears nothing twice. */
export function redraw(container: HTMLElement, data: unknown, draw: () => (Child | false | undefined)[]): void {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(container) === signature) return;
  drawnFrom.set(container, signature);
  keepingFocus(container, () => container.replaceChildren(...present(draw())));
}
