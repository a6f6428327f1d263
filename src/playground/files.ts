// What the playground serves over HTTP: its page, and the files that the bot attached.
import { readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import { isForeign } from '../sandbox/loopback.ts';
import { isImage } from './component-views.ts';
import { channelsOf } from './places.ts';
import type { Stage } from './stage.ts';

const SAFETY_HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

interface File {
  type: string;
  body: Buffer | string;
}

const require = createRequire(import.meta.url);

/** The page comes from the build, which bundles its script for the browser. */
const pagePath = (name: string): string => require.resolve(`#dist/page/${name}`);

const fontPath = (name: string): string => require.resolve(`@fontsource/inter/${name}`);

/** Inter's own style sheet for a weight, and its file for each script. A browser fetches only those that it needs. */
async function loadFont(weight: number): Promise<[string, File][]> {
  const sheet = await readFile(fontPath(`${weight}.css`), 'utf8');
  const scripts = (sheet.match(/files\/[\w-]+\.woff2/g) ?? []).map(async (name): Promise<[string, File]> => [
    `/inter/${name}`,
    { type: 'font/woff2', body: await readFile(fontPath(name)) },
  ]);
  return [[`/inter/${weight}.css`, { type: 'text/css', body: sheet }], ...(await Promise.all(scripts))];
}

export async function loadPage(): Promise<Map<string, File>> {
  return new Map<string, File>([
    ['/', { type: 'text/html; charset=utf-8', body: await readFile(pagePath('index.html')) }],
    ['/layout.css', { type: 'text/css', body: await readFile(pagePath('layout.css')) }],
    ['/forms.css', { type: 'text/css', body: await readFile(pagePath('forms.css')) }],
    ['/messages.css', { type: 'text/css', body: await readFile(pagePath('messages.css')) }],
    ['/components.css', { type: 'text/css', body: await readFile(pagePath('components.css')) }],
    ['/icon.svg', { type: 'image/svg+xml', body: await readFile(pagePath('icon.svg')) }],
    ['/emoji.svg', { type: 'image/svg+xml', body: await readFile(pagePath('emoji.svg')) }],
    ...(await loadFont(400)),
    ...(await loadFont(500)),
    ...(await loadFont(700)),
    ['/main.js', { type: 'text/javascript; charset=utf-8', body: await readFile(pagePath('main.js')) }],
  ]);
}

function findAttachment(stage: Stage, path: string): File | undefined {
  const [, messageId, attachmentId] = /^\/attachments\/(\d+)\/(\d+)$/.exec(path) ?? [];
  const channels = new Set(stage.players.flatMap((player) => channelsOf(stage, player)));
  const attachment = [...channels]
    .flatMap((channel) => stage.sandbox.history(channel))
    .find(({ id, deletedAt }) => id === messageId && deletedAt === undefined)
    ?.attachments.find(({ id }) => id === attachmentId);
  if (!attachment) return undefined;
  return {
    type: isImage(attachment.name) ? attachment.contentType : 'application/octet-stream',
    body: attachment.bytes,
  };
}

export function serveFiles(stage: Stage, page: Map<string, File>): RequestListener {
  return (request, response) => {
    const send = (status: number, { type, body }: File): void => {
      response.writeHead(status, { ...SAFETY_HEADERS, 'Content-Type': type }).end(body);
    };
    if (isForeign(request)) {
      send(403, { type: 'text/plain', body: 'The playground answers only its own page, on this computer.' });
      return;
    }
    const [path = ''] = (request.url ?? '').split('?');
    const file = page.get(path) ?? findAttachment(stage, path);
    send(file ? 200 : 404, file ?? { type: 'text/plain', body: 'Not found.' });
  };
}
