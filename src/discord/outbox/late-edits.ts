// An edit has no nonce. One that got no answer may still take effect after those that followed it, and so bring back
// numbers or a closed question. Its message is watched for a while, and put right if that happens.
import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, type APIMessage } from 'discord.js';
import type { Worded } from '../../card.ts';
import { hasNoAnswer, type Try } from '../failure.ts';
import { render, renderText } from '../render.ts';
import { callAsBot, channelRouteOf, isAlive, originalOf, type Target, type Transport } from '../transport.ts';

const WATCH_MS = 30_000;
const LOOK_EVERY_MS = 1000;

interface Watched {
  target: Target;
  /** The texts that may yet turn up. */
  doubted: Set<string>;
  /** What it should show, once an edit has been confirmed. */
  newest?: Worded;
  until: number;
}

async function read(transport: Transport, { token }: Target): Promise<string | undefined> {
  if (!isAlive(transport, token)) return undefined;
  const call = { method: RequestMethod.Get, route: originalOf(transport, token), isChore: true };
  const outcome = await transport.api.byToken<APIMessage>(call);
  return outcome.failed ? undefined : outcome.body.content;
}

/** False if no way to the message is left. */
async function putRight(transport: Transport, target: Target, card: Worded): Promise<boolean> {
  const call = { method: RequestMethod.Patch, body: render(card), isChore: true };
  const isOpen = (tried: Try): boolean => !tried.failed || hasNoAnswer(tried);
  const [{ token }, route] = [target, channelRouteOf(target)];
  if (isAlive(transport, token)) {
    const tried = await transport.api.byToken({ ...call, route: originalOf(transport, token) });
    if (!tried.failed || !route) return isOpen(tried);
  }
  return route !== undefined && isOpen(await callAsBot(transport, { urgency: 'hide', by: '' }, { ...call, route }));
}

async function watch(transport: Transport, messageId: string, watched: Watched): Promise<void> {
  let echoed: string | undefined;
  const echo = transport.echoes.expect(messageId, (content) => Boolean((echoed = content)));
  while (performance.now() < watched.until) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    // Numbers that are up are about to be hidden, which puts the message right too.
    if (!watched.newest || watched.newest.flash) continue;
    const { newest, target, doubted } = watched;
    // The gateway says nothing of a private message.
    const shown = target.reach === 'tokens' ? await read(transport, target) : echoed;
    if (newest !== watched.newest || shown === undefined || shown === renderText(newest) || !doubted.has(shown))
      continue;
    // This edit may in turn overtake a newer one.
    doubted.add(renderText(newest));
    if (!(await putRight(transport, target, newest))) break;
  }
  echo.forget();
}

export function watchLateEdits(transport: () => Transport): Transport['onEdit'] {
  const messages = new Map<string, Watched>();
  return (target, card, failure) => {
    const { messageId } = target;
    const known = messages.get(messageId ?? '');
    if (known && !failure) Object.assign(known, { target, newest: card });
    if (messageId === undefined || failure?.failed !== 'unsure') return;

    const watched = known ?? { target, doubted: new Set(), until: 0 };
    Object.assign(watched, { newest: undefined, until: performance.now() + WATCH_MS }).doubted.add(renderText(card));
    if (known) return;
    messages.set(messageId, watched);
    void watch(transport(), messageId, watched).finally(() => messages.delete(messageId));
  };
}
