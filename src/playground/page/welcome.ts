// What an empty channel shows: a greeting, and buttons for the first few commands.
import type { CommandView, View } from '../protocol.ts';
import { button, byId, element, redraw } from './dom.ts';
import { titleOf } from './sidebar.ts';

function drawStarter({ name, description }: CommandView, send: (line: string) => void): HTMLElement {
  const line = `/${name}`;
  const start = (): void => {
    send(line);
    byId('line').focus();
  };
  return button({ 'data-key': name }, start, element('strong', {}, line), ' ', element('span', {}, description));
}

export function drawWelcome({ channel, starters, whyNoCommands, messages }: View, send: (line: string) => void): void {
  const welcome = byId('welcome');
  welcome.hidden = messages.length > 0;
  redraw(welcome, [channel, starters, whyNoCommands], () => [
    element('h3', {}, `Welcome to ${titleOf(channel)}`),
    element('p', {}, whyNoCommands ?? 'Pick a game, or type / to see every command.'),
    element('div', { class: 'starters' }, ...starters.map((command) => drawStarter(command, send))),
  ]);
}
