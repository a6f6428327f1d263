const UNITS: [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?|)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
  [/^(w|weeks?)$/, 604_800_000],
];

/** Milliseconds for `90m`, `1h 30m`, `1.5 days` and the like. A bare number is minutes. */
export function readDuration(text: string): number | undefined {
  const plain = text.trim().toLowerCase();
  const parts = [...plain.matchAll(/(\d+(?:\.\d+)?) *([a-z]*) */gy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== plain) return undefined;
  const lengths = parts.map(([, count, unit = '']) => {
    // In `1h30` the 30 is minutes, but in `1d12` or `10 20` a bare number could be anything.
    const isAmbiguous = unit === '' && parts.length > 1 && !/h[a-z]* *\d+$/.test(plain);
    return isAmbiguous ? NaN : Number(count) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? NaN);
  });
  const total = Math.round(lengths.reduce((sum, length) => sum + length));
  return Number.isNaN(total) ? undefined : Math.min(total, Number.MAX_SAFE_INTEGER);
}
