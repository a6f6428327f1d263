// Tells which bot a timer or a connection belongs to, also when a library has made it, so that a kill can end them all.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Agent, Dispatcher, setGlobalDispatcher } from 'undici';

/** What one bot holds that the operating system would take from a killed process. */
export function createOwner() {
  const owner = {
    /** From then on none of its timers fires. */
    isKilled: false,
    /** The bot's own pool of HTTP connections. */
    agent: new Agent(),
    sockets: new Set(),

    kill() {
      owner.isKilled = true;
      void owner.agent.destroy();
      for (const socket of owner.sockets) socket.destroy();
    },
  };
  return owner;
}

/** The owner of the code that is running. The test and the sandbox have none. */
export const currentOwner = new AsyncLocalStorage<ReturnType<typeof createOwner>>();

/** Sends each bot's requests over its own connections, where discord.js would use one pool for the whole process. */
export function separateConnections() {
  const testsAgent = new Agent();
  class ByOwner extends Dispatcher {
    dispatch(options, handler) {
      return (currentOwner.getStore()?.agent ?? testsAgent).dispatch(options, handler);
    }
  }
  setGlobalDispatcher(new ByOwner());
}
