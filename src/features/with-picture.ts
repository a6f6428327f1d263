// Answers an interaction with a card that has a picture.
import type { Request } from '../discord/interactions/request.ts';
import type { Visibility } from '../engine/placement.ts';
import type { Sent } from '../engine/ports/reply.ts';
import type { Card } from '../view/card.ts';
import { localize } from '../view/localize.ts';
import { drawPicture } from '../view/pictures/attachment.ts';
import type { Needs } from './services.ts';

/**
 * Draws the card's picture and answers with both. The card comes without its picture if that cannot be drawn in time,
 * or if Discord does not take it. An interaction's answer seems not to need Attach Files, so that permission is not
 * checked.
 */
export async function showWithPicture(
  { reply, player, language, publicLanguage }: Request,
  { painter }: Needs<'painter'>,
  given: Card,
  visibility: Visibility,
): Promise<Sent | undefined> {
  reply.deferAs(visibility);
  const card = localize(given, visibility === 'ephemeral' ? language : publicLanguage);
  const file = await drawPicture(painter, card, player);
  return file ? reply.upload(card, visibility, file, card) : reply.show(card, visibility);
}
