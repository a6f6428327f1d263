// The colours of pictures, as CSS. A picture has its own dark background, so that it suits any Discord theme.
import { COLOURS, type Colour } from '../../colours.ts';

export const PALETTE = {
  background: '#14161d',
  /** Panels and lines are translucent, so that they stand out equally from the tinted top of a picture. */
  panel: '#c8d2ff12',
  line: '#c8d2ff29',
  muted: '#a4abbd',
  text: '#f6f7fb',
};

export const cssOf = (colour: Colour): string => `#${COLOURS[colour].toString(16).padStart(6, '0')}`;

/** Returns the colour that lies `share` of the way from `from` to `to`. All three are written as `#rrggbb`. */
function mix(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [start, end] = [parseInt(from.slice(at, at + 2), 16), parseInt(to.slice(at, at + 2), 16)];
    return Math.round(start + (end - start) * share);
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** Moves a colour towards the background, by a share from 0 to 1. */
export const darken = (colour: string, share: number): string => mix(colour, PALETTE.background, share);

/** Moves a colour towards the white of text, by a share from 0 to 1. */
export const lighten = (colour: string, share: number): string => mix(colour, PALETTE.text, share);

/** Makes a colour translucent, with an opacity from 0 to 1. */
export const translucent = (colour: string, opacity: number): string =>
  colour +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, '0');
