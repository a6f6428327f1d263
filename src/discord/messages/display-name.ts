import type { APIUser } from 'discord.js';

/** Characters that would break the line that a name stands in, or reverse the direction of the rest of it. */
const CONTROLS = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** Any character but spaces and the fillers that people use for a blank name. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;

/** The name that Discord shows for this person, whose nickname in the server is `nick`. */
export const displayName = ({ global_name, username }: APIUser, nick?: string | null): string | undefined =>
  [nick, global_name, username]
    .map((name) => name?.replace(CONTROLS, '').trim())
    .find((name) => VISIBLE.test(name ?? ''));
