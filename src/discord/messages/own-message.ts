// Recognises the bot's own messages, and reads from them which card they show and which game they belong to. No other
// file looks at the content or the components of a message that the bot has sent.
import { createHash } from 'node:crypto';
import { ComponentType, MessageFlags, type APIMessage } from 'discord.js';
import type { LocalizedCard } from '../../view/card.ts';
import { decodeButtonId, type ButtonId } from '../render/button-id.ts';
import { renderText } from '../render/render.ts';
import { fallbacksFor } from './automod.ts';

export const isOwnMessage = (message: APIMessage | null | undefined, botId: string): message is APIMessage =>
  message?.author.id === botId;

export const isEphemeral = ({ flags }: APIMessage): boolean => ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;

/** Every text with which the card may be on screen, since AutoMod may have refused its own. */
const textsOf = (card: LocalizedCard): string[] => [card, ...fallbacksFor(card)].map(renderText);

export const showsCard = ({ content }: APIMessage, card: LocalizedCard): boolean =>
  content === renderText(card) || textsOf(card).includes(content);

/** Like `showsCard`, but also true if earlier cards were merged into the same message. */
export const endsWithCard = ({ content }: APIMessage, card: LocalizedCard): boolean =>
  textsOf(card).some((text) => content.endsWith(text));

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url');

/** Hashes by which a card can be recognised later, without storing what it says. */
export const fingerprintsOf = (card: LocalizedCard): string[] => textsOf(card).map(hashOf);

export const hasFingerprint = ({ content }: APIMessage, fingerprints: string[]): boolean =>
  fingerprints.includes(hashOf(content));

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
