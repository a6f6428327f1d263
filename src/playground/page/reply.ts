// The message that the next line replies to, named above the message box.
import type { MessageView } from '../protocol.ts';
import { button, byId, element, redraw } from './dom.ts';

let target: MessageView | undefined;

export const replyTarget = (): MessageView | undefined => target;

export function setReplyTarget(message: MessageView | undefined): void {
  target = message;
  redraw(byId('replying'), message?.id ?? '', () => {
    if (!message) return [];
    const text = element('span', {}, 'Replying to ', element('strong', {}, message.author.name));
    return [text, button({ class: 'link', 'aria-label': 'Cancel reply' }, () => setReplyTarget(undefined), 'Cancel')];
  });
}

export function startReply(message: MessageView): void {
  setReplyTarget(message);
  byId('line').focus();
}

/** Cancels the reply unless its target is among `messages`, as after a deletion or a switch of channel. */
export function keepReplyWithin(messages: MessageView[]): void {
  setReplyTarget(messages.find(({ id }) => id === target?.id));
}
