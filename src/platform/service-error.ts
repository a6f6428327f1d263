import { codeOf } from './host-error.ts';

export type Service = 'database' | 'discord';

/** A failure of the database or of Discord. Any other exception counts as a bug in Hunch's own code. */
export class ServiceError extends Error {
  readonly service: Service;
  readonly code: string;

  /** Keeps only the code and the message of `cause`, whose other fields can contain a row with a secret number. */
  constructor(service: Service, cause: unknown) {
    super(cause instanceof Error ? cause.message : String(cause));
    this.service = service;
    this.code = codeOf(cause);
  }
}

export const serviceOf = (error: unknown): Service | undefined =>
  error instanceof ServiceError ? error.service : undefined;
