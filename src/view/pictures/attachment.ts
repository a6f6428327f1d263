// Turns a card's picture into a file that can be sent with it.
import type { Attachment, LocalizedCard } from '../card.ts';
import type { Span } from '../text.ts';
import type { Painter } from './painter.ts';
import { mapCaptions } from './picture.ts';

/** Discord's limit on alt text. */
const MAX_ALT_LENGTH = 1024;

/** A span as plain text. A picture cannot show a mention, so a name that is not known becomes a question mark. */
function plainText(span: Span): string {
  if (typeof span === 'string') return span;
  if ('bold' in span) return plainText(span.bold);
  return ('named' in span ? span.name : undefined) ?? '?';
}

/** Resolves to undefined if the card has no picture, or if that cannot be drawn in time. */
export async function drawPicture(
  painter: Painter,
  { picture }: LocalizedCard,
  requesterId: string,
): Promise<Attachment | undefined> {
  if (!picture) return undefined;
  const { figure, alt } = mapCaptions(picture, ({ spans }) => spans.map(plainText).join(''));
  const data = await painter.paint(figure, requesterId);
  const description = alt.length > MAX_ALT_LENGTH ? `${alt.slice(0, alt.lastIndexOf(' ', MAX_ALT_LENGTH - 1))}…` : alt;
  return data && { name: `hunch-${figure.kind}.png`, description, data };
}
