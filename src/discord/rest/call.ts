// Describes a request before it is sent, in the same way for `client.ts` and `direct.ts`.
import type { RawFile, RequestMethod, RouteLike } from 'discord.js';
import type { Echo } from '../messages/echoes.ts';
import type { Urgency } from './transformers.ts';

/** A request to Discord's HTTP API. */
export interface Call {
  method: RequestMethod;
  route: RouteLike;
  body?: unknown;
  files?: RawFile[];
  query?: Record<string, string>;
  timeoutMs?: number;
  /** The gateway event that will show that the request worked, even if its response is lost. */
  echo?: Pick<Echo, 'whenSeen'>;
  /** Set if no player is waiting for the request. It then never delays one that a player is waiting for. */
  isLowPriority?: boolean;
  /** The request's place in the queue, if too many are in flight. The default is `other`. */
  urgency?: Urgency;
}
