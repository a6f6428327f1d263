// The body of a shared daily: one tile for each guess. Each kind of tile has a symbol as well as a colour.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { TilesFigure } from '../figure.ts';
import { CONTENT_WIDTH, WIDTH, type Body } from './frame.ts';
import { cssOf, darken, lighten, PALETTE, translucent } from './palette.ts';
import { drawCross, drawSparkle, fillBox, fillCircle, fillPolygon, placed, strokeLine } from './shapes.ts';
import { verticalGradient, type Point } from './shapes.ts';

type Tile = TilesFigure<string>['tiles'][number];

const MAX_COLUMNS = 7;
/** Up to this many tiles stand in one row. Any more go into several rows, where they can be larger. */
const MAX_SINGLE_ROW = 5;
const MAX_TILE_SIZE = 200;
const GAP = 18;
const PADDING = 18;
const CONFETTI_RADIUS = 16;
const CONFETTI_COLOURS = ['gold', 'pink', 'cyan', 'violet', 'green'] as const;
/** The colours match the squares of the daily's text. */
const TILE_COLOURS = { good: cssOf('green'), fair: cssOf('gold'), poor: cssOf('red'), hit: PALETTE.text };

/** A target with a dart in it. */
function drawBullseye(context: SKRSContext2D, centre: Point, radius: number): void {
  [1, 0.76, 0.52, 0.28].forEach((share, ring) =>
    fillCircle(context, centre, radius * share, ring % 2 ? PALETTE.text : cssOf('red')),
  );
  const flights = [0.58, -0.58, 0.6, -0.88, 0.86, -1.14, 0.88, -0.88, 1.14, -0.86, 0.88, -0.6];
  strokeLine(context, placed([0, 0, 0.8, -0.8], centre, radius), radius * 0.14, PALETTE.background);
  fillPolygon(context, placed(flights, centre, radius), PALETTE.background, radius * 0.04);
}

function drawSymbol(context: SKRSContext2D, tile: keyof typeof TILE_COLOURS, centre: Point, size: number): void {
  const ink = darken(TILE_COLOURS[tile], 0.78);
  const radius = size * 0.2;
  switch (tile) {
    case 'good':
      return strokeLine(context, placed([-1, 0.1, -0.3, 0.78, 1, -0.72], centre, radius), radius * 0.5, ink);
    case 'fair':
      return strokeLine(context, placed([-0.9, 0, 0.9, 0], centre, radius), radius * 0.5, ink);
    case 'poor':
      return drawCross(context, centre, radius, ink);
    case 'hit':
      return drawBullseye(context, centre, size * 0.33);
  }
}

function drawTile(context: SKRSContext2D, tile: Tile, [x, y]: Point, size: number): void {
  const [radius, edge] = [size * 0.2, size * 0.07];
  const centre: Point = [x + size / 2, y + (size - edge) / 2];
  const box = { x, y, width: size, height: size };
  if (tile === 'gap') {
    fillBox(context, box, radius, PALETTE.panel);
    for (const dot of placed([-1, 0, 0, 0, 1, 0], centre, size * 0.22))
      fillCircle(context, dot, size * 0.06, PALETTE.muted);
    return;
  }
  const colour = TILE_COLOURS[tile];
  const face = verticalGradient(context, y, y + size, [lighten(colour, 0.2), colour]);
  context.save();
  if (tile === 'hit') Object.assign(context, { shadowColor: translucent(PALETTE.text, 0.55), shadowBlur: 36 });
  fillBox(context, box, radius, darken(colour, 0.4));
  context.restore();
  fillBox(context, { ...box, height: size - edge }, radius, face);
  drawSymbol(context, tile, centre, size);
}

/** Strews confetti over the room at the left and at the right of a row that is `rowWidth` wide. */
function drawConfetti(context: SKRSContext2D, top: number, height: number, rowWidth: number): void {
  const room = (CONTENT_WIDTH - rowWidth) / 2 - 2 * CONFETTI_RADIUS;
  const pieces = room < CONFETTI_RADIUS ? 0 : Math.round(2 + room / 32);
  for (const side of [-1, 1])
    for (let piece = 0; piece < pieces; piece++) {
      // Steps of the golden ratio look random and never bunch up, and the same game always gets the same picture.
      const index = piece + (side > 0 ? pieces : 0);
      const x = WIDTH / 2 + side * (rowWidth / 2 + 1.6 * CONFETTI_RADIUS + ((piece + 0.5) / pieces) * room);
      const y = top + CONFETTI_RADIUS + ((index * 0.618 + 0.1) % 1) * (height - 2 * CONFETTI_RADIUS);
      const colour = cssOf(CONFETTI_COLOURS[index % CONFETTI_COLOURS.length] ?? 'gold');
      const [across, down] = [Math.cos(index * 2), Math.sin(index * 2)];
      if (index % 3 === 0) drawSparkle(context, [x, y], CONFETTI_RADIUS, colour);
      else if (index % 3 === 1) fillCircle(context, [x, y], 6, colour);
      else strokeLine(context, placed([-across, -down, across, down], [x, y], 9), 8, colour);
    }
}

export function tilesBody({ tiles }: TilesFigure<string>): Body {
  const rows = tiles.length <= MAX_SINGLE_ROW ? 1 : Math.max(2, Math.ceil(tiles.length / MAX_COLUMNS));
  const columns = Math.ceil(tiles.length / rows);
  const size = Math.min(MAX_TILE_SIZE, (CONTENT_WIDTH + GAP) / columns - GAP);
  const pitch = size + GAP;
  return {
    height: rows * pitch - GAP + 2 * PADDING,
    draw(context) {
      for (let row = 0; row < rows; row++) {
        const inRow = tiles.slice(row * columns, (row + 1) * columns);
        const [width, top] = [inRow.length * pitch - GAP, PADDING + row * pitch];
        if (inRow.includes('hit')) drawConfetti(context, top, size, width);
        inRow.forEach((tile, at) => drawTile(context, tile, [(WIDTH - width) / 2 + at * pitch, top], size));
      }
    },
  };
}
