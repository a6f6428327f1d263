// Finds the bot's token in the value of DISCORD_TOKEN, or tells the host what was pasted there instead.
import { HostError } from '../host-error.ts';
import { isVariable, notFilledIn, unquoted, unwrapped } from './pasted.ts';

const WANTED = "the bot's token from the Bot page of the Developer Portal, which is three parts joined by dots";

const PLACEHOLDER = /token|paste|your|here|change.?me|replace|placeholder|example|\.{3}|…|\*{3}|^[xyz._-]*$/i;

/** Things that people paste in place of a token. Any other value is sent to Discord, whose tokens may change shape. */
const LOOKALIKES: [shape: RegExp, what: string][] = [
  [/^\d{17,20}$/, 'an id, such as the Application ID'],
  [/^[\da-f]{64}$/i, "the application's Public Key"],
  [/^https?:\/\//i, 'a link'],
  [/^(?=.*[a-z])(?=.*[A-Z])(?!.*(token|Token|TOKEN))[\w-]{32}$/, "the application's Client Secret"],
  [PLACEHOLDER, 'a placeholder'],
  [/^(.{50,})\1$/, 'the token twice over'],
  [/^[^.\s]{1,49}$/, 'too little to be a whole token'],
];

/** A bot's token begins with its id in base64. */
function isShapedLikeToken(text: string): boolean {
  const id = /^([\w-]+)\.[\w-]+\.[\w-]+$/.exec(text)?.[1] ?? '';
  return /^\d{17,20}$/.test(Buffer.from(id, 'base64url').toString());
}

const withoutBotPrefix = (text: string): string => unquoted(text.replace(/^Bot\s+/i, ''));

/** Removes whatever was pasted around the token. */
function stripped(text: string): string {
  const inner = withoutBotPrefix(unwrapped('(DISCORD_|BOT_)?TOKEN', text)).replace(/[,;]$/, '');
  return inner === text ? text : stripped(inner);
}

/** Says what `pasted` is, if it is plainly not a token. The message leaves out the value, which may be another secret. */
function mistakeInToken(pasted: string): string | undefined {
  const text = stripped(pasted);
  if (isShapedLikeToken(text)) return undefined;
  if (isVariable(pasted)) return notFilledIn('DISCORD_TOKEN');
  const what = LOOKALIKES.find(([shape]) => shape.test(text))?.[1];
  return what && `DISCORD_TOKEN holds ${what}: replace it with ${WANTED}.`;
}

/**
 * The message for a rejected token that is only a placeholder, for which the usual advice to reset it would not help. A
 * placeholder gets as far as being rejected only with DISCORD_API_URL.
 */
export const placeholderIn = (token: string): string | undefined =>
  PLACEHOLDER.test(token) ? mistakeInToken(token) : undefined;

/**
 * Returns the token, or throws a `HostError`. An API proxy (DISCORD_API_URL) may have keys of its own or add the token
 * itself, so with one, a value that is not a token is passed on as it was written.
 */
export function readToken(pasted: string, hasApiProxy: boolean): string {
  const mistake = hasApiProxy ? undefined : mistakeInToken(pasted);
  if (mistake) throw new HostError(mistake);
  const token = hasApiProxy && !isShapedLikeToken(stripped(pasted)) ? withoutBotPrefix(pasted) : stripped(pasted);
  if (/^[\x21-\x7e]+$/.test(token)) return token;
  throw new HostError(
    mistakeInToken(pasted) ??
      "DISCORD_TOKEN must be the bot's token from the Developer Portal, in one piece with no spaces.",
  );
}
