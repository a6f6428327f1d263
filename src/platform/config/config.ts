// The host's settings, read from variables and checked. docs/reference.md says what each variable means.
import * as z from 'zod';
import type { ProxySettings } from '../proxy.ts';
import { HostError } from '../host-error.ts';
import { isVariable, notFilledIn, unquoted, unwrapped } from './pasted.ts';
import { domainsIn, PROXY_URL_WANTED, proxyUrl } from './proxy-settings.ts';
import { readToken } from './token.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface Config {
  token?: string;
  apiUrl?: string;
  proxy?: ProxySettings;
  guildId?: string;
  shardCount?: number;
  shardIds?: number[];
  databaseUrl: string;
  metricsPort?: number;
  metricsHost: string;
  playgroundPort?: number;
  logLevel: LogLevel;
  isProduction: boolean;
}

type Variables = Record<string, string | undefined>;

const MAX_SHARDS = 100_000;

const integer = (min: number, max: number): z.ZodType<number, string> =>
  z.string().regex(/^\d+$/).transform(Number).pipe(z.number().min(min).max(max));

/** discord.js adds the API version itself, so a version or a slash at the end is dropped. */
const apiUrl = z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/(\/v\d+)?\/*$/, ''));

/** A shard's id, or a range such as `0-3`. */
const shardRange = z
  .string()
  .transform((range) => range.split('-').map((end) => end.trim()))
  .pipe(z.array(integer(0, MAX_SHARDS)).min(1).max(2))
  .transform(([first = 0, last = first]) =>
    Array.from({ length: Math.max(last - first + 1, 0) }, (_, offset) => first + offset),
  )
  .refine((ids) => ids.length > 0);

const shardIds = z
  .string()
  .transform((list) => list.split(','))
  .pipe(z.array(shardRange))
  .transform((ranges) => [...new Set(ranges.flat())].sort((a, b) => a - b));

/** Only a URL is unwrapped. Brackets can be part of a file's name, and a changed name would open an empty database. */
function databaseUrl(pasted = 'data/hunch.db'): string {
  const url = unwrapped('DATABASE_URL', pasted);
  return url.includes('://') ? url : pasted;
}

/**
 * Takes each variable from the first of `sources` in which it is not empty. Throws a `HostError` that names the first
 * variable whose value cannot be used.
 */
export function readConfig(...sources: Variables[]): Config {
  const given = (name: string): string | undefined =>
    sources.map((source) => unquoted(source[name] ?? '')).find((value) => value !== '');

  /** Parses a variable that may be unset. `wanted` ends the sentence "NAME must be …". */
  function setting<Value>(name: string, schema: z.ZodType<Value, string>, wanted: string): Value | undefined {
    const pasted = given(name);
    if (pasted === undefined) return undefined;
    if (isVariable(pasted)) throw new HostError(notFilledIn(name));
    const parsed = schema.safeParse(unwrapped(name, pasted));
    // The message leaves out the value, which may be a token that was pasted on the wrong line.
    if (!parsed.success) throw new HostError(`${name} must be ${wanted}.`);
    return parsed.data;
  }
  const port = (name: string): number | undefined => setting(name, integer(0, 65_535), 'a port number up to 65535');
  const token = given('DISCORD_TOKEN');

  /** The spelling in which a proxy variable is set. As in curl, lower case wins if one source has both. */
  const spellingOf = (name: string): string =>
    sources.flatMap((source) => [name.toLowerCase(), name].filter((key) => unquoted(source[key] ?? '')))[0] ?? name;

  function proxy(): ProxySettings | undefined {
    const directDomains = domainsIn(given(spellingOf('NO_PROXY')) ?? '');
    if (directDomains.includes('*')) return undefined;
    const url = setting(spellingOf('HTTPS_PROXY'), proxyUrl, PROXY_URL_WANTED);
    return url === undefined ? undefined : { url, directDomains };
  }

  const config = {
    token: token && readToken(token, given('DISCORD_API_URL') !== undefined),
    apiUrl: setting('DISCORD_API_URL', apiUrl, 'an http or https address, such as http://127.0.0.1:8080/api'),
    // Without a token nothing goes to Discord, so a proxy that is meant for other programs is no reason to fail.
    proxy: token === undefined ? undefined : proxy(),
    guildId: setting(
      'DISCORD_GUILD_ID',
      z.string().regex(/^\d{17,20}$/),
      "a server's id: right-click the server and choose Copy Server ID",
    ),
    shardCount: setting('SHARD_COUNT', integer(1, MAX_SHARDS), 'a whole number of 1 or more'),
    shardIds: setting('SHARD_IDS', shardIds, 'a list of shards, such as 0,1 or 0-3'),
    databaseUrl: databaseUrl(given('DATABASE_URL')),
    metricsPort: port('METRICS_PORT'),
    metricsHost: setting('METRICS_HOST', z.string().min(1), 'an address, such as 0.0.0.0') ?? '127.0.0.1',
    playgroundPort: port('PLAYGROUND_PORT'),
    logLevel:
      setting('LOG_LEVEL', z.string().toLowerCase().pipe(z.enum(LOG_LEVELS)), `one of ${LOG_LEVELS.join(', ')}`) ??
      'info',
    isProduction: unwrapped('NODE_ENV', given('NODE_ENV') ?? '') === 'production',
  };

  const { shardCount } = config;
  if (config.shardIds && shardCount === undefined)
    throw new HostError('SHARD_IDS needs SHARD_COUNT: set it to the number of shards in all.');
  if (shardCount !== undefined && config.shardIds?.some((id) => id >= shardCount)) {
    throw new HostError(`SHARD_IDS must lie between 0 and ${shardCount - 1}, since SHARD_COUNT is ${shardCount}.`);
  }
  return config;
}
