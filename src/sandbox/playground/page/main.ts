import type { Action, Update, View } from '../protocol.ts';
import { createComposer } from './composer.ts';
import { byId, redraw } from './dom.ts';
import type { Directory } from './inline-markdown.ts';
import { drawMessages } from './messages.ts';
import { openModal } from './modal.ts';
import { drawSidebar, titleOf, type Look } from './sidebar.ts';
import { NO_OFFER, offerFor } from './suggestions.ts';
import { refreshTimestamps } from './timestamps.ts';
import { drawWelcome } from './welcome.ts';

const RECONNECT_MS = 1000;

let view: View | undefined;
let socket = connect();
const composer = createComposer((line) => (view ? offerFor(line, view) : NO_OFFER), sendLine);

function act(action: Action): void {
  const unsentLine = action.kind === 'send' ? action.line : undefined;
  const isConnected = socket.readyState === WebSocket.OPEN;
  composer.showProblem(isConnected ? '' : 'The playground is not running.', isConnected ? undefined : unsentLine);
  if (isConnected) socket.send(JSON.stringify(action));
}

function sendLine(line: string): void {
  act({ kind: 'send', line });
  byId('scroller').scrollTop = 0;
}

/** Each tab keeps its own player and channel, also over a reload. */
const look: Look = (change) => {
  for (const [key, id] of Object.entries(change)) sessionStorage.setItem(key, id);
  const saved = (key: keyof typeof change): string => sessionStorage.getItem(key) ?? '';
  act({ kind: 'look', playerId: saved('playerId'), channelId: saved('channelId') });
  byId('scroller').scrollTop = 0;
};

function setText(id: string, text: string): void {
  redraw(byId(id), text, () => [text]);
}

function draw(next: View): void {
  view = next;
  const directory: Directory = {
    nameOf: (id) => [...next.mentions, ...next.channels].find((named) => named.id === id)?.name,
    openChannel: (channelId) => look({ channelId }),
  };
  const title = titleOf(next.channel);
  setText('title', title);
  setText('status', next.botIsOnline ? 'The bot is online' : 'Waiting for the bot…');
  byId('status').classList.toggle('online', next.botIsOnline);
  drawSidebar(next, look);
  drawWelcome(next, sendLine);
  drawMessages(next.messages, directory, act);
  composer.setPlaceholder(`Message ${title} as ${directory.nameOf(next.playerId) ?? ''}`);
  composer.refresh();
}

function receive(update: Update): void {
  if (update.kind === 'view') draw(update.view);
  else if (update.kind === 'modal') openModal(update.modal, (texts) => act({ kind: 'submit', texts }));
  else composer.showProblem(update.text, update.line);
}

function connect(): WebSocket {
  const connection = new WebSocket(`ws://${location.host}`);
  connection.addEventListener('open', () => look({}));
  connection.addEventListener('message', ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as Update));
  connection.addEventListener('close', () => {
    setText('status', 'The playground has stopped. Reconnecting…');
    byId('status').classList.remove('online');
    setTimeout(() => (socket = connect()), RECONNECT_MS);
  });
  return connection;
}

setInterval(refreshTimestamps, 1000);
