// The sessions with a real store, and a screen whose deliveries the test gives.
import { renderText } from '../../../src/discord/render/render.ts';
import { dayOf } from '../../../src/features/daily/game/daily.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { dailyStart, todayFor } from '../../../src/features/daily/storage.ts';
import { createNames } from '../../../src/engine/names.ts';
import { createEngine } from '../../../src/engine/engine.ts';

export function openRuntime(store) {
  const monitor = createMonitor('silent');
  const runtime = { posted: [], errors: [], isConnected: true, delivers: true, missed: [], pings: 0, monitor };
  runtime.aheadMs = 0;
  runtime.now = () => Date.now() + runtime.aheadMs;
  runtime.read = () => ({ moves: runtime.missed });
  monitor.log.error = (fields, what) => runtime.errors.push({ ...fields, what });
  const screen = {
    post(outgoing) {
      runtime.posted.push(outgoing);
      if (runtime.delivers) deliver(outgoing);
    },
    withdraw() {},
    adopt() {},
    liveCardOf() {},
    missedMoves: async (session, from) => runtime.read(from),
    presenceOf: async () => 'present',
    receivedUntil: () => runtime.receivedUntil ?? runtime.now(),
    ping: () => runtime.pings++,
    isConnected: () => runtime.isConnected,
  };
  const sessions = createEngine({
    store,
    names: createNames(store, monitor),
    screen,
    monitor,
    hasMessageContent: true,
    now: runtime.now,
  });

  function deliver(outgoing) {
    sessions.onDelivery(outgoing, { kind: 'sent', messageId: outgoing.id });
    if (outgoing.card.delivery?.flash?.ms)
      sessions.onDelivery(outgoing, { kind: 'hidden', at: Date.now(), messageId: outgoing.id });
  }

  const said = () => runtime.posted.map(({ card }) => renderText(card)).join('\n');
  return Object.assign(runtime, { sessions, deliver, said });
}

/** A click or command whose answer the screen would send. */
export const someReply = () => ({ token: { value: 'token', issuedAt: Date.now() } });

let interactions = 0;
export const nextId = () => String(++interactions);

/** Starts or brings back a player's daily as of `now`, and returns the outcome and the card, if there was one. */
export async function openDaily(store, player, now) {
  const { sessions, posted } = openRuntime(store);
  const today = { ...(await todayFor(store, player, now)), day: dayOf(now) };
  const outcome = await sessions.start(
    dailyStart(today, '', { owner: player, interactionId: nextId(), reply: someReply(), language: 'en' }),
  );
  return { outcome, card: posted[0]?.card };
}
