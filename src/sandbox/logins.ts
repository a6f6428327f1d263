import { now } from './clock.ts';
import { DAILY_LOGINS, newToken, type State } from './state.ts';

function today(state: State): State['logins'] {
  if (state.logins.resetAt <= now())
    state.logins = { remaining: DAILY_LOGINS.remaining, resetAt: now() + DAILY_LOGINS.resetAfterMs };
  return state.logins;
}

export function loginLimitPayload(state: State): object {
  const { remaining, resetAt } = today(state);
  // A large bot's concurrency, which spares a test five seconds for each shard.
  return { total: DAILY_LOGINS.remaining, remaining, reset_after: Math.ceil(resetAt - now()), max_concurrency: 16 };
}

/** False if there was none left, which costs the bot its token. */
export function spendLogin(state: State): boolean {
  if (today(state).remaining > 0) {
    state.logins.remaining--;
    return true;
  }
  state.violations.push({ kind: 'too many logins', detail: 'The token has been reset.' });
  state.token = newToken(state.bot.id);
  return false;
}
