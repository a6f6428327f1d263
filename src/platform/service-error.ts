import { codeOf } from './host-error.ts';

export type Service = 'database' | 'discord';

/** A failure of something that Hunch talks to. Any other exception is a fault in Hunch's own code. */
export class ServiceError extends Error {
  readonly service: Service;
  readonly code: string;

  /** It keeps only the code and the message of `cause`, whose other fields can hold a row with its secrets. */
  constructor(service: Service, cause: unknown) {
    super(cause instanceof Error ? cause.message : String(cause));
    this.service = service;
    this.code = codeOf(cause);
  }
}

export const serviceOf = (error: unknown): Service | undefined =>
  error instanceof ServiceError ? error.service : undefined;
