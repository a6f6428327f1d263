// A picture as it stands on a card: a figure, and its alt text. Their words are spans like any others on the card, so
// they are localized with it, and lose the name of a player who has their data deleted.
import type { Span, Unlocalized } from '../text.ts';
import type { Figure } from './figure.ts';

/** Some words of a picture. */
export interface Caption<Pending = Unlocalized> {
  spans: Span<Pending>[];
}

export interface Picture<Pending = Unlocalized> {
  figure: Figure<Caption<Pending>>;
  /** Gives the picture's facts to someone who cannot see it. */
  alt: Caption<Pending>;
}

export const caption = (...spans: (Span | Span[])[]): Caption => ({ spans: spans.flat() });

/** A copy of the picture in which `change` has replaced each caption, however deep in the figure it stands. */
export function mapCaptions<Label>(
  picture: Picture,
  change: (caption: Caption) => Label,
): { figure: Figure<Label>; alt: Label } {
  function inValue(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(inValue);
    if ('spans' in value) return change(value as Caption);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, inValue(inner)]));
  }
  return { figure: inValue(picture.figure) as Figure<Label>, alt: change(picture.alt) };
}
