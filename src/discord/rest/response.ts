// What `client.ts` and `direct.ts`, the two ways of sending a request, both give back.
import { classify, type Failure } from './failure.ts';

/** A response's headers. Give their names in lower case. */
export type ResponseHeaders = Pick<Headers, 'get'>;

export interface Success<Body = unknown> {
  failed?: undefined;
  status: number;
  headers: ResponseHeaders;
  /** The response's JSON, or undefined if it had no content. */
  body: Body;
}

/** A request that is under way. */
export interface Exchange {
  /** It rejects if no response has come, as when the connection has failed. */
  outcome: Promise<Success | Failure>;
  /** Gives the request up, and makes `outcome` reject. */
  abort: (reason: Error) => void;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A page in place of JSON comes from something between the bot and Discord, so it is a failure whatever its status. */
export function readResponse(status: number, headers: ResponseHeaders, text: string): Success | Failure {
  const body = headers.get('content-type')?.startsWith('application/json') ? jsonIn(text) : undefined;
  const isSuccess = status === 204 || (status >= 200 && status < 300 && body !== undefined);
  return isSuccess ? { status, headers, body } : classify({ status, headers }, body);
}
