// Draws a message's components: its text, pictures, files, buttons and menus, and the containers and sections around
// them.
import type { ButtonView, ComponentView, ImageView, MenuView } from '../protocol.ts';
import { element, externalLink } from './dom.ts';
import type { MentionContext } from './inline-markdown.ts';
import { markdown } from './markdown.ts';

/** What all components of one message are drawn with. */
export interface MessageContext extends MentionContext {
  drawButton: (button: ButtonView) => HTMLElement;
  drawMenu: (menu: MenuView) => HTMLElement;
}

const drawText = (content: string, context: MentionContext): HTMLElement =>
  element('div', { class: 'content' }, ...markdown(content, context));

/** An image from elsewhere becomes a link, since the page contacts no other server. */
function drawImage({ url, alt, isExternal, width, height }: ImageView): HTMLElement {
  if (isExternal) return externalLink(url, {}, alt);
  return element('img', { src: url, alt, title: alt, width: width?.toString(), height: height?.toString() });
}

/** Returns a container empty, because its components are kept up to date one by one. */
function drawComponent(component: ComponentView, context: MessageContext): HTMLElement {
  switch (component.kind) {
    case 'text':
      return drawText(component.content, context);
    case 'row':
      return element('div', { class: 'row' }, ...component.buttons.map(context.drawButton));
    case 'menu':
      return context.drawMenu(component.menu);
    case 'separator':
      return element(component.hasLine ? 'hr' : 'div', { class: component.isLarge ? 'separator large' : 'separator' });
    case 'gallery':
      return element('div', { class: 'gallery' }, ...component.images.map(drawImage));
    case 'file': {
      const { name, url, size } = component;
      const link = element('a', { href: url, download: name }, name);
      return element('p', { class: 'file' }, link, element('small', {}, `${size.toLocaleString()} bytes`));
    }
    case 'section': {
      const { texts, accessory } = component;
      const left = element('div', {}, ...texts.map((text) => drawText(text, context)));
      const right = 'alt' in accessory ? drawImage(accessory) : context.drawButton(accessory);
      return element('div', { class: 'section' }, left, right);
    }
    case 'container':
      return element('div', { class: 'container' });
  }
}

function showAccent(container: HTMLElement, accent: number | undefined): void {
  container.style.setProperty('--bar', accent === undefined ? null : `#${accent.toString(16).padStart(6, '0')}`);
}

/** Equal for two components if the element of one can stand for the other. */
function signatureOf(component: ComponentView, { names }: MentionContext): string {
  if (component.kind === 'container') return component.kind;
  return JSON.stringify([component, (component.kind === 'text' || component.kind === 'section') && names]);
}

const signatures = new WeakMap<Element, string>();

/**
 * Makes `parent` show these components. It keeps the element of each that has not changed, so that a screen reader does
 * not repeat a text, and an edit does not replace a button that is being pressed.
 */
export function drawComponents(parent: HTMLElement, components: ComponentView[], context: MessageContext): void {
  const unused = [...parent.children] as HTMLElement[];
  const nodes = components.map((component) => {
    const signature = signatureOf(component, context);
    const index = unused.findIndex((node) => signatures.get(node) === signature);
    const node = (index >= 0 && unused.splice(index, 1)[0]) || drawComponent(component, context);
    signatures.set(node, signature);
    if (component.kind === 'container') {
      showAccent(node, component.accent);
      drawComponents(node, component.components, context);
    }
    return node;
  });
  for (const node of unused) node.remove();
  for (const [index, node] of nodes.entries()) {
    const current = parent.children.item(index);
    if (current !== node) parent.insertBefore(node, current);
  }
}
