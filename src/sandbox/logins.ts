// Discord's daily limit on identifies, which it calls the session start limit.
import { now } from './clock.ts';
import { DAILY_LOGINS, newToken, type State } from './state.ts';

function today(state: State): State['logins'] {
  if (state.logins.resetAt <= now())
    state.logins = { remaining: DAILY_LOGINS.remaining, resetAt: now() + DAILY_LOGINS.resetAfterMs };
  return state.logins;
}

export function loginLimitPayload(state: State): object {
  const { remaining, resetAt } = today(state);
  // This is the concurrency of a large bot. A small bot's would cost a test five seconds for each shard.
  return { total: DAILY_LOGINS.remaining, remaining, reset_after: Math.ceil(resetAt - now()), max_concurrency: 16 };
}

/** Counts one login. Returns false if none was left, in which case the token is reset, as Discord would reset it. */
export function spendLogin(state: State): boolean {
  if (today(state).remaining > 0) {
    state.logins.remaining--;
    return true;
  }
  state.violations.push({ kind: 'too many logins', detail: 'The token has been reset.' });
  state.token = newToken(state.bot.id);
  return false;
}
