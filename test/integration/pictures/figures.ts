// Figures for the tests of pictures: ordinary ones in English and Russian, and the most extreme that games can give.
import seedrandom from 'seedrandom';

const stats = (...pairs) => pairs.map(([label, value]) => ({ label, value }));
const LONG_NAME = 'W'.repeat(32);

/** The rows of a search of `range` for `target`. A guess is a number, or a function of the run that is possible. */
function rowsOf(range, target, guesses, isJudged = true) {
  let { min, max } = range;
  return guesses.map((choose) => {
    const guess = typeof choose === 'function' ? choose(min, max) : choose;
    const half = 2 ** Math.floor(Math.log2(max - min + 1));
    const ends = [min + half - 1, max - half + 1].sort((one, other) => one - other);
    const best = { min: ends[0], max: ends[1] };
    const isCostly = guess < best.min || guess > best.max;
    const answer = guess === target ? 'hit' : guess < target ? 'higher' : 'lower';
    const row = { guess, possible: [{ min, max }], answer };
    if (answer === 'higher') min = Math.max(min, guess + 1);
    else max = Math.min(max, guess - 1);
    return isJudged ? { ...row, best, ...(isCostly && { flaw: 'cost', note: '+0.12' }) } : row;
  });
}

/** The rows of a search of 1 to 100 in which the answer to guess number `lieAt` is a lie. */
function rowsWithLie(target, guesses, lieAt, note) {
  const lies = Array.from({ length: 100 }, () => 0);
  return guesses.map((guess, at) => {
    const possible = [];
    lies.forEach((count, index) => {
      if (count > 1) return;
      if (possible.at(-1)?.max === index) possible.at(-1).max++;
      else possible.push({ min: index + 1, max: index + 1 });
    });
    const isHigher = guess < target !== (at === lieAt);
    for (let number = 1; number <= 100; number++)
      lies[number - 1] += number === guess ? 2 : Number(guess < number !== isHigher);
    const answer = guess === target ? 'hit' : isHigher ? 'higher' : 'lower';
    return { guess, possible, answer, ...(at === lieAt && { flaw: 'lie', note }) };
  });
}

function progressOf(games, seed, start) {
  const random = seedrandom(seed);
  let value = start;
  return Array.from({ length: games }, () => (value = Math.min(100, Math.max(0, value + random() * 12 - 5.3))));
}

const middle = (min, max) => Math.floor((min + max) / 2);
const USUAL = { min: 1, max: 200 };
const HUGE = { min: -1e9, max: 1e9 };
const BAR_NAMES = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '11+'];
const RUSSIAN_LEGEND = { possible: 'возможные', best: 'лучшие ходы', cost: 'потеря' };

const review = {
  kind: 'search',
  accent: 'blue',
  title: 'Review',
  subtitle: 'Ada · 1–200',
  stats: stats(['Skill', '94'], ['Tries', '7'], ['Luck', '+0.31']),
  searches: [{ target: 66, rows: rowsOf(USUAL, 66, [100, 25, 62, 80, 70, 65, 66]) }],
  legend: { possible: 'possible', best: 'best guesses', cost: 'costly' },
};

const duelOf = (players, lie) => [
  { player: players[0], target: 37, rows: rowsWithLie(37, [50, 25, 12, 19, 23, 38, 31, 35, 37], 1, lie) },
  { player: players[1], target: 82, rows: rowsWithLie(82, [50, 75, 88, 81, 85, 87, 86, 83], 4, lie) },
];

const duel = {
  kind: 'search',
  accent: 'orange',
  title: 'Duel',
  subtitle: 'Ada wins · 1–100',
  stats: [],
  searches: duelOf(['Ada', 'Grace'], 'lie'),
  legend: { possible: 'possible', lie: 'lie' },
};

const daily = {
  kind: 'tiles',
  accent: 'cyan',
  title: 'Hunch daily',
  subtitle: 'Ada · 2026-12-30',
  stats: stats(['Tries', '9'], ['Streak', '12']),
  tiles: ['good', 'good', 'fair', 'good', 'poor', 'good', 'fair', 'good', 'hit'],
};

const podiumOf = (...places) => places.map(([rank, player, score]) => ({ rank, player, score }));

const podium = {
  kind: 'podium',
  accent: 'cyan',
  title: 'Daily recap',
  subtitle: '2026-12-30',
  stats: stats(['Players', '14'], ['Streak', '5']),
  places: podiumOf([1, 'Ada', '7 tries'], [2, 'Grace', '8 tries'], [3, 'Linus', '10 tries']),
};

const progress = (title, first, second) => ({
  title,
  lines: [
    { name: first, colour: 'blue', values: progressOf(60, 'skill', 55) },
    { name: second, colour: 'amber', values: progressOf(24, 'memory', 30) },
  ],
});

const profile = {
  kind: 'profile',
  accent: 'blurple',
  title: 'Ada',
  stats: stats(['Games', '128'], ['Skill', '91'], ['Streak', '12'], ['Duels', '7–3']),
  bars: { title: 'Tries per game', names: BAR_NAMES, counts: [0, 1, 0, 3, 6, 14, 27, 19, 8, 2, 4] },
  progress: progress('Progress, average of 5 games', 'Guess skill', 'Memory'),
};

export const FIGURES = {
  review,
  'review-ru': {
    ...review,
    title: 'Разбор',
    subtitle: 'Александра · 1–200',
    stats: stats(['Мастерство', '61'], ['Попытки', '11'], ['Удача', '−1,31']),
    searches: [{ target: 188, rows: rowsOf(USUAL, 188, [40, 100, 90, 150, 500, 175, 195, 180, 185, 190, 188]) }],
    legend: RUSSIAN_LEGEND,
  },
  'review-first-try': { ...review, searches: [{ target: 7, rows: rowsOf(USUAL, 7, [7]) }] },
  'review-liar': {
    ...review,
    subtitle: 'Ada · 1–100',
    searches: [{ ...duel.searches[0], player: undefined }],
    legend: { ...RUSSIAN_LEGEND, lie: 'ложный ответ' },
  },
  'review-billion': {
    ...review,
    subtitle: `${LONG_NAME} · −1,000,000,000–1,000,000,000`,
    searches: [
      {
        target: -123_456_789,
        rows: rowsOf(HUGE, -123_456_789, [9e15, -9e15, ...Array(14).fill(middle)]),
        more: 'and 17 more guesses',
      },
    ],
  },
  duel,
  'duel-ru': {
    ...duel,
    title: 'Дуэль',
    subtitle: 'Побеждает Александра · 1–100',
    searches: duelOf(['Александра Константиновна', '山田太郎'], 'ложь'),
    legend: { possible: 'возможные числа', lie: 'ложь' },
  },
  'duel-resigned': {
    ...duel,
    searches: [
      {
        player: LONG_NAME,
        target: 1e6,
        rows: [
          { guess: 500_000, possible: [{ min: 1, max: 1e6 }], answer: 'lower', flaw: 'lie', note: 'mensonge' },
          { guess: 1_000_001, possible: [{ min: 1, max: 499_999 }] },
        ],
      },
      { player: 'Z̴̢̛͓̈́a̷̧͎͒l̸̰̈́̕g̶̱̈́o̵̬͝ 🎉', target: 4, rows: [] },
    ],
  },
  daily,
  'daily-ru': {
    ...daily,
    title: 'Hunch: игра дня',
    subtitle: 'Александра · 30.12.2026',
    stats: stats(['Попытки', '7'], ['Серия', '3']),
    tiles: daily.tiles.slice(2),
  },
  'daily-eight': { ...daily, stats: stats(['Tries', '8'], ['Streak', '1']), tiles: daily.tiles.slice(1) },
  'daily-first-try': { ...daily, subtitle: 'محمد · 2026-12-30', tiles: ['hit'] },
  'daily-longest': { ...daily, tiles: [...Array(19).keys()].map((at) => daily.tiles[at % 8]).concat('gap', 'hit') },
  podium,
  'podium-ru-tie': {
    ...podium,
    title: 'Итоги ежедневной игры на сервере',
    stats: stats(['Игроки', '14'], ['Серия сервера', '5']),
    places: podiumOf([1, 'Александра Константиновна', '7 попыток'], [1, '🎉🎉', '7 попыток'], [3, '𝓐𝓭𝓪', '21 попытка']),
  },
  'podium-two': { ...podium, places: podium.places.slice(0, 2) },
  'podium-alone': { ...podium, stats: [], places: podiumOf([1, LONG_NAME, '7 tries']) },
  profile,
  'profile-ru': {
    ...profile,
    title: 'Александра Константиновна Ёлкина',
    subtitle: 'Статистика',
    stats: stats(['Игры', '12 345'], ['Мастерство', '91,5'], ['Лучшая серия', '365'], ['Дуэли', '170–133']),
    bars: { ...profile.bars, title: 'Попыток за игру' },
    progress: progress('Прогресс: среднее за последние 5 игр', 'Угадайка: мастерство', 'Память: % верных'),
  },
  'profile-one-game': {
    ...profile,
    bars: undefined,
    progress: { title: 'Progress', lines: [{ name: 'Memory', colour: 'amber', values: [100] }] },
  },
  'profile-bars': { ...profile, progress: undefined },
  'profile-no-charts': { ...profile, title: LONG_NAME, bars: undefined, progress: undefined },
};
