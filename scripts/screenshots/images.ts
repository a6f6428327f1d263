// Takes a screenshot of one card, and saves one or more of them as a picture of the manual.
import { writeFile } from 'node:fs/promises';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Locator } from 'playwright-core';

const IMAGES = new URL('../../docs/images/', import.meta.url);
/** The colour behind the playground's messages, which shows in a card's round corners. */
const BACKGROUND = '#313338';
const GAP = 12;

export async function screenshot(card: Locator): Promise<Buffer> {
  // A button or a message under the pointer has another colour.
  await card.page().mouse.move(0, 0);
  return card.screenshot({ style: 'article { background: none !important }' });
}

/** Waits for the picture that the bot draws, which can come after its card. */
export async function screenshotWithPicture(card: Locator): Promise<Buffer> {
  await card.getByRole('img').evaluate((image: { decode(): Promise<void> }) => image.decode());
  return screenshot(card);
}

/** Writes docs/images/NAME.png, with the screenshots side by side. */
export async function save(name: string, ...screenshots: Buffer[]): Promise<void> {
  const images = await Promise.all(screenshots.map((png) => loadImage(png)));
  const width = images.reduce((sum, image) => sum + image.width + GAP, GAP);
  const height = Math.max(...images.map((image) => image.height)) + 2 * GAP;
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, width, height);
  let left = GAP;
  for (const image of images) {
    context.drawImage(image, left, Math.round((height - image.height) / 2));
    left += image.width + GAP;
  }
  await writeFile(new URL(`${name}.png`, IMAGES), await canvas.encode('png'));
  console.log(`docs/images/${name}.png`);
}
