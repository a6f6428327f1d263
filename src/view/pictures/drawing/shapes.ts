// The shapes that pictures are made of. They also stand in for emoji, which would need a colour font.
import type { CanvasGradient, SKRSContext2D } from '@napi-rs/canvas';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Point = [x: number, y: number];
type Paint = string | CanvasGradient;

/** `radius` is one for all corners, or one for each, clockwise from the top left. */
export function fillBox(context: SKRSContext2D, box: Box, radius: number | number[], paint: Paint): void {
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, radius);
  context.fillStyle = paint;
  context.fill();
}

export function fillCircle(context: SKRSContext2D, [x, y]: Point, radius: number, paint: Paint): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = paint;
  context.fill();
}

function trace(context: SKRSContext2D, points: Point[]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

function stroke(context: SKRSContext2D, width: number, paint: Paint): void {
  context.lineWidth = width;
  context.lineCap = 'round';
  context.lineJoin = 'round';
  context.strokeStyle = paint;
  context.stroke();
}

export function strokeLine(context: SKRSContext2D, points: Point[], width: number, paint: Paint): void {
  trace(context, points);
  stroke(context, width, paint);
}

export function strokeBox(context: SKRSContext2D, box: Box, radius: number, width: number, paint: Paint): void {
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, radius);
  stroke(context, width, paint);
}

/** A `rounding` rounds the corners, and makes the polygon larger by as much on every side. */
export function fillPolygon(context: SKRSContext2D, points: Point[], paint: Paint, rounding = 0): void {
  trace(context, points);
  context.closePath();
  context.fillStyle = paint;
  context.fill();
  if (rounding > 0) stroke(context, 2 * rounding, paint);
}

export function verticalGradient(
  context: SKRSContext2D,
  top: number,
  bottom: number,
  colours: [string, string],
): Paint {
  const gradient = context.createLinearGradient(0, top, 0, bottom);
  gradient.addColorStop(0, colours[0]);
  gradient.addColorStop(1, colours[1]);
  return gradient;
}

/** Scales a shape and moves it to a centre. The shape is a list of x, y, x, y and so on, each from -1 to 1. */
export const placed = (shape: number[], [x, y]: Point, radius: number): Point[] =>
  shape.flatMap((across, at): Point[] => (at % 2 ? [] : [[x + across * radius, y + (shape[at + 1] ?? 0) * radius]]));

const ARROWS = {
  up: [0, -0.8, 0.9, 0.6, -0.9, 0.6],
  down: [0, 0.8, 0.9, -0.6, -0.9, -0.6],
  left: [-0.8, 0, 0.6, 0.9, 0.6, -0.9],
  right: [0.8, 0, -0.6, 0.9, -0.6, -0.9],
};

export function drawArrow(
  context: SKRSContext2D,
  direction: keyof typeof ARROWS,
  centre: Point,
  radius: number,
  colour: string,
): void {
  fillPolygon(context, placed(ARROWS[direction], centre, radius * 0.85), colour, radius * 0.15);
}

export function drawCross(context: SKRSContext2D, centre: Point, radius: number, colour: string): void {
  strokeLine(context, placed([-0.8, -0.8, 0.8, 0.8], centre, radius), radius * 0.5, colour);
  strokeLine(context, placed([-0.8, 0.8, 0.8, -0.8], centre, radius), radius * 0.5, colour);
}

/** A ring around a dot, which is the mark of a hit and of Hunch itself. */
export function drawTarget(context: SKRSContext2D, centre: Point, radius: number, colour: string): void {
  context.beginPath();
  context.arc(...centre, radius * 0.86, 0, 2 * Math.PI);
  stroke(context, radius * 0.28, colour);
  fillCircle(context, centre, radius * 0.38, colour);
}

export function drawCrown(context: SKRSContext2D, centre: Point, radius: number, colour: string): void {
  const outline = [-0.75, 0.55, -0.95, -0.4, -0.42, 0.02, 0, -0.62, 0.42, 0.02, 0.95, -0.4, 0.75, 0.55];
  fillPolygon(context, placed(outline, centre, radius), colour, radius * 0.08);
  for (const tip of placed([-0.95, -0.45, 0, -0.68, 0.95, -0.45], centre, radius))
    fillCircle(context, tip, radius * 0.16, colour);
}

/** A four-pointed star. */
export function drawSparkle(context: SKRSContext2D, centre: Point, radius: number, colour: string): void {
  const outline = [0, -1, 0.24, -0.24, 1, 0, 0.24, 0.24, 0, 1, -0.24, 0.24, -1, 0, -0.24, -0.24];
  fillPolygon(context, placed(outline, centre, radius), colour, radius * 0.06);
}
