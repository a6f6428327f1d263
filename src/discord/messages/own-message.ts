// Recognises the bot's own messages, and reads from them which game they belong to.
import { ComponentType, MessageFlags, type APIMessage } from 'discord.js';
import { decodeButtonId, type ButtonId } from '../render/button-id.ts';

export const isOwnMessage = (message: APIMessage | null | undefined, botId: string): message is APIMessage =>
  message?.author.id === botId;

export const isEphemeral = ({ flags }: APIMessage): boolean => ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;

export const customIdsOn = ({ components = [] }: APIMessage): string[] =>
  components
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .flatMap((button) => ('custom_id' in button ? button.custom_id : []));

export const buttonsOn = (message: APIMessage): ButtonId[] => customIdsOn(message).map(decodeButtonId);

/** The id of the game that this message's buttons play, if it is the bot's. Review is left out, since it plays none. */
export function sessionIdOn(message: APIMessage | null | undefined, botId: string): string | undefined {
  if (!isOwnMessage(message, botId)) return undefined;
  return buttonsOn(message).find(({ name, args: [id = ''] }) => name !== 'review' && /^\d{17,20}$/.test(id))?.args[0];
}
