// The playground: a chat page in the browser, on top of the sandbox that stands in for Discord. Any bot that connects
// to `apiUrl` with `token` can be played in it.
import { createServer, type Server } from 'node:http';
import { acceptSockets, listen, shutDown } from '../sandbox/loopback.ts';
import { loadPage, serveFiles } from './files.ts';
import { setStage } from './stage.ts';
import { serveTab } from './tab.ts';
import { openTime, type Time } from './time.ts';

const DEFAULT_PORT = 4630;
const MAX_ACTION_BYTES = 64 * 1024;

export interface Playground {
  url: string;
  apiUrl: string;
  token: string;
  /** A bot follows the playground's skips if it goes by this clock. */
  time: Pick<Time, 'clock' | 'waitWhile'>;
  close(): Promise<void>;
}

interface Options {
  port?: number;
  /** The path of the bot's database, beside which the playground's time is saved. */
  database?: string;
}

const listenOn = (server: Server, port: number | undefined): Promise<string> =>
  port === undefined ? listen(server, DEFAULT_PORT).catch(() => listen(server, 0)) : listen(server, port);

/** Without a `port`, this listens on the default port, or else on any free one. Rejects if a given `port` is taken. */
export async function startPlayground({ port, database }: Options = {}): Promise<Playground> {
  const page = await loadPage();
  const time = await openTime(database);
  const stage = await setStage(time);
  const { sandbox } = stage;
  const server = createServer(serveFiles(stage, page));
  const closeSockets = acceptSockets(server, MAX_ACTION_BYTES, (socket) => serveTab(stage, socket));

  async function close(): Promise<void> {
    closeSockets();
    await Promise.all([shutDown(server), sandbox.close()]);
  }

  try {
    return { url: `http://${await listenOn(server, port)}`, apiUrl: sandbox.apiUrl, token: sandbox.token, time, close };
  } catch (error) {
    await close();
    throw error;
  }
}
