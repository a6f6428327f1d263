// The font of pictures, which is Inter in two weights, and which characters it can draw.
import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';

const require = createRequire(import.meta.url);

const WEIGHTS = { regular: 500, bold: 700 };
/** The font comes as one file for each script and weight. */
const SCRIPTS = ['latin', 'latin-ext', 'cyrillic', 'cyrillic-ext', 'greek', 'vietnamese'];
/** No font has a glyph for this code point, so it is drawn as the box that stands for a missing one. */
const NONCHARACTER = '\u{10ffff}';

for (const weight of Object.values(WEIGHTS))
  for (const script of SCRIPTS) {
    const family = `inter-${script}-${weight}`;
    // Fonts belong to the process, so a thread that replaces another finds them registered.
    if (!GlobalFonts.has(family))
      GlobalFonts.registerFromPath(require.resolve(`@fontsource/inter/files/${family}-normal.woff2`), family);
  }

const ruler = createCanvas(1, 1).getContext('2d');

export function cssFont(size: number, isBold = false): string {
  const weight = isBold ? WEIGHTS.bold : WEIGHTS.regular;
  return `${size}px ${SCRIPTS.map((script) => `inter-${script}-${weight}`).join(', ')}`;
}

export function widthOf(text: string, size: number, isBold = false): number {
  ruler.font = cssFont(size, isBold);
  return ruler.measureText(text).width;
}

/** Matches a character of the font's scripts. The package lists those in the syntax of CSS, as in "U+0400-045F,U+2116". */
function scriptsPattern(): RegExp {
  const ranges = require('@fontsource/inter/unicode.json') as Record<string, string>;
  const listed = SCRIPTS.map((script) => ranges[script]).join(',');
  return new RegExp(`[${listed.replace(/(?:U\+)?([\dA-F]+),?/g, '\\u{$1}')}]`, 'u');
}

function outlineOf(character: string): string {
  ruler.font = cssFont(100);
  const { width, actualBoundingBoxAscent, actualBoundingBoxDescent } = ruler.measureText(character);
  return [width, actualBoundingBoxAscent, actualBoundingBoxDescent].join();
}

const IN_SCRIPTS = scriptsPattern();
const MISSING_OUTLINE = outlineOf(NONCHARACTER);
/** Whether the font has each character of its scripts that has come up. It lacks a few hundred rare ones. */
const checked = new Map<string, boolean>();

export function hasGlyph(character: string): boolean {
  if (!IN_SCRIPTS.test(character)) return false;
  if (!checked.has(character)) checked.set(character, outlineOf(character) !== MISSING_OUTLINE);
  return checked.get(character) === true;
}
