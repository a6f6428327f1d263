// Starts a playground with an empty database, and opens its page in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { findChromium } from './chromium.ts';

const HUNCH = fileURLToPath(new URL('../../bin/hunch.js', import.meta.url));

/** The window is high enough for the tallest card, and narrow enough that three cards fit side by side in the README. */
const VIEWPORT = { width: 780, height: 1400 };

async function addressIn(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /The playground is at (\S+)/.exec(line)?.[1];
    if (address !== undefined) return address;
  }
  throw new Error('The playground stopped before it printed its address.');
}

async function withPage(address: string, use: (page: Page) => Promise<void>): Promise<void> {
  const executablePath = findChromium();
  if (executablePath === undefined) throw new Error('There is no Chromium on PATH or at CHROMIUM_PATH.');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-lcd-text'] });
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-US', timezoneId: 'America/New_York' });
    await page.goto(address);
    // The page suggests games once the bot has registered its commands.
    await page.getByRole('button', { name: '/mindreader' }).waitFor();
    await use(page);
  } finally {
    await browser.close();
  }
}

/** Calls `use` with the playground's page. Afterwards it stops the browser and the bot, and deletes the database. */
export async function withPlayground(use: (page: Page) => Promise<void>): Promise<void> {
  // The playground keeps its database in the folder that it is started in.
  const folder = await mkdtemp(join(tmpdir(), 'hunch-screenshots-'));
  const hunch = spawn(process.execPath, [HUNCH, 'playground'], {
    cwd: folder,
    env: { ...process.env, PLAYGROUND_PORT: '0', LOG_LEVEL: 'error' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(hunch, 'exit');
  try {
    const address = await addressIn(hunch.stdout);
    hunch.stdout.pipe(process.stdout);
    await withPage(address, use);
  } finally {
    hunch.kill();
    await exited;
    await rm(folder, { recursive: true });
  }
}
