// Turns a figure into a PNG: the frame that all pictures share, around the body of its kind.
import { createCanvas, PngFilter } from '@napi-rs/canvas';
import type { Figure } from '../figure.ts';
import { drawFrame, frameHeight, WIDTH, type Body } from './frame.ts';
import { podiumBody } from './podium.ts';
import { profileBody } from './profile.ts';
import { searchBody } from './search.ts';
import { tilesBody } from './tiles.ts';

// A canvas's pixels are freed only when the garbage collector happens to run, so every picture reuses this one.
const canvas = createCanvas(WIDTH, 1);

function bodyOf(figure: Figure<string>): Body {
  switch (figure.kind) {
    case 'search':
      return searchBody(figure);
    case 'tiles':
      return tilesBody(figure);
    case 'podium':
      return podiumBody(figure);
    case 'profile':
      return profileBody(figure);
  }
}

export function drawPng(figure: Figure<string>): Buffer {
  const body = bodyOf(figure);
  // Setting the height also clears the canvas and resets its context, so nothing is left of the last picture.
  canvas.height = Math.ceil(frameHeight(figure) + body.height);
  drawFrame(canvas.getContext('2d'), figure, body);
  // Most of a picture is runs of one colour, which compress better and faster without PNG's row filters.
  return canvas.toBuffer('image/png', { filters: PngFilter.None });
}
