import { describeError, HostError } from '../../platform/host-error.ts';

/** One line of the report. Only `FAIL` stops the bot, and `skip` is a check that an earlier one has made impossible. */
export interface Finding {
  status: 'ok' | 'warn' | 'FAIL' | 'skip';
  text: string;
}

export type Report = (topic: string, finding: Finding) => void;

export const ok = (text: string): Finding => ({ status: 'ok', text });
export const warn = (text: string): Finding => ({ status: 'warn', text });
export const fail = (text: string): Finding => ({ status: 'FAIL', text });
export const skip = (text: string): Finding => ({ status: 'skip', text });

export const failureFrom = (error: unknown): Finding =>
  fail(error instanceof HostError ? error.message : `The check itself failed (${describeError(error)}).`);
