// The one codec for the `custom_id` of buttons and modals. An id is an action's name and its arguments, joined by
// colons, as in `say:1284:3:yes`. The form must not change, since a running game may have only its old card.

const SEPARATOR = ':';
const MAX_LENGTH = 100;

/** What a button's id says: which handler it is for, and with which arguments. */
export interface ButtonId {
  name: string;
  args: string[];
}

/** Only the last argument may contain a colon. */
export const encodeButtonId = (action: string[]): string => action.join(SEPARATOR);

export function decodeButtonId(id: string): ButtonId {
  const [name = '', ...args] = id.split(SEPARATOR);
  return { name, args };
}

/** The last argument, which begins at `index`, with any colons that it had. */
export const lastArgument = (args: string[], index: number): string => args.slice(index).join(SEPARATOR);

export const fitsButtonId = (action: string[]): boolean => encodeButtonId(action).length <= MAX_LENGTH;
