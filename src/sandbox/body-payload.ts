// A message's text, components and files as Discord puts them on the wire.
import { menuType, rowsOf } from './controls.ts';
import { COMPONENT_TYPES, uploadNameIn, type Component, type MediaItem } from './layout.ts';
import type { Attachment, Body, Button, Menu } from './model.ts';

const PNG_HEADER = { signature: '89504e470d0a1a0a', widthAt: 16, heightAt: 20, length: 24 };

/** The size of a PNG in pixels. The sandbox measures no other format. */
export function dimensionsOf({ bytes }: Attachment): { width: number; height: number } | undefined {
  const { signature, widthAt, heightAt, length } = PNG_HEADER;
  if (bytes.length < length || !bytes.toString('hex', 0, length).startsWith(signature)) return undefined;
  return { width: bytes.readUInt32BE(widthAt), height: bytes.readUInt32BE(heightAt) };
}

/** The attachment that a component's URL points to, or undefined for a link. */
export const attachmentAt = ({ attachments }: Body, url: string): Attachment | undefined =>
  attachments.find(({ name }) => name === uploadNameIn(url));

const urlOf = (host: string, { id, name }: Attachment): string => `http://${host}/attachments/${id}/${name}`;

function mediaPayload(host: string, body: Body, { url }: MediaItem['media']): object {
  const attachment = attachmentAt(body, url);
  if (!attachment) return { url, proxy_url: url };
  const link = urlOf(host, attachment);
  const { id, contentType } = attachment;
  return { url: link, proxy_url: link, attachment_id: id, content_type: contentType, ...dimensionsOf(attachment) };
}

function componentPayload(host: string, body: Body, component: Component): object {
  const child = (each: Component): object => componentPayload(host, body, each);
  const resolved = (item: MediaItem): object => ({ ...item, media: mediaPayload(host, body, item.media) });
  switch (component.type) {
    case COMPONENT_TYPES.container:
      return { accent_color: null, ...component, components: component.components.map(child) };
    case COMPONENT_TYPES.section:
      return { ...component, accessory: child(component.accessory) };
    case COMPONENT_TYPES.thumbnail:
      return resolved(component);
    case COMPONENT_TYPES.gallery:
      return { ...component, items: component.items.map(resolved) };
    case COMPONENT_TYPES.file: {
      const attachment = attachmentAt(body, component.file.url);
      const file = mediaPayload(host, body, component.file);
      return { ...component, file, name: attachment?.name, size: attachment?.bytes.length };
    }
    default:
      return component;
  }
}

const emojiPayload = (name: string | undefined): object | undefined => (name === undefined ? undefined : { name });

const buttonPayload = ({ label, emoji, style, customId, url, disabled }: Button): object => ({
  type: COMPONENT_TYPES.button,
  label: label || undefined,
  emoji: emojiPayload(emoji),
  style,
  custom_id: customId,
  url,
  disabled,
});

function menuOptionsPayload({ options, lists, channelTypes, defaultIds }: Menu): object {
  if (lists) {
    const type = lists === 'roles' ? 'role' : 'channel';
    return { channel_types: channelTypes, default_values: defaultIds?.map((id) => ({ id, type })) };
  }
  return {
    options: options.map(({ emoji, isDefault, ...texts }) => ({
      ...texts,
      emoji: emojiPayload(emoji),
      default: isDefault,
    })),
  };
}

const menuPayload = (menu: Menu): object => ({
  type: menuType(menu),
  custom_id: menu.customId,
  placeholder: menu.placeholder,
  ...menuOptionsPayload(menu),
  min_values: menu.minValues,
  max_values: menu.maxValues,
  disabled: menu.disabled,
});

const rowPayload = (row: Button[] | Menu): object => ({
  type: COMPONENT_TYPES.row,
  components: Array.isArray(row) ? row.map(buttonPayload) : [menuPayload(row)],
});

/** With Components V2, the text and the files are found only in the components. */
export function bodyPayload(host: string, body: Body): object {
  if (body.layout) {
    const components = body.layout.map((component) => componentPayload(host, body, component));
    return { content: '', embeds: [], components, attachments: [] };
  }
  return {
    content: body.content,
    embeds: body.embeds,
    components: rowsOf(body).map(rowPayload),
    attachments: body.attachments.map((attachment) => ({
      id: attachment.id,
      filename: attachment.name,
      description: attachment.description,
      content_type: attachment.contentType,
      size: attachment.bytes.length,
      url: urlOf(host, attachment),
    })),
  };
}
