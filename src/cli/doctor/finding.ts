import { describeError, HostError } from '../../platform/host-error.ts';

/**
 * A line of the report. `FAIL` is a problem that stops the bot, and `skip` a check that an earlier problem prevents.
 */
export interface Finding {
  status: 'ok' | 'warn' | 'FAIL' | 'skip';
  text: string;
}

/** Prints a finding under its topic, such as "Token". */
export type Report = (topic: string, finding: Finding) => void;

export const ok = (text: string): Finding => ({ status: 'ok', text });
export const warn = (text: string): Finding => ({ status: 'warn', text });
export const fail = (text: string): Finding => ({ status: 'FAIL', text });
export const skip = (text: string): Finding => ({ status: 'skip', text });

/** The finding for a check that threw. */
export const failureFrom = (error: unknown): Finding =>
  fail(error instanceof HostError ? error.message : `The check itself failed (${describeError(error)}).`);
