// Turns what a message shows into the components that the page draws. A classic message becomes the same kinds of
// component as one with Components V2, so that the page has one way to draw both.
import { attachmentAt, dimensionsOf } from '../sandbox/body-payload.ts';
import { readButton, readMenu, rowsOf } from '../sandbox/controls.ts';
import type { Attachment, Message } from '../sandbox/index.ts';
import { COMPONENT_TYPES, isButton, isMenu, type MediaItem } from '../sandbox/layout.ts';
import type { TopLevelComponent } from '../sandbox/layout.ts';
import type { ViewMenu } from './menus.ts';
import type { ComponentView, ImageView } from './protocol.ts';

export const isImage = (name: string): boolean => /\.(png|jpe?g|gif|webp)$/i.test(name);

const urlOf = (message: Message, { id }: Attachment): string => `/attachments/${message.id}/${id}`;

const uploadedImage = (message: Message, attachment: Attachment): ImageView => ({
  url: urlOf(message, attachment),
  alt: attachment.description ?? attachment.name,
  isExternal: false,
  ...dimensionsOf(attachment),
});

function imageView(message: Message, { media: { url }, description }: MediaItem): ImageView {
  const attachment = attachmentAt(message, url);
  return attachment ? uploadedImage(message, attachment) : { url, alt: description ?? url, isExternal: true };
}

const fileView = (message: Message, attachment: Attachment): ComponentView => ({
  kind: 'file',
  name: attachment.name,
  url: urlOf(message, attachment),
  size: attachment.bytes.length,
});

function layoutViews(message: Message, layout: TopLevelComponent[], viewMenu: ViewMenu): ComponentView[] {
  return layout.flatMap((component): ComponentView | [] => {
    switch (component.type) {
      case COMPONENT_TYPES.text:
        return { kind: 'text', content: component.content };
      case COMPONENT_TYPES.row: {
        const menu = component.components.find(isMenu);
        if (menu) return { kind: 'menu', menu: viewMenu(readMenu(menu)) };
        return { kind: 'row', buttons: component.components.filter(isButton).map(readButton) };
      }
      case COMPONENT_TYPES.separator:
        return { kind: 'separator', hasLine: component.divider, isLarge: component.spacing === 2 };
      case COMPONENT_TYPES.gallery:
        return { kind: 'gallery', images: component.items.map((item) => imageView(message, item)) };
      case COMPONENT_TYPES.file: {
        const attachment = attachmentAt(message, component.file.url);
        return attachment ? fileView(message, attachment) : [];
      }
      case COMPONENT_TYPES.section: {
        const { components, accessory } = component;
        const beside = isButton(accessory) ? readButton(accessory) : imageView(message, accessory);
        return { kind: 'section', texts: components.map(({ content }) => content), accessory: beside };
      }
      case COMPONENT_TYPES.container: {
        const accent = component.accent_color ?? undefined;
        return { kind: 'container', accent, components: layoutViews(message, component.components, viewMenu) };
      }
    }
  });
}

export function componentViews(message: Message, viewMenu: ViewMenu): ComponentView[] {
  const { layout, content, attachments } = message;
  if (layout) return layoutViews(message, layout, viewMenu);
  const texts: ComponentView[] = content === '' ? [] : [{ kind: 'text', content }];
  const files = attachments.map((attachment): ComponentView =>
    isImage(attachment.name)
      ? { kind: 'gallery', images: [uploadedImage(message, attachment)] }
      : fileView(message, attachment),
  );
  const rows = rowsOf(message).map((row): ComponentView =>
    Array.isArray(row) ? { kind: 'row', buttons: row } : { kind: 'menu', menu: viewMenu(row) },
  );
  return [...texts, ...files, ...rows];
}
