// What the pictures show, judged by their pixels. They are drawn on the real thread.
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { createPainter } from '../../../src/view/pictures/painter.ts';
import { FIGURES } from './figures.ts';

const faults = [];
// No timer of this clock ever fires, so a busy machine loses no picture.
const clock = { monotonic: () => 0, after: () => ({ cancel() {} }), every: () => ({ cancel() {} }) };
const painter = createPainter({ monitor: { fault: (...fault) => faults.push(fault) }, clock });

async function paint(figure) {
  const png = await painter.paint(figure, 'ada');
  expect(faults.splice(0)).toEqual([]);
  return png;
}

const lookAlike = async (one, other) => (await paint(one)).equals(await paint(other));

/** Returns a copy of a figure after `change` has been made to it. */
function changed(figure, change) {
  const copy = structuredClone(figure);
  change(copy);
  return copy;
}

/** The brightness of each pixel in a strip at the left and at the right edge, row by row. */
async function edgesOf(png) {
  const image = await loadImage(png);
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return Array.from({ length: image.height }, (_, y) =>
    [0, image.width - 24].flatMap((x) => [...context.getImageData(x, y, 24, 1).data].filter((_, at) => at % 4 === 1)),
  );
}

test.each(Object.keys(FIGURES))('%s is 960 wide, at most about square, and clear of its edges', async (name) => {
  const png = await paint(FIGURES[name]);
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 960]);
  expect(png.readUInt32BE(20)).toBeLessThanOrEqual(1.1 * 960);
  // The background changes only downwards, so anything else in a row of the margins has overflowed.
  const touched = (await edgesOf(png)).filter((row) => Math.max(...row) - Math.min(...row) > 24);
  expect(touched).toHaveLength(0);
});

test('nothing of one picture is left in the next, even if they are equally high', async () => {
  const first = await paint(FIGURES.podium);
  await paint(FIGURES['podium-ru-tie']);
  expect((await paint(FIGURES.podium)).equals(first)).toBe(true);
});

test.each([
  ['review', 'its accent', (figure) => (figure.accent = 'pink')],
  ['review', 'a stat', (figure) => (figure.stats[0].value = '95')],
  ['review', 'an answer', (figure) => (figure.searches[0].rows[0].answer = 'higher')],
  ['review', 'the best guesses', (figure) => (figure.searches[0].rows[0].best.max = 110)],
  ['review', 'a flaw', (figure) => (figure.searches[0].rows[0].flaw = 'cost')],
  ['review', 'a note', (figure) => (figure.searches[0].rows[1].note = '+0.13')],
  ['review-billion', 'the best guesses of its last row', (figure) => (figure.searches[0].rows[15].best.max += 20_000)],
  ['review-billion', 'a target that was not hit', (figure) => figure.searches[0].target++],
  ['review-billion', 'how many guesses are left out', (figure) => (figure.searches[0].more = 'and 18 more guesses')],
  ['duel', "the second player's name", (figure) => (figure.searches[1].player = 'Linus')],
  ['duel', 'a gap in what is possible', (figure) => (figure.searches[0].rows[3].possible[0].max -= 5)],
  ['daily', 'a tile', (figure) => (figure.tiles[0] = 'poor')],
  ['podium', 'a tie', (figure) => (figure.places[1].rank = 1)],
  ['podium', 'a score', (figure) => (figure.places[2].score = '11 tries')],
  ['profile', 'a bar', (figure) => figure.bars.counts[10]++],
  ['profile', 'the second line', (figure) => (figure.progress.lines[1].values[3] = 90)],
])('%s shows %s', async (name, _what, change) => {
  expect(await lookAlike(FIGURES[name], changed(FIGURES[name], change))).toBe(false);
});

describe('a name', () => {
  const named = (name, date = '2026-12-30') => ({ ...FIGURES['profile-no-charts'], subtitle: `${name} · ${date}` });

  test.each([
    ['emoji', '🎉 Ada 👩‍💻', 'Ada'],
    ['a script that the font lacks', 'Ada山田', 'Ada'],
    ['a Latin letter that the font lacks', 'Ada\u1d6c', 'Ada'],
    ['piled-up marks', 'Z\u0334\u0322\u0353x\u0337\u0301\u0301\u0308', 'Zx'],
    ['control characters', '\u202eAd\u0000a\n', 'Ada'],
    ['decorative letters', '𝓐𝓭𝓪', 'Ada'],
    ['a separate accent', 'Zoe\u0308', 'Zoë'],
    ['nothing that can be drawn', 'محمد 山田', '•••'],
  ])('with %s is drawn plainly', async (_what, name, plain) => {
    expect(await lookAlike(named(name), named(plain))).toBe(true);
  });

  test.each([
    ['Ёж', 'Еж'],
    ['Łukasz', 'Lukasz'],
    ['Σοφία', 'Σοφια'],
    ['Nguyễn', 'Nguyen'],
  ])('such as %s keeps its letters', async (name, other) => {
    expect(await lookAlike(named(name), named(other))).toBe(false);
    expect(await lookAlike(named(name), named(name.replace(/[^ -~]/g, '')))).toBe(false);
  });

  test('that is too long is cut, and the date behind it is not', async () => {
    const long = 'W'.repeat(31);
    expect(await lookAlike(named(`${long}A`), named(`${long}B`))).toBe(true);
    expect(await lookAlike(named(long), named(long, '2026-12-31'))).toBe(false);
  });
});
