/** Something that the host has to put right. Its message is one plain sentence, shown without a stack trace. */
export class HostError extends Error {}

export const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error && ['string', 'number'].includes(typeof error.code)
    ? String(error.code)
    : '';

/** Name, code and message only: the other fields of a library's error can hold tokens, or a row with its secrets. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown error';
  const message = error.message.replace(/((?:webhooks|interactions)\/\d+\/)[^/\s]+/g, '$1…');
  return [codeOf(error), message]
    .filter((part, place) => part !== '' && (place > 0 || !message.includes(part)))
    .join(': ');
}
