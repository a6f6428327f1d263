// The body of a shared daily: one tile for each guess. Each kind of tile has a symbol as well as a colour.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { TilesFigure } from '../figure.ts';
import { CONTENT_WIDTH, WIDTH, type Body } from './frame.ts';
import { cssOf, darken, lighten, PALETTE } from './palette.ts';
import { drawCross, drawSparkle, fillBox, fillCircle, fillPolygon, placed, strokeLine } from './shapes.ts';
import { verticalGradient, type Point } from './shapes.ts';

type Tile = TilesFigure<string>['tiles'][number];

const MAX_COLUMNS = 7;
/** Up to this many tiles stand in one row. More are larger in two. */
const MAX_SINGLE_ROW = 5;
const MAX_TILE_SIZE = 200;
const GAP = 18;
const PADDING = 22;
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
  fillBox(context, { ...box, y: y + edge, height: size - edge }, radius, darken(colour, 0.4));
  fillBox(context, { ...box, height: size - edge }, radius, face);
  drawSymbol(context, tile, centre, size);
  if (tile !== 'hit') return;
  drawSparkle(context, [x + size + 22, y + size * 0.2], 17, cssOf('gold'));
  drawSparkle(context, [x + size + 32, y + size * 0.2 + 38], 9, PALETTE.text);
}

export function tilesBody({ tiles }: TilesFigure<string>): Body {
  const rows = tiles.length <= MAX_SINGLE_ROW ? 1 : Math.max(2, Math.ceil(tiles.length / MAX_COLUMNS));
  const columns = Math.ceil(tiles.length / rows);
  const size = Math.min(MAX_TILE_SIZE, (CONTENT_WIDTH + GAP) / columns - GAP);
  const pitch = size + GAP;
  return {
    height: rows * pitch - GAP + 2 * PADDING,
    draw: (context) =>
      tiles.forEach((tile, at) => {
        const row = Math.floor(at / columns);
        const inRow = Math.min(columns, tiles.length - row * columns);
        const left = (WIDTH - inRow * pitch + GAP) / 2;
        drawTile(context, tile, [left + (at % columns) * pitch, PADDING + row * pitch], size);
      }),
  };
}
