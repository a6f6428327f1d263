// The habits that people show when they are asked to pick a number from 1 to `max`. That each habit exists is widely
// reported. Its strength here is a rough judgement, and is not fitted to any survey.

/** A set of numbers that people pick more or less often than the others. */
export interface Habit {
  /** How many times as likely the habit makes its numbers. A number that has several habits gets their product. */
  factor: number;
  has: (number: number, max: number) => boolean;
}

/** The largest range in which people avoid the ends. In a longer one, the ends are among the few that stand out. */
const SHORT_RANGE = 20;
/** The largest range in which every number is weighed by itself. It bounds the time that a guess takes. */
const MAX_FULLY_LISTED = 1000;

const JOKES = [69, 420, 6969, 42_069, 69_420, 80_085];
const FAMOUS = [42, 1337];
const FAMILIAR = [13, 21, 23, 64, 67, 314, 365, 404, 666, 911];

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const LONG_LENGTHS = DIGITS.filter((length) => length >= 3);
/** 11, 22 and so on, up to 999,999,999. */
const REPEATED = new Set([2, ...LONG_LENGTHS].flatMap((n) => DIGITS.map((digit) => Number(`${digit}`.repeat(n)))));
/** 123 and 321, 1,234 and 4,321 and so on. */
const RUNS = new Set(
  LONG_LENGTHS.map((n) => DIGITS.slice(0, n)).flatMap((run) => [run, run.toReversed()].map((d) => Number(d.join('')))),
);
/** 100, 200 and so on, up to 900,000,000. */
const ROUNDEST = LONG_LENGTHS.flatMap((length) => DIGITS.map((digit) => digit * 10 ** (length - 1)));

const isEnd = (number: number, max: number): boolean => number === 1 || number === max;
const isMiddle = (number: number, max: number): boolean => number === Math.ceil(max / 2);
const isLandmark = (number: number, max: number): boolean => isEnd(number, max) || isMiddle(number, max);

/** The keys only give the habits names for the reader. */
export const HABITS: readonly Habit[] = Object.values({
  // Seven is the most common favourite number, and the most common pick from 1 to 10.
  seven: { factor: 1.7, has: (n) => n === 7 },
  // Odd numbers feel more random than even ones, and those that end in 7 or 3 most of all.
  odd: { factor: 1.1, has: (n) => n % 2 === 1 },
  endsInSeven: { factor: 1.6, has: (n) => n % 10 === 7 },
  endsInThree: { factor: 1.2, has: (n) => n % 10 === 3 },
  sevenInTheTens: { factor: 1.15, has: (n) => Math.floor(n / 10) % 10 === 7 },
  // Stage mind readers rely on 37, and 73 is its mirror image.
  mostRandom: { factor: 1.6, has: (n) => n === 37 || n === 73 },

  // Round numbers feel too orderly to have been picked at random.
  endsInZero: { factor: 0.55, has: (n, max) => n % 10 === 0 && !isLandmark(n, max) },
  endsInFive: { factor: 0.85, has: (n) => n > 10 && n % 10 === 5 },

  // Small numbers come to mind first, and birthdays add to those up to 31.
  singleDigit: { factor: 1.3, has: (n) => n < 10 },
  dayOfMonth: { factor: 1.25, has: (n) => n <= 31 },

  // Some numbers are known from jokes, books, sport and superstition.
  joke: { factor: 5, has: (n) => JOKES.includes(n) },
  famous: { factor: 2.8, has: (n) => FAMOUS.includes(n) },
  familiar: { factor: 1.3, has: (n) => FAMILIAR.includes(n) },

  // A pattern in its digits makes a number easy to think of, and more so among long numbers, where patterns are rare.
  repeatedDigits: { factor: 1.6, has: (n) => REPEATED.has(n) },
  longPattern: { factor: 2.5, has: (n) => n > 100 && (REPEATED.has(n) || RUNS.has(n)) },

  // The question itself suggests the ends of the range and its middle.
  middle: { factor: 2, has: (n, max) => max > SHORT_RANGE && isMiddle(n, max) },
  end: { factor: 2, has: (n, max) => max > SHORT_RANGE && isEnd(n, max) },
  longLandmark: { factor: 4, has: (n, max) => n > 100 && isLandmark(n, max) },
  nextToEnd: { factor: 1.3, has: (n, max) => max > SHORT_RANGE && (n === 2 || n === max - 1) },
  endOfShortRange: { factor: 0.6, has: (n, max) => max <= SHORT_RANGE && isEnd(n, max) },
} satisfies Record<string, Habit>);

const upTo = (max: number): number[] => Array.from({ length: max }, (_, index) => index + 1);

/** The numbers that are weighed one by one, in rising order: all of a small range, and the memorable ones of a large. */
export function listedNumbers(max: number): number[] {
  if (max <= MAX_FULLY_LISTED) return upTo(max);
  const landmarks = [Math.ceil(max / 2), max - 1, max];
  const memorable = [...upTo(100), ...JOKES, ...FAMOUS, ...FAMILIAR, ...REPEATED, ...RUNS, ...ROUNDEST, ...landmarks];
  return [...new Set(memorable)].filter((number) => number <= max).sort((a, b) => a - b);
}
