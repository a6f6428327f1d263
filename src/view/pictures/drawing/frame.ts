// The frame that makes all pictures one family: the background, the heading with the wordmark, and the row of stats.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Figure, Stat } from '../figure.ts';
import { cssOf, darken, lighten, PALETTE } from './palette.ts';
import { drawTarget, fillBox, verticalGradient } from './shapes.ts';
import { drawText, fittingSize, SMALL } from './text.ts';

export const WIDTH = 960;
export const MARGIN = 48;
export const CONTENT_WIDTH = WIDTH - 2 * MARGIN;

const STATS = { height: 124, gap: 14, padding: 10 };
/** The space between the heading, the body and the stats. */
const SECTION_GAP = 24;
const BOTTOM_MARGIN = 40;

/** The part of a picture that is particular to its kind. It spans the width between the margins. */
export interface Body {
  height: number;
  /** Draws the body with its top edge at y = 0. */
  draw(context: SKRSContext2D): void;
}

const headingHeight = ({ subtitle }: Figure<string>): number => (subtitle ? 164 : 124);
const statsHeight = ({ stats }: Figure<string>): number => (stats.length > 0 ? STATS.height + SECTION_GAP : 0);

/** The height of a picture without its body. */
export const frameHeight = (figure: Figure<string>): number =>
  headingHeight(figure) + statsHeight(figure) + BOTTOM_MARGIN;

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

  drawText(context, title, MARGIN, y, { size: 58, isBold: true, maxWidth: CONTENT_WIDTH - wordmark - 72 });
  if (subtitle) drawText(context, subtitle, MARGIN, 124, { size: 34, colour: PALETTE.muted, maxWidth: CONTENT_WIDTH });
}

function drawStats(context: SKRSContext2D, stats: Stat<string>[], y: number): void {
  const width = (CONTENT_WIDTH + STATS.gap) / stats.length - STATS.gap;
  const centred = { align: 'center', maxWidth: width - 2 * STATS.padding } as const;
  const size = fittingSize(
    stats.map(({ value }) => value),
    { ...centred, size: 56, isBold: true },
  );
  stats.forEach(({ value, label }, at) => {
    const x = MARGIN + at * (width + STATS.gap);
    fillBox(context, { x, y, width, height: STATS.height }, 20, PALETTE.panel);
    drawText(context, value, x + width / 2, y + 43, { ...centred, size, isBold: true });
    drawText(context, label, x + width / 2, y + 93, { ...centred, size: SMALL, colour: PALETTE.muted });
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
