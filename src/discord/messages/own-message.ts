// Recognises the bot's own messages, and reads from them which card they show and which game they belong to. No other
// file looks at the content or the components of a message that the bot has sent.
import { createHash } from 'node:crypto';
import { ComponentType, MessageFlags, type APIMessage, type APIMessageComponent } from 'discord.js';
import type { LocalizedCard } from '../../view/card.ts';
import { DIVIDER, type Line } from '../../view/text.ts';
import { decodeButtonId, type ButtonId } from '../render/button-id.ts';
import { renderText } from '../render/markdown.ts';
import { fallbacksFor } from './automod.ts';

export const isOwnMessage = (message: APIMessage | null | undefined, botId: string): message is APIMessage =>
  message?.author.id === botId;

export const isEphemeral = ({ flags }: APIMessage): boolean => ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;

/** Every text with which the card may be on screen, since AutoMod may have refused its own. */
const textsOf = (card: LocalizedCard): string[] => [card, ...fallbacksFor(card)].map(renderText);

type Component = NonNullable<APIMessage['components']>[number] | APIMessageComponent;

/** These components and all that are inside them, in reading order. */
function flattened(components: Component[] = [], found: Component[] = []): Component[] {
  for (const component of components) {
    found.push(component);
    if ('components' in component) flattened(component.components, found);
    if ('accessory' in component) found.push(component.accessory);
  }
  return found;
}

/** The text of a message, whether that is plain or has Components V2. */
export const textOn = ({ content, components }: APIMessage): string =>
  content ||
  flattened(components)
    .flatMap((component) => (component.type === ComponentType.TextDisplay ? component.content : []))
    .join('\n');

export function showsCard(message: APIMessage, card: LocalizedCard): boolean {
  const text = textOn(message);
  return text === renderText(card) || textsOf(card).includes(text);
}

/** Like `showsCard`, but also true if earlier cards were merged into the same message, below its title. */
export const endsWithCard = (message: APIMessage, card: LocalizedCard): boolean =>
  [card, { ...card, title: undefined }].flatMap(textsOf).some((text) => textOn(message).endsWith(text));

/** The message's text as a card, to be written back. It is undefined for a flash, which must never be put back. */
export function cardOn(message: APIMessage): LocalizedCard | undefined {
  if (/^# /m.test(textOn(message))) return undefined;
  const inLayout = flattened(message.components).flatMap((component): Line<never>[] => {
    if (component.type === ComponentType.Separator) return [DIVIDER];
    return component.type === ComponentType.TextDisplay ? [component.content] : [];
  });
  return { lines: message.content ? [message.content] : inLayout, delivery: {} };
}

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url');

/** Hashes by which a card can be recognised later, without storing what it says. */
export const fingerprintsOf = (card: LocalizedCard): string[] => textsOf(card).map(hashOf);

export const hasFingerprint = (message: APIMessage, fingerprints: string[]): boolean =>
  fingerprints.includes(hashOf(textOn(message)));

export const customIdsOn = ({ components }: APIMessage): string[] =>
  flattened(components).flatMap((component) => ('custom_id' in component ? component.custom_id : []));

export const buttonsOn = (message: APIMessage): ButtonId[] => customIdsOn(message).map(decodeButtonId);

/** The id of the game that this message's buttons play, if it is the bot's. Review is left out, since it plays none. */
export function sessionIdOn(message: APIMessage | null | undefined, botId: string): string | undefined {
  if (!isOwnMessage(message, botId)) return undefined;
  return buttonsOn(message).find(({ name, args: [id = ''] }) => name !== 'review' && /^\d{17,20}$/.test(id))?.args[0];
}
