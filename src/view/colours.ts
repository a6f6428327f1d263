// The colours of cards and pictures. A card stores a colour's name, so its value can change without a migration.

/** Each game has a hue of its own. Green, red and grey say how a game has ended, so no game may take those. */
export const COLOURS = {
  blue: 0x4f8dff,
  amber: 0xffb02e,
  violet: 0xa277ff,
  cyan: 0x22c3e6,
  orange: 0xff7f3f,
  pink: 0xff6bb5,
  gold: 0xf5cf47,
  blurple: 0x5865f2,
  green: 0x3bc46b,
  red: 0xf0464d,
  grey: 0x80848e,
};

export type Colour = keyof typeof COLOURS;
