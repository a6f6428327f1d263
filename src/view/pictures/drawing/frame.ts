// The frame that all pictures share: the background, the heading with the wordmark, and the row of stats.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Figure, Stat } from '../figure.ts';
import { cssOf, darken, lighten, PALETTE } from './palette.ts';
import { drawTarget, fillBox, verticalGradient } from './shapes.ts';
import { drawText, fittingSize, SMALL, wrap } from './text.ts';

export const WIDTH = 960;
export const MARGIN = 48;
export const CONTENT_WIDTH = WIDTH - 2 * MARGIN;
export const PANEL_RADIUS = 20;

const STATS = { height: 120, gap: 14, padding: 10, labelLineHeight: 34 };
const LABEL_STYLE = { size: SMALL, colour: PALETTE.muted, align: 'center' } as const;
/** The space between the body and the stats. */
const SECTION_GAP = 20;
const BOTTOM_MARGIN = 40;

/** The part of a picture that is particular to its kind. It spans the width between the margins. */
export interface Body {
  height: number;
  /** Draws the body with its top edge at y = 0. */
  draw(context: SKRSContext2D): void;
}

const headingHeight = ({ subtitle }: Figure<string>): number => (subtitle ? 166 : 124);
const statWidth = (stats: Stat<string>[]): number => (CONTENT_WIDTH + STATS.gap) / stats.length - STATS.gap;

/** The lines of each stat's label. If one label needs two, all stats grow. */
const labelLines = (stats: Stat<string>[]): string[][] =>
  stats.map(({ label }) => wrap(label, { ...LABEL_STYLE, maxWidth: statWidth(stats) - 2 * STATS.padding }));

const statHeight = (stats: Stat<string>[]): number =>
  STATS.height + (labelLines(stats).some((lines) => lines.length > 1) ? STATS.labelLineHeight : 0);

/** The height of a picture without its body. */
export const frameHeight = (figure: Figure<string>): number =>
  headingHeight(figure) + (figure.stats.length > 0 ? SECTION_GAP + statHeight(figure.stats) : 0) + BOTTOM_MARGIN;

function drawBackground(context: SKRSContext2D, accent: string): void {
  const { height } = context.canvas;
  // A gradient that only runs downwards keeps the PNG small.
  const tint = verticalGradient(context, 0, 300, [darken(accent, 0.76), PALETTE.background]);
  fillBox(context, { x: 0, y: 0, width: WIDTH, height }, 0, tint);
  fillBox(context, { x: 0, y: 0, width: WIDTH, height: 8 }, 0, accent);
}

function drawHeading(context: SKRSContext2D, { title, subtitle }: Figure<string>, accent: string): void {
  const [right, y] = [WIDTH - MARGIN, 68];
  const colour = lighten(accent, 0.35);
  const wordmark = drawText(context, 'Hunch', right, y, { size: 32, isBold: true, align: 'right', colour });
  drawTarget(context, [right - wordmark - 26, y], 16, colour);

  drawText(context, title, MARGIN, y, { size: 58, minSize: 44, isBold: true, maxWidth: CONTENT_WIDTH - wordmark - 72 });
  if (subtitle) drawText(context, subtitle, MARGIN, 126, { size: 34, colour: PALETTE.muted, maxWidth: CONTENT_WIDTH });
}

function drawStats(context: SKRSContext2D, stats: Stat<string>[], y: number): void {
  const [width, height, labels] = [statWidth(stats), statHeight(stats), labelLines(stats)];
  const maxWidth = width - 2 * STATS.padding;
  const values = stats.map(({ value }) => value);
  const size = fittingSize(values, { size: 56, isBold: true, maxWidth });
  values.forEach((value, at) => {
    const x = MARGIN + at * (width + STATS.gap);
    const centre = x + width / 2;
    fillBox(context, { x, y, width, height }, PANEL_RADIUS, PALETTE.panel);
    drawText(context, value, centre, y + 42, { size, isBold: true, align: 'center', maxWidth });
    labels[at]?.forEach((line, row) =>
      drawText(context, line, centre, y + 90 + row * STATS.labelLineHeight, { ...LABEL_STYLE, maxWidth }),
    );
  });
}

/** Draws the whole picture, on a canvas that is as high as the frame and the body together. */
export function drawFrame(context: SKRSContext2D, figure: Figure<string>, body: Body): void {
  const accent = cssOf(figure.accent);
  const top = headingHeight(figure);
  drawBackground(context, accent);
  drawHeading(context, figure, accent);
  drawStats(context, figure.stats, top + body.height + SECTION_GAP);
  context.translate(0, top);
  body.draw(context);
}
