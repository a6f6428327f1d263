// The page's WebSocket to its server. The socket reconnects by itself, and no request is left without an answer.
import type { Action, Answer, Request, Update, View } from '../protocol.ts';

const RECONNECT_MS = 1000;

/** Sends an action to the server, and resolves with the answer. Never rejects: a failure is the answer's `problem`. */
export type Ask = (action: Action) => Promise<Answer>;

interface Listeners {
  connected(runId: string): void;
  changed(view: View): void;
  disconnected(): void;
}

export function connect(listeners: Listeners): Ask {
  const waiting = new Map<number, (answer: Answer) => void>();
  let lastSerial = 0;
  let socket = open();

  function settle(serial: number, answer: Answer): void {
    waiting.get(serial)?.(answer);
    waiting.delete(serial);
  }

  function receive(update: Update): void {
    if (update.kind === 'hello') listeners.connected(update.runId);
    else if (update.kind === 'view') listeners.changed(update.view);
    else settle(update.serial, update.answer);
  }

  function open(): WebSocket {
    const next = new WebSocket(`ws://${location.host}`);
    next.addEventListener('message', ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as Update));
    next.addEventListener('close', () => {
      for (const serial of waiting.keys()) settle(serial, { problem: 'The playground stopped before it answered.' });
      listeners.disconnected();
      setTimeout(() => (socket = open()), RECONNECT_MS);
    });
    return next;
  }

  return async (action) => {
    if (socket.readyState !== WebSocket.OPEN) return { problem: 'The playground is not running.' };
    const request: Request = { serial: ++lastSerial, action };
    socket.send(JSON.stringify(request));
    return new Promise((resolve) => waiting.set(request.serial, resolve));
  };
}
