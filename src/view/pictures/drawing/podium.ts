// The body of a recap: a podium, with the winner in the middle. Players who tie stand equally high.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { PodiumFigure } from '../figure.ts';
import { CONTENT_WIDTH, WIDTH, type Body } from './frame.ts';
import { cssOf, darken, lighten, PALETTE } from './palette.ts';
import { drawCrown, drawSparkle, fillBox, fillCircle, verticalGradient, type Point } from './shapes.ts';
import { drawText, fittingSize, initialOf } from './text.ts';

type Place = PodiumFigure<string>['places'][number];

const HEIGHT = 490;
const GAP = 14;
const MAX_STEP_WIDTH = 420;
const RIM_HEIGHT = 20;
const BADGE_RADIUS = 52;
const GOLD = { colour: cssOf('gold'), height: 240 };
const SILVER = { colour: '#c5cddc', height: 196 };
const BRONZE = { colour: '#e0935a', height: 160 };

/** A disc with the player's initial, or with a head and shoulders if the font has none of their letters. */
function drawBadge(context: SKRSContext2D, player: string, [x, y]: Point, colour: string): void {
  fillCircle(context, [x, y], BADGE_RADIUS, colour);
  fillCircle(context, [x, y], BADGE_RADIUS - 6, darken(colour, 0.8));
  const initial = initialOf(player);
  if (initial) return void drawText(context, initial, x, y, { size: 52, isBold: true, align: 'center', colour });
  fillCircle(context, [x, y - 13], 14, colour);
  fillBox(context, { x: x - 23, y: y + 6, width: 46, height: 22 }, [18, 18, 4, 4], colour);
}

function drawPlace(context: SKRSContext2D, place: Place, x: number, width: number, scoreSize: number): void {
  const { colour, height } = [GOLD, SILVER][place.rank - 1] ?? BRONZE;
  const [centre, top] = [x + width / 2, HEIGHT - height];
  const centred = { align: 'center', isBold: true, maxWidth: width - 16 } as const;

  const face = verticalGradient(context, top, HEIGHT, [colour, darken(colour, 0.22)]);
  fillBox(context, { x, y: top, width, height }, [20, 20, 6, 6], face);
  fillBox(context, { x, y: top, width, height: RIM_HEIGHT }, [20, 20, 0, 0], lighten(colour, 0.45));
  const middle = top + (RIM_HEIGHT + height) / 2;
  const rankSize = Math.round(height * 0.44);
  const onStep = { ...centred, colour: darken(colour, 0.9) };
  drawText(context, `${place.rank}`, centre, middle - 24, { ...onStep, size: rankSize });
  drawText(context, place.score, centre, middle + rankSize * 0.36 + 6, { ...onStep, size: scoreSize });

  drawText(context, place.player, centre, top - 36, { ...centred, size: 42 });
  const badge = top - 74 - BADGE_RADIUS;
  drawBadge(context, place.player, [centre, badge], colour);
  if (place.rank !== 1) return;
  drawCrown(context, [centre, badge - BADGE_RADIUS - 28], 38, colour);
  drawSparkle(context, [centre - 88, badge - 30], 15, colour);
  drawSparkle(context, [centre + 86, badge - 52], 11, PALETTE.text);
  drawSparkle(context, [centre + 92, badge + 6], 17, colour);
}

export function podiumBody({ places }: PodiumFigure<string>): Body {
  const [first, second, third] = places;
  const fromLeft = (third ? [second, first, third] : [first, second]).filter((place) => place !== undefined);
  const width = Math.min(MAX_STEP_WIDTH, (CONTENT_WIDTH + GAP) / fromLeft.length - GAP);
  const left = (WIDTH - fromLeft.length * (width + GAP) + GAP) / 2;
  const scores = places.map(({ score }) => score);
  const scoreSize = fittingSize(scores, { size: 36, isBold: true, maxWidth: width - 16 });
  return {
    height: HEIGHT,
    draw: (context) =>
      fromLeft.forEach((place, at) => drawPlace(context, place, left + at * (width + GAP), width, scoreSize)),
  };
}
