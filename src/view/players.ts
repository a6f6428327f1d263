// Finds, names and removes the players on a card, wherever in its text they stand.
import { withDelivery, type Card } from './card.ts';
import { mapCaptions } from './pictures/picture.ts';
import { mapLine, t, type Line, type Span } from './text.ts';

/** A copy of the card in which `change` has replaced each span, including those inside phrases and lists. */
function mapSpans(card: Card, change: (span: Span) => Span): Card {
  function inSpan(span: Span): Span {
    if (typeof span === 'string') return span;
    if ('list' in span) return { ...span, list: span.list.map(inSpan) };
    if (!('key' in span)) return change(span);
    const values = Object.entries(span.values ?? {}).map(
      ([name, value]) => [name, typeof value === 'object' ? inSpans(value) : value] as const,
    );
    return t(span.key, Object.fromEntries(values));
  }
  const inSpans = (spans: Span | Span[]): Span | Span[] => (Array.isArray(spans) ? spans.map(inSpan) : inSpan(spans));
  const inLine = (line: Line): Line => mapLine(line, inSpans);
  const { title, lines, prompt, picture, delivery } = card;
  const { summary, flash } = delivery ?? {};
  return {
    ...card,
    ...(title && { title: title.map(inSpan) }),
    lines: lines.map(inLine),
    ...(prompt && { prompt: prompt.map(inLine) }),
    ...(picture && { picture: mapCaptions(picture, ({ spans }) => ({ spans: spans.map(inSpan) })) }),
    delivery: {
      ...delivery,
      ...(summary && { summary: summary.map(inSpan) }),
      ...(flash && { flash: { ...flash, then: mapSpans(flash.then, inSpan) } }),
    },
  };
}

/** The card with the `name` that `nameOf` gives each player who is listed on it, and has none yet. */
export const withNames = <Given extends Card>(card: Given, nameOf: (player: string) => string | undefined): Given =>
  mapSpans(card, (span) =>
    typeof span === 'object' && 'named' in span ? { named: span.named, name: span.name ?? nameOf(span.named) } : span,
  ) as Given;

const playerIn = (span: Span): string | undefined =>
  typeof span === 'string' ? undefined : 'named' in span ? span.named : 'player' in span ? span.player : undefined;

/** Everyone whom the card lists or mentions. */
export function playersOn(card: Card): string[] {
  const spans: Span[] = [];
  mapSpans(card, (span) => {
    spans.push(span);
    return span;
  });
  return spans.flatMap((span) => playerIn(span) ?? []);
}

/** The card with "someone" in place of this player, who is no longer pinged either. */
export function withoutPlayer(card: Card, player: string): Card {
  const anonymous = mapSpans(card, (span) => (playerIn(span) === player ? t('common.someone') : span));
  const pings = card.delivery?.pings?.filter((one) => one !== player);
  return pings ? withDelivery(anonymous, { pings }) : anonymous;
}

/** The card without anything that a person wrote: a name becomes a mention, and other text is left out. */
export const withoutUserText = (card: Card): Card =>
  mapSpans(card, (span) => {
    if (typeof span === 'string') return span;
    if ('named' in span) return { player: span.named };
    return 'typed' in span || 'tagged' in span ? t('common.filtered') : span;
  });
