import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, type Canvas } from '@napi-rs/canvas';
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, LineController } from 'chart.js';
import { LineElement, PointElement, Title, type ChartConfiguration } from 'chart.js';
import { counted } from '../card.ts';
import type { Attachment } from '../sessions/ports.ts';

/** Each list is oldest first, and at least one is not empty. */
export interface ChartData {
  tries: number[];
  skill: number[];
  memory: number[];
}

// A phone shows the picture at about half this size, and its own background makes it read the same in any theme.
const PANEL = { width: 720, height: 380, margin: 18 };
const COLOURS = { background: '#23252b', text: '#f2f3f5', grid: '#41444d', guess: '#7aa2ff', memory: '#ffb454' };
const LAST_BAR = 11;
const TREND_OVER = 5;

const fontFile = createRequire(import.meta.url).resolve('@fontsource/inter/files/inter-latin-500-normal.woff2');
GlobalFonts.registerFromPath(fontFile, 'Inter');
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
Chart.defaults.set('font', { family: 'Inter', size: 23 });

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const trend = (values: number[]): number[] =>
  values.map((_, game) => mean(values.slice(Math.max(0, game + 1 - TREND_OVER), game + 1)));
const titled = (text: string): object => ({ display: true, text, font: { size: 29, weight: 'normal' } });
const axis = (text: string): object => ({ title: { display: true, text } });

function triesPanel(tries: number[]): ChartConfiguration {
  const bars = Array.from({ length: LAST_BAR }, (_, place) => place + 1);
  const data = bars.map((bar) => tries.filter((count) => Math.min(count, LAST_BAR) === bar).length);
  return {
    type: 'bar',
    data: {
      labels: bars.map((bar) => (bar === LAST_BAR ? `${bar}+` : `${bar}`)),
      datasets: [{ data, backgroundColor: COLOURS.guess, borderRadius: 5 }],
    },
    options: {
      plugins: { title: titled('Tries per game, 1 to 200'), legend: { display: false } },
      scales: {
        x: { ...axis('tries'), grid: { display: false } },
        y: { ...axis('games'), ticks: { precision: 0, maxTicksLimit: 5 } },
      },
    },
  };
}

function progressPanel({ skill, memory }: ChartData): ChartConfiguration {
  // The dash and the shape of the points tell the lines apart without their colours.
  const lines = [
    { label: 'Guess skill', values: skill, colour: COLOURS.guess, borderDash: [], pointStyle: 'circle' },
    { label: 'Memory % right', values: memory, colour: COLOURS.memory, borderDash: [12, 7], pointStyle: 'rect' },
  ].filter(({ values }) => values.length > 0);
  const games = Math.max(skill.length, memory.length);
  return {
    type: 'line',
    data: {
      labels: Array.from({ length: games }, (_, game) => game + 1),
      datasets: lines.map(({ values, colour, ...style }) => ({
        ...style,
        data: trend(values),
        borderColor: colour,
        backgroundColor: colour,
        borderWidth: 4,
        pointRadius: values.length > 25 ? 0 : 7,
        clip: false as const,
      })),
    },
    options: {
      plugins: {
        title: titled(`Progress, average of the last ${TREND_OVER}`),
        legend: { position: 'bottom', labels: { usePointStyle: true } },
      },
      scales: {
        x: { ...axis('game'), offset: true, grid: { display: false }, ticks: { maxTicksLimit: 8, maxRotation: 0 } },
        y: { min: 0, max: 100, ticks: { stepSize: 25 } },
      },
    },
  };
}

function drawPanel(config: ChartConfiguration, onto: Canvas, place: number): void {
  const panel = createCanvas(PANEL.width - 2 * PANEL.margin, PANEL.height - PANEL.margin);
  const chart = new Chart(panel, config);
  onto.getContext('2d').drawImage(panel, PANEL.margin, place * PANEL.height + PANEL.margin / 2);
  chart.destroy();
}

function altText({ tries, skill, memory }: ChartData): string {
  const course = (name: string, values: number[]): string[] =>
    values.length === 0
      ? []
      : [
          `${name} over ${counted(values.length, 'game')}: from ${values[0] ?? 0} to a recent average of ${Math.round(mean(values.slice(-TREND_OVER)))}.`,
        ];
  const spread = `fewest ${Math.min(...tries)}, most ${Math.max(...tries)}, average ${mean(tries).toFixed(1)}`;
  const bars = tries.length === 0 ? [] : [`Tries per game over ${counted(tries.length, 'game')}: ${spread}.`];
  return ['Chart.', ...bars, ...course('Guess skill', skill), ...course('Memory percent right', memory)].join(' ');
}

export function drawChart(data: ChartData): Attachment {
  const panels = [
    ...(data.tries.length > 0 ? [triesPanel(data.tries)] : []),
    ...(data.skill.length + data.memory.length > 0 ? [progressPanel(data)] : []),
  ];
  const canvas = createCanvas(PANEL.width, PANEL.height * panels.length);
  const context = canvas.getContext('2d');
  context.fillStyle = COLOURS.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  panels.forEach((panel, place) => drawPanel(panel, canvas, place));
  return { name: 'stats.png', description: altText(data), data: canvas.toBuffer('image/png') };
}
