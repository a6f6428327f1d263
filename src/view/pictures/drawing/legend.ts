// A legend: marks with their names, centred on as many lines as they need.
import type { SKRSContext2D } from '@napi-rs/canvas';
import { WIDTH } from './frame.ts';
import { PALETTE } from './palette.ts';
import type { Point } from './shapes.ts';
import { drawText, SMALL, textWidth } from './text.ts';

/** The width that a mark may take. */
export const MARK_WIDTH = 40;
const LINE_HEIGHT = 42;
const GAP = { afterMark: 12, afterName: 32 };
const STYLE = { size: SMALL, colour: PALETTE.muted };

export interface LegendEntry {
  name: string;
  drawMark(context: SKRSContext2D, centre: Point): void;
}

export interface Legend {
  height: number;
  draw(context: SKRSContext2D, top: number): void;
}

export function layOutLegend(entries: LegendEntry[], maxWidth: number): Legend {
  const maxNameWidth = maxWidth - MARK_WIDTH - GAP.afterMark;
  const pitchOf = ({ name }: LegendEntry): number =>
    MARK_WIDTH + GAP.afterMark + Math.min(maxNameWidth, textWidth(name, STYLE)) + GAP.afterName;
  const widthOf = (line: LegendEntry[]): number => line.reduce((sum, entry) => sum + pitchOf(entry), -GAP.afterName);

  const lines: LegendEntry[][] = [];
  for (const entry of entries) {
    const last = lines.at(-1);
    if (last && widthOf([...last, entry]) <= maxWidth) last.push(entry);
    else lines.push([entry]);
  }

  function drawLine(context: SKRSContext2D, line: LegendEntry[], y: number): void {
    let x = (WIDTH - widthOf(line)) / 2;
    for (const entry of line) {
      entry.drawMark(context, [x + MARK_WIDTH / 2, y]);
      drawText(context, entry.name, x + MARK_WIDTH + GAP.afterMark, y, { ...STYLE, maxWidth: maxNameWidth });
      x += pitchOf(entry);
    }
  }

  return {
    height: lines.length * LINE_HEIGHT,
    draw: (context, top) => lines.forEach((line, at) => drawLine(context, line, top + (at + 0.5) * LINE_HEIGHT)),
  };
}
