// Discord's JSON error codes, with the status and the message that each comes with.
const ERRORS: Record<number, [status: number, message: string]> = {
  10002: [404, 'Unknown Application'],
  10003: [404, 'Unknown Channel'],
  10004: [404, 'Unknown Guild'],
  10007: [404, 'Unknown Member'],
  10008: [404, 'Unknown Message'],
  10011: [404, 'Unknown Role'],
  10014: [400, 'Unknown Emoji'],
  10015: [404, 'Unknown Webhook'],
  10062: [404, 'Unknown interaction'],
  40005: [413, 'Request entity too large'],
  40060: [400, 'Interaction has already been acknowledged.'],
  40094: [400, 'This interaction has hit the maximum number of follow up messages'],
  40333: [403, 'internal network error'],
  50001: [403, 'Missing Access'],
  50003: [403, 'Cannot execute action on a DM channel'],
  50005: [403, 'Cannot edit a message authored by another user'],
  50006: [400, 'Cannot send an empty message'],
  50007: [403, 'Cannot send messages to this user'],
  50008: [400, 'Cannot send messages in a non-text channel'],
  50013: [403, 'Missing Permissions'],
  50024: [400, 'Cannot execute action on this channel type'],
  50027: [401, 'Invalid Webhook Token'],
  50028: [400, 'Invalid Role'],
  50035: [400, 'Invalid Form Body'],
  50083: [400, 'Thread is archived'],
  50109: [400, 'The request body contains invalid JSON.'],
  50240: [400, "You cannot remove this app's Entry Point command in a bulk update operation."],
  90001: [403, 'Reaction blocked'],
  160002: [403, 'Cannot reply without permission to read message history'],
  160005: [403, 'Thread is locked'],
  200000: [400, 'Message was blocked by automatic moderation'],
};

/** An error response with one of Discord's codes. A route throws it to refuse a request. */
export class ApiError extends Error {
  readonly code: number;
  readonly status: number;

  constructor(code: number, detail?: string) {
    const [status, message] = ERRORS[code] ?? [400, `Error ${code}`];
    super(detail === undefined ? message : `${message}: ${detail}`);
    this.code = code;
    this.status = status;
  }
}

/** A refusal that a test has asked for. The request itself was correct, so it is not a violation. */
export class InjectedError extends ApiError {}

export const invalid = (detail: string): ApiError => new ApiError(50035, detail);
