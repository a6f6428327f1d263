// The faults that a test can inject: into requests, into gateway connections, and into the order of events.
import { afterLatency, dispatch, transmit } from './events.ts';
import { INVALID_SESSION } from './gateway.ts';
import type { ApiRequest, Fault, GatewayFault } from './model.ts';
import { newToken, type Session, type State } from './state.ts';

/** Returns the fault of the first rule that matches the request, and counts that use of the rule. */
export function takeFault(state: State, request: ApiRequest): Fault | undefined {
  for (const rule of state.faults) {
    if (!rule.match(request)) continue;
    if (--rule.times <= 0) state.faults.delete(rule);
    return rule.fault;
  }
  return undefined;
}

/** A gateway fault affects every session, or those of one `shard`. */
export interface Faults {
  /** Applies a fault to the next `times` matching requests (1 by default). Returns a function that lifts the fault. */
  inject(rule: { match: (request: ApiRequest) => boolean; times?: number; fault: Fault }): () => void;
  /**
   * Refuses every message that has a component of one of these types, with error 50035 and without recording a
   * violation. An empty list lifts the fault.
   */
  refuseComponents(types: number[]): void;
  /** Asks the bot to reconnect. On resuming it gets what it missed, after `replay` events that it already had. */
  reconnect(options?: { replay?: number; shard?: number }): void;
  /** Makes the bot identify afresh. The events until then are lost. */
  invalidateSession(options?: { shard?: number }): void;
  closeGateway(code: number, options?: { shard?: number }): void;
  /** Kills the connections without closing them: nothing passes in either direction. Their sessions can be resumed. */
  freezeGateway(options?: { shard?: number }): void;
  /** Applies a fault to every new connection until the returned function is called. */
  breakGateway(fault: GatewayFault): () => void;
  /** Invalidates the bot's token. Its gateway connections stay open. */
  resetToken(): void;
  /** Queues all gateway events until the returned function is called. */
  holdEvents(): (options?: { reversed?: boolean }) => void;
}

export function createFaults(state: State): Faults {
  const sessionsOn = (shard: number | undefined): Session[] =>
    [...state.sessions.values()].filter((session) => shard === undefined || session.shard === shard);

  return {
    inject({ match, times = 1, fault }) {
      const rule = { match, times, fault };
      if (times > 0) state.faults.add(rule);
      return () => void state.faults.delete(rule);
    },

    refuseComponents: (types) => void (state.refusedComponents = types),

    reconnect({ replay = 0, shard } = {}) {
      for (const session of sessionsOn(shard)) {
        if (!session.socket) continue;
        transmit(state, session.socket, JSON.stringify({ op: 7, d: null }));
        session.replay = replay;
        session.socket = undefined;
      }
    },

    invalidateSession({ shard } = {}) {
      for (const session of sessionsOn(shard)) {
        transmit(state, session.socket, INVALID_SESSION);
        state.sessions.delete(session.id);
      }
    },

    closeGateway(code, { shard } = {}) {
      for (const { socket } of sessionsOn(shard)) afterLatency(state, () => socket?.close(code));
    },

    freezeGateway({ shard } = {}) {
      for (const session of sessionsOn(shard)) {
        session.socket?.pause();
        session.socket = undefined;
      }
    },

    breakGateway(fault) {
      state.gatewayFault = fault;
      return () => void (state.gatewayFault = undefined);
    },

    resetToken: () => void (state.token = newToken(state.bot.id)),

    holdEvents() {
      state.heldEvents ??= [];
      return ({ reversed = false } = {}) => {
        const events = state.heldEvents ?? [];
        state.heldEvents = undefined;
        for (const event of reversed ? events.reverse() : events) dispatch(state, event);
      };
    },
  };
}
