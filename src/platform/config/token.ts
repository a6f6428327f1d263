import { HostError } from '../host-error.ts';
import { isVariable, notFilledIn, unquoted, unwrapped } from './pasted.ts';

const WANTED = "the bot's token from the Bot page of the Developer Portal, which is three parts joined by dots";

const PLACEHOLDER = /token|paste|your|here|change.?me|replace|placeholder|example|\.{3}|…|\*{3}|^[xyz._-]*$/i;

/** What gets pasted in a token's place. Other shapes are left for Discord to judge, since it may change its tokens. */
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

const withoutBot = (text: string): string => unquoted(text.replace(/^Bot\s+/i, ''));

function bare(text: string): string {
  const inner = withoutBot(unwrapped('(DISCORD_|BOT_)?TOKEN', text)).replace(/[,;]$/, '');
  return inner === text ? text : bare(inner);
}

/** Says what `pasted` is, if it is plainly no token. The value is not repeated: it may be another secret. */
function mistakeInToken(pasted: string): string | undefined {
  const text = bare(pasted);
  if (isShapedLikeToken(text)) return undefined;
  if (isVariable(pasted)) return notFilledIn('DISCORD_TOKEN');
  const what = LOOKALIKES.find(([shape]) => shape.test(text))?.[1];
  return what && `DISCORD_TOKEN holds ${what}: replace it with ${WANTED}.`;
}

/** For a token that has been rejected. Behind a proxy even a placeholder is tried, and resetting would not help it. */
export const placeholderIn = (token: string): string | undefined =>
  PLACEHOLDER.test(token) ? mistakeInToken(token) : undefined;

/** A proxy may have keys of its own, or add the token itself. So it gets whatever is not a token just as it was written. */
export function readToken(pasted: string, hasProxy: boolean): string {
  const mistake = hasProxy ? undefined : mistakeInToken(pasted);
  if (mistake) throw new HostError(mistake);
  const token = hasProxy && !isShapedLikeToken(bare(pasted)) ? withoutBot(pasted) : bare(pasted);
  if (/^[\x21-\x7e]+$/.test(token)) return token;
  throw new HostError(
    mistakeInToken(pasted) ??
      "DISCORD_TOKEN must be the bot's token from the Developer Portal, in one piece with no spaces.",
  );
}
