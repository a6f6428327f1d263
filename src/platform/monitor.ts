// The log and the Prometheus metrics.
import { pino, type Logger } from 'pino';
import { prettyFactory } from 'pino-pretty';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { LogLevel } from './config/config.ts';
import { describeError } from './host-error.ts';
import { serviceOf } from './service-error.ts';
import { createStackFormatter } from './stack.ts';

const FAULT_SOURCES = ['discord', 'database', 'internal'] as const;
/** The most output that is buffered for a reader that has stopped reading. Further lines are dropped. */
const MAX_UNREAD_BYTES = 1_000_000;

/** What the host gets to see of a running bot: its log and its metrics. */
export interface Monitor {
  log: Logger;
  registry: Registry;
  openGames: Gauge;
  finishedGames: Counter<'kind' | 'outcome'>;
  refusedGames: Counter;
  replySeconds: Histogram;
  hideOverrunSeconds: Histogram;
  rateLimited: Counter<'scope'>;
  /** Logs and counts an error. `where` adds ids to the log line, and must never contain a game's state. */
  fault(source: (typeof FAULT_SOURCES)[number], what: string, error: unknown, where?: Record<string, string>): void;
  /** Logs and counts an exception whose source is not known. A `ServiceError` names it, and anything else is a bug. */
  caught(what: string, error: unknown, where?: Record<string, string>): void;
}

/** Writes to stdout directly. pino's own destination retries a failed write for ever, so a full disk would freeze the bot. */
function createLog(level: LogLevel, readable: boolean): Logger {
  const format = readable ? prettyFactory({ singleLine: true, translateTime: 'SYS:HH:MM:ss' }) : String;
  const write = (line: string): void => {
    if (process.stdout.writableLength < MAX_UNREAD_BYTES) process.stdout.write(format(line));
  };
  return pino({ level, base: undefined, formatters: { level: (label: string) => ({ level: label }) } }, { write });
}

/** With `readable` the log is formatted for people, and otherwise each line is JSON. */
export function createMonitor(level: LogLevel, readable = process.stdout.isTTY): Monitor {
  const log = createLog(level, readable);
  const framesOf = createStackFormatter();

  const registry = new Registry();
  const registers = [registry];
  const buckets = [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10];
  const errors = new Counter({
    name: 'hunch_errors_total',
    help: 'Errors, by where they came from.',
    labelNames: ['source'],
    registers,
  });
  const rateLimited = new Counter({
    name: 'hunch_rate_limited_total',
    help: 'Responses from Discord with status 429, by scope.',
    labelNames: ['scope'],
    registers,
  });
  // Each series starts at zero, because Prometheus sees no increase in one that only appears with its first error.
  for (const source of FAULT_SOURCES) errors.inc({ source }, 0);
  for (const scope of ['user', 'global', 'shared']) rateLimited.inc({ scope }, 0);

  const fault: Monitor['fault'] = (source, what, error, where = {}) => {
    errors.inc({ source });
    const frames = source === 'internal' && error instanceof Error ? framesOf(error) : undefined;
    log[source === 'discord' ? 'warn' : 'error']({ ...where, error: describeError(error), frames }, what);
  };

  return {
    log,
    registry,
    rateLimited,
    openGames: new Gauge({ name: 'hunch_open_games', help: 'Games that this process is running.', registers }),
    finishedGames: new Counter({
      name: 'hunch_games_finished_total',
      help: 'Games that have ended, by their kind and by the best outcome that any player had.',
      labelNames: ['kind', 'outcome'],
      registers,
    }),
    refusedGames: new Counter({
      name: 'hunch_games_refused_total',
      help: 'New games that were turned away because this process was overloaded.',
      registers,
    }),
    replySeconds: new Histogram({
      name: 'hunch_reply_seconds',
      help: 'From receiving a command, click or typed move until Discord confirms the reply.',
      buckets,
      registers,
    }),
    hideOverrunSeconds: new Histogram({
      name: 'hunch_hide_overrun_seconds',
      help: 'From the time that numbers were due to be hidden until Discord confirms that they are.',
      buckets,
      registers,
    }),
    fault,
    caught: (what, error, where) => fault(serviceOf(error) ?? 'internal', what, error, where),
  };
}
