// Draws the /stats chart with Chart.js. Only the chart thread loads this file.
import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, type Canvas } from '@napi-rs/canvas';
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, LineController } from 'chart.js';
import { LineElement, PointElement, Title, type ChartConfiguration } from 'chart.js';
import type { Drawing } from './chart-data.ts';

// A phone shows the picture at about half this size. The picture has its own background, so it suits any Discord theme.
const PANEL = { width: 720, height: 380, margin: 18 };
const COLOURS = { background: '#23252b', text: '#f2f3f5', grid: '#41444d', guess: '#7aa2ff', memory: '#ffb454' };
/** The last bar counts the games with this many tries or more. */
const LAST_BAR = 11;

// The font comes as one file for each script.
const SCRIPTS = ['latin', 'latin-ext', 'cyrillic', 'greek', 'vietnamese'];
const { resolve } = createRequire(import.meta.url);
for (const script of SCRIPTS)
  GlobalFonts.registerFromPath(resolve(`@fontsource/inter/files/inter-${script}-500-normal.woff2`), `inter-${script}`);
Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Title,
);
Chart.defaults.set({ color: COLOURS.text, borderColor: COLOURS.grid, animation: false, responsive: false });
Chart.defaults.set('font', { family: SCRIPTS.map((script) => `inter-${script}`).join(', '), size: 23 });

const titled = (text: string): object => ({ display: true, text, font: { size: 29, weight: 'normal' } });
const axis = (text: string): object => ({ title: { display: true, text } });

function triesPanel({ tries, words }: Drawing): ChartConfiguration {
  const bars = Array.from({ length: LAST_BAR }, (_, index) => index + 1);
  const data = bars.map((bar) => tries.filter((count) => Math.min(count, LAST_BAR) === bar).length);
  return {
    type: 'bar',
    data: {
      labels: bars.map((bar) => (bar === LAST_BAR ? `${bar}+` : `${bar}`)),
      datasets: [{ data, backgroundColor: COLOURS.guess, borderRadius: 5 }],
    },
    options: {
      plugins: { title: titled(words.triesTitle), legend: { display: false } },
      scales: {
        x: { ...axis(words.tries), grid: { display: false } },
        y: { ...axis(words.games), ticks: { precision: 0, maxTicksLimit: 5 } },
      },
    },
  };
}

function progressPanel({ skill, memory, words }: Drawing): ChartConfiguration {
  // The dash and the shape of the points tell the lines apart without their colours.
  const lines = [
    { label: words.skill, values: skill, colour: COLOURS.guess, borderDash: [], pointStyle: 'circle' },
    { label: words.memory, values: memory, colour: COLOURS.memory, borderDash: [12, 7], pointStyle: 'rect' },
  ].filter(({ values }) => values.length > 0);
  const games = Math.max(skill.length, memory.length);
  return {
    type: 'line',
    data: {
      labels: Array.from({ length: games }, (_, game) => game + 1),
      datasets: lines.map(({ values, colour, ...style }) => ({
        ...style,
        data: values,
        borderColor: colour,
        backgroundColor: colour,
        borderWidth: 4,
        pointRadius: values.length > 25 ? 0 : 7,
        clip: false as const,
      })),
    },
    options: {
      plugins: {
        title: titled(words.progressTitle),
        legend: { position: 'bottom', labels: { usePointStyle: true } },
      },
      scales: {
        x: { ...axis(words.game), offset: true, grid: { display: false }, ticks: { maxTicksLimit: 8, maxRotation: 0 } },
        y: { min: 0, max: 100, ticks: { stepSize: 25 } },
      },
    },
  };
}

// A canvas's pixels are freed only when the garbage collector happens to run, so every chart reuses these canvases.
const panel = createCanvas(PANEL.width - 2 * PANEL.margin, PANEL.height - PANEL.margin);
const pictures = { one: createCanvas(PANEL.width, PANEL.height), two: createCanvas(PANEL.width, 2 * PANEL.height) };

function drawPanel(config: ChartConfiguration, picture: Canvas, row: number): void {
  const chart = new Chart(panel, config);
  picture.getContext('2d').drawImage(panel, PANEL.margin, row * PANEL.height + PANEL.margin / 2);
  chart.destroy();
}

/** Returns a PNG with one panel for the tries and one for the progress, leaving out a panel that has no data. */
export function drawChart(data: Drawing): Buffer {
  const panels = [
    ...(data.tries.length > 0 ? [triesPanel(data)] : []),
    ...(data.skill.length + data.memory.length > 0 ? [progressPanel(data)] : []),
  ];
  const canvas = panels.length === 1 ? pictures.one : pictures.two;
  const context = canvas.getContext('2d');
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = COLOURS.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  panels.forEach((config, row) => drawPanel(config, canvas, row));
  return canvas.toBuffer('image/png');
}
