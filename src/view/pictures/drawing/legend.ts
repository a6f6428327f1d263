// A legend: one line of marks, each with its name.
import type { SKRSContext2D } from '@napi-rs/canvas';
import { CONTENT_WIDTH, WIDTH } from './frame.ts';
import { PALETTE } from './palette.ts';
import type { Point } from './shapes.ts';
import { drawText, shareWidth, SMALL, textWidth } from './text.ts';

export const LEGEND_HEIGHT = 48;
/** The width that a mark may take. */
export const MARK_WIDTH = 40;
const GAP = { afterMark: 10, afterName: 30 };
const STYLE = { size: SMALL, colour: PALETTE.muted };

export interface LegendEntry {
  name: string;
  drawMark(centre: Point): void;
}

/** Draws a centred legend along the bottom edge of the `LEGEND_HEIGHT` below `top`. */
export function drawLegend(context: SKRSContext2D, entries: LegendEntry[], top: number): void {
  const y = top + LEGEND_HEIGHT - 16;
  const withoutNames = entries.length * (MARK_WIDTH + GAP.afterMark + GAP.afterName) - GAP.afterName;
  const widths = shareWidth(
    entries.map(({ name }) => textWidth(name, STYLE)),
    CONTENT_WIDTH - withoutNames,
  );
  let x = (WIDTH - widths.reduce((sum, width) => sum + width, withoutNames)) / 2;
  entries.forEach((entry, at) => {
    entry.drawMark([x + MARK_WIDTH / 2, y]);
    x += MARK_WIDTH + GAP.afterMark;
    x += drawText(context, entry.name, x, y, { ...STYLE, maxWidth: widths[at] }) + GAP.afterName;
  });
}
