// The engine with a real store, and stand-ins for its ports, whose delivery events the test gives.
import { renderText } from '../../../src/discord/render/markdown.ts';
import { createEngine } from '../../../src/engine/engine.ts';
import { createNames } from '../../../src/engine/names.ts';
import { dailyStart } from '../../../src/features/daily/handlers.ts';
import { todayFor } from '../../../src/features/daily/today.ts';
import { GAMES } from '../../../src/features/games.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { createWorkQueue } from '../../../src/platform/work-queue.ts';

export function openRuntime(store) {
  const monitor = createMonitor('silent');
  const runtime = { posted: [], errors: [], isConnected: true, delivers: true, missed: [], pings: 0, monitor };
  runtime.aheadMs = 0;
  runtime.now = () => Date.now() + runtime.aheadMs;
  runtime.read = () => ({ moves: runtime.missed });
  monitor.log.error = (fields, what) => runtime.errors.push({ ...fields, what });
  const clock = { ...systemClock, now: runtime.now };
  const engine = createEngine(GAMES, {
    store,
    clock,
    monitor,
    names: createNames(store, monitor, clock),
    work: createWorkQueue(clock),
    isOverloaded: () => false,
    hasMessageContent: true,
    installLinkFor: () => undefined,
    outbox: {
      post(outgoing) {
        runtime.posted.push(outgoing);
        if (runtime.delivers) deliver(outgoing);
      },
      withdraw() {},
      adopt() {},
      liveCardOf() {},
    },
    reader: { missedMoves: async (session, range) => runtime.read(range), presenceOf: async () => 'present' },
    connection: {
      receivedUntil: () => runtime.receivedUntil ?? runtime.now(),
      ping: () => runtime.pings++,
      isConnected: () => runtime.isConnected,
    },
  });

  function deliver(outgoing) {
    engine.onDelivery(outgoing, { kind: 'sent', messageId: outgoing.id });
    if (outgoing.card.delivery?.flash?.ms)
      engine.onDelivery(outgoing, { kind: 'hidden', at: Date.now(), messageId: outgoing.id });
  }

  const said = () => runtime.posted.map(({ card }) => renderText(card)).join('\n');
  return Object.assign(runtime, { engine, deliver, said });
}

/** A press or a command, whose answer the outbox would send. */
export const someReply = () => ({ token: { value: 'token', issuedAt: Date.now() } });

let interactions = 0;
export const nextId = () => String(++interactions);

/** Starts or brings back a player's daily as of `now`, and returns the outcome and the card, if there was one. */
export async function openDaily(store, player, now) {
  const { engine, posted } = openRuntime(store);
  const today = await todayFor(store, player, '', now);
  const outcome = await engine.start(
    dailyStart(today, '', { owner: player, interactionId: nextId(), reply: someReply(), language: 'en' }),
  );
  return { outcome, card: posted[0]?.card };
}
