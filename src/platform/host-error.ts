/** A problem that the host, who runs the bot, has to put right. The message says how, and is shown without a stack. */
export class HostError extends Error {}

/** An error's `code`, such as `ENOENT`, or an empty string if it has none. */
export const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error && ['string', 'number'].includes(typeof error.code)
    ? String(error.code)
    : '';

/**
 * An error as text that is safe to log: its code and its message, without the token of any webhook or interaction URL.
 * The other fields of a library's error can contain tokens, or a database row with a secret number.
 */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown error';
  const message = error.message.replace(/((?:webhooks|interactions)\/\d+\/)[^/\s]+/g, '$1…');
  return [codeOf(error), message]
    .filter((part, index) => part !== '' && (index > 0 || !message.includes(part)))
    .join(': ');
}
