// The settings of a sandbox.
export interface SandboxOptions {
  /** Whether the application may ask for the Message Content intent. Default: true. */
  messageContent?: boolean;
  /** Whether people may add the application to their accounts. Default: true, as for a new application. */
  userInstall?: boolean;
  /** Whether Activities are switched on, which gives the application an Entry Point command. Default: false. */
  activities?: boolean;
  /** With an endpoint URL, no interaction comes by the gateway. The sandbox never calls the URL. Default: none. */
  interactionsEndpointUrl?: string | null;
  /** Which shard gets the interactions of a guild without the bot. Discord does not say. Default: 'computed'. */
  strangersShard?: StrangersShard;
  /** The recommended shard count. Default: 1. */
  shards?: number;
  /** The time of a round trip. Requests take half of it, and so do responses and events. Default: 0. */
  latencyMs?: number;
  /** Changes to Discord's limits, or false for none. */
  rateLimits?: Partial<RateLimits> | false;
  /** How long an interaction token serves edits and follow-ups. Default: 15 minutes. */
  tokenLifetimeMs?: number;
  /** How long `enforce_nonce` remembers a message. Default: 2 minutes. */
  nonceWindowMs?: number;
  /** How many of the day's 1,000 logins are left, and when all are back. One too many resets the token. */
  logins?: { remaining: number; resetAfterMs: number };
  /** Whether interactions come with their optional `channel`, beside `channel_id`. Default: true. */
  describesChannel?: boolean;
  /** Whether editing a message with Components V2 sets `edited_timestamp`. Discord does not say. Default: true. */
  datesLayoutEdits?: boolean;
  /** Whether `requests` is filled. Default: true. */
  logRequests?: boolean;
  /** How far Discord's time is ahead of the machine's, in whole milliseconds. It may only grow. Default: 0. */
  aheadMs?: () => number;
  botId?: string;
}

/** Shard 0, or the one that the guild's id falls on. */
export type StrangersShard = 'first' | 'computed';

export interface Allowance {
  limit: number;
  windowMs: number;
}

export interface RateLimits {
  /** All requests with the bot's token. Default: 50 a second. */
  global: Allowance;
  /** Sends to one channel; deletes and new threads each have a bucket of this size too. Default: 5 in 5 s. */
  channel: Allowance;
  /** Whether edits spend the sends' bucket or one of their own. Default: true, the harsher reading. */
  editsShareSendBucket: boolean;
  /** Reactions in one channel. Default: 1 in 250 ms. */
  reaction: Allowance;
  /** Roles given and taken in one guild. Discord does not document the size. Default: 10 in 10 s. */
  memberRoles: Allowance;
  /** Webhook requests with one interaction token. Default: 5 in 2 s. */
  token: Allowance;
  /** The hidden limit on follow-ups, refused with a `shared` 429. Default: 30 in 60 s. */
  followUps: Allowance;
  /** Default: 'channel'. */
  followUpScope: 'channel' | 'guild';
  /** Whether callbacks and webhook requests share a second allowance the size of `global`. Default: false. */
  interactionsCountPerIp: boolean;
}
