import type { Action, ButtonView, MessageView } from '../protocol.ts';
import { avatar, button, byId, element, externalLink, redraw } from './dom.ts';
import type { Directory } from './inline-markdown.ts';
import { markdown } from './markdown.ts';
import { timestamp } from './timestamps.ts';

type Act = (action: Action) => void;

const BUTTON_STYLES = ['primary', 'secondary', 'success', 'danger'];

function drawButton(messageId: string, { label, emoji, style, customId, url, disabled }: ButtonView, act: Act): Node {
  const attributes = { class: `button ${BUTTON_STYLES[style - 1] ?? 'secondary'}`, 'data-key': label, disabled };
  const icon = element('span', { 'aria-hidden': label !== '' && 'true' }, emoji);
  const face = emoji === undefined ? [label] : [icon, label];
  if (customId === undefined) return externalLink(url ?? '', attributes, ...face);
  return button(attributes, () => act({ kind: 'click', messageId, customId }), ...face);
}

function drawRows({ id, buttons }: MessageView, act: Act): Node[] {
  return [...new Set(buttons.map(({ row }) => row))].map((index) => {
    const inRow = buttons.filter(({ row }) => row === index);
    return element('div', { class: 'row' }, ...inRow.map((each) => drawButton(id, each, act)));
  });
}

function drawAttachment({ name, url, description, size, isImage }: MessageView['attachments'][number]): Node {
  if (isImage) return element('img', { src: url, alt: description ?? name });
  const link = element('a', { href: url, download: name }, name);
  return element('p', { class: 'file' }, link, element('small', {}, `${size.toLocaleString()} bytes`));
}

function drawMessage(message: MessageView, directory: Directory, act: Act): Node[] {
  const { id: messageId, author, cause } = message;
  const header = element(
    'header',
    {},
    element('strong', {}, author.name),
    author.bot && element('span', { class: 'badge' }, 'APP'),
    timestamp(message.sentAt, 't'),
    message.edited && element('small', {}, '(edited)'),
  );
  const dismiss = button({ class: 'link' }, () => act({ kind: 'dismiss', messageId }), 'Dismiss message');
  const body = element(
    'div',
    { class: 'body' },
    header,
    message.loading && element('p', { class: 'note' }, `${author.name} is thinking…`),
    element('div', { class: 'content' }, ...markdown(message.content, directory)),
    ...message.attachments.map(drawAttachment),
    ...drawRows(message, act),
    message.ephemeral && element('p', { class: 'note' }, 'Only you can see this · ', dismiss),
  );
  return [...(cause === undefined ? [] : [element('p', { class: 'cause' }, cause)]), avatar(author), body];
}

/** The log is its own live region and nothing copies from it, so text that is edited away leaves the page. */
export function drawMessages(messages: MessageView[], directory: Directory, act: Act): void {
  const log = byId('messages');
  const wanted = new Set(messages.map(({ id }) => `message-${id}`));
  for (const article of [...log.children].filter(({ id }) => !wanted.has(id))) {
    if (article.matches(':focus-within')) byId('line').focus();
    article.remove();
  }

  messages.forEach((message, index) => {
    const id = `message-${message.id}`;
    const article = document.getElementById(id) ?? element('article', { id, class: message.ephemeral && 'ephemeral' });
    redraw(article, message, () => drawMessage(message, directory, act));
    if (!article.isConnected) log.insertBefore(article, log.children.item(index));
  });
}
