// Draws the channel's messages, and keeps them up to date.
import type { MessageView } from '../protocol.ts';
import { drawButton } from './buttons.ts';
import { componentGroup, showWaiting } from './component-group.ts';
import { drawComponents, type MessageContext } from './components.ts';
import type { Ask } from './connection.ts';
import { avatar, button, byId, element, keepingFocus, redraw, type Child } from './dom.ts';
import { inlineMarkdown, type ChannelContext } from './inline-markdown.ts';
import { startReply } from './reply.ts';
import { drawMenu } from './select-menus.ts';
import { SENT_AT, timestamp } from './timestamps.ts';

function drawCause({ cause, quote }: MessageView, channelContext: ChannelContext): Child[] {
  if (!quote) return cause === undefined ? [] : [cause];
  const author = quote.author !== undefined && element('strong', {}, `@${quote.author} `);
  return [
    element(
      'span',
      { class: 'quote' },
      author,
      ...inlineMarkdown(quote.text, { ...channelContext, names: quote.names }),
    ),
  ];
}

function drawReplyButton(message: MessageView): HTMLElement {
  const { name, bot } = message.author;
  // Tab skips people's messages, or a busy channel would put a stop for each between the message box and the game.
  const attributes = { class: 'reply', 'aria-label': `Reply to ${name}`, tabindex: !bot && '-1' };
  return button(attributes, () => startReply(message), 'Reply');
}

/** Creates the parts of a message that never change, with an empty element for each part that does. */
function createArticle(id: string, message: MessageView, ask: Ask): HTMLElement {
  const { id: messageId, author, ephemeral } = message;
  const header = element(
    'header',
    {},
    element('strong', {}, author.name),
    author.bot && element('span', { class: 'badge' }, 'APP'),
    timestamp(message.sentAt, SENT_AT),
    element('small', { class: 'edited' }),
    !ephemeral && drawReplyButton(message),
  );
  const dismiss = button({ class: 'link' }, () => void ask({ kind: 'dismiss', messageId }), 'Dismiss message');
  const body = element(
    'div',
    {},
    header,
    element('div', { class: 'loading' }),
    componentGroup(messageId),
    element('div', { class: 'reactions' }),
    ephemeral && element('p', { class: 'note' }, 'Only you can see this · ', dismiss),
  );
  const cause = element('p', { class: 'cause' });
  return element('article', { id, class: ephemeral && 'ephemeral' }, cause, avatar(author), body);
}

/** Redraws only the parts of a message that have changed, so that a screen reader does not repeat the others. */
function drawParts(article: HTMLElement, message: MessageView, channelContext: ChannelContext, ask: Ask): void {
  const { id, author, cause, quote, edited, loading, components, names, reactions } = message;
  const part = (name: string): HTMLElement => article.querySelector(`.${name}`) as HTMLElement;
  article.classList.toggle('pinging', message.pingsPlayer);
  redraw(part('cause'), [cause, quote], () => drawCause(message, channelContext));
  redraw(part('edited'), edited, () => [edited && '(edited)']);
  redraw(part('loading'), loading, () => [loading && element('p', { class: 'note' }, `${author.name} is thinking…`)]);
  const group = part('components');
  const context: MessageContext = {
    ...channelContext,
    names,
    drawButton: (each) => drawButton(group, id, each, ask),
    drawMenu: (each) => drawMenu(group, id, each, ask),
  };
  keepingFocus(group, () => drawComponents(group, components, context));
  showWaiting(group);
  redraw(part('reactions'), reactions, () =>
    reactions.map((emoji) => element('span', { role: 'img', 'aria-label': `Reaction ${emoji}` }, emoji, ' 1')),
  );
}

/**
 * Updates the log, and returns the messages that were added. The log itself is the live region for screen readers, with
 * no copy of its text, so numbers that an edit hides are gone from the page.
 */
export function drawMessages(messages: MessageView[], channelContext: ChannelContext, ask: Ask): HTMLElement[] {
  const log = byId('messages');
  const wanted = new Set(messages.map(({ id }) => `message-${id}`));
  for (const article of [...log.children].filter(({ id }) => !wanted.has(id))) {
    if (article.matches(':focus-within')) byId('line').focus();
    article.remove();
  }

  return messages.flatMap((message, index) => {
    const id = `message-${message.id}`;
    const article = document.getElementById(id) ?? createArticle(id, message, ask);
    drawParts(article, message, channelContext, ask);
    return article.isConnected ? [] : log.insertBefore(article, log.children.item(index));
  });
}
