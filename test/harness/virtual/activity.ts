// Tells whether this process has work in progress that will finish without any timer. Virtual time stands still
// meanwhile.
import { subscribe } from 'node:diagnostics_channel';
import { currentOwner } from './owner.ts';

/** Node's names for callbacks that are about to run, and for file operations in progress. */
const PENDING_WORK = /^(Immediate|FSReq|CloseReq|FileHandleCloseReq)/;

const clients = new Set();
/** The accepting end of each connection, by its two ports. */
const accepted = new Map();
/** How many messages each worker thread has yet to answer. */
const unanswered = new Map();
/** The bot that started each worker thread. */
const threadOwners = new Map();

function watchClient({ socket }) {
  const owner = currentOwner.getStore();
  // The socket is only connected after this call, which would revive it.
  if (owner?.isKilled) return process.nextTick(() => socket.destroy());
  owner?.sockets.add(socket);
  const client = { socket, ports: undefined };
  clients.add(client);
  socket.once('connect', () => (client.ports = `${socket.localPort} ${socket.remotePort}`));
}

/** A real bot's threads end with its process. Here they would pile up, one for each bot that has drawn a picture. */
function endOrphanedThreads() {
  for (const [thread, owner] of threadOwners)
    if (owner?.isKilled) {
      threadOwners.delete(thread);
      void thread.terminate();
    }
}

function watchThread(thread) {
  endOrphanedThreads();
  threadOwners.set(thread, currentOwner.getStore());
  const count = (change) => unanswered.set(thread, (unanswered.get(thread) ?? 0) + change);
  const post = thread.postMessage.bind(thread);
  thread.postMessage = (...message) => {
    count(1);
    post(...message);
  };
  thread.on('message', () => count(-1)).on('exit', () => unanswered.delete(thread));
}

export function watchActivity() {
  subscribe('net.client.socket', watchClient);
  subscribe('net.server.socket', ({ socket }) => accepted.set(`${socket.remotePort} ${socket.localPort}`, socket));
  subscribe('worker_threads', ({ worker }) => watchThread(worker));
}

/** Whether bytes, or the end of the connection, have left `from` and are yet to reach `to`. */
function isInFlight(from, to) {
  // Bytes that stay in a socket's buffer show that it is paused, as the sandbox's frozen gateway is.
  const isReading = !to.destroyed && !to.readableEnded && to.readableLength === 0;
  return isReading && (to.bytesRead < from.bytesWritten || from.writableEnded || from.destroyed);
}

/** Both ends of every connection have to be in this process. */
function isNetworkBusy() {
  for (const client of clients) {
    const [near, far] = [client.socket, accepted.get(client.ports)];
    if (near.destroyed && (!far || far.destroyed)) {
      clients.delete(client);
      accepted.delete(client.ports);
    } else if (!far || isInFlight(near, far) || isInFlight(far, near)) return true;
  }
  return false;
}

/** Whether a worker thread, such as the one that draws pictures, owes an answer. */
export const isThreadBusy = () => [...unanswered.values()].some((count) => count > 0);

/** Whether the main thread has work coming. */
export const isBusy = () => isNetworkBusy() || process.getActiveResourcesInfo().some((kind) => PENDING_WORK.test(kind));
