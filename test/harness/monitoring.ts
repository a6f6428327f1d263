// What a host sees of a running bot.
import { fetch } from 'undici';

/** The settings for a bot that serves /healthz and /metrics. */
export const WATCHED = { METRICS_PORT: '0' };

export async function healthOf(bot) {
  const [, host] = await bot.printed(/metrics on ([\d.:]+)/);
  const response = await fetch(`http://${host}/healthz`);
  return { status: response.status, ...(await response.json()) };
}

export const timesLogged = (bot, text) => bot.output().split(text).length - 1;
