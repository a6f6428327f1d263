import type { APIUser } from 'discord.js';

/** These would break the line that a name stands in, or turn the rest of it round. */
const CONTROLS = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** Anything but spaces and the fillers that people use for a blank name. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;

/** The name that Discord shows for this person, with `nick` if it is in a server. */
export const displayName = ({ global_name, username }: APIUser, nick?: string | null): string | undefined =>
  [nick, global_name, username]
    .map((name) => name?.replace(CONTROLS, '').trim())
    .find((name) => VISIBLE.test(name ?? ''));
