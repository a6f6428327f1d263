import type { ChannelView, View } from '../protocol.ts';
import { avatar, button, byId, decoration, element, redraw } from './dom.ts';

export type Look = (change: { playerId?: string; channelId?: string }) => void;

const SIGNS = { text: '#', thread: '└', dm: '@' };
const SPOKEN_KINDS = { text: '', thread: ' (thread)', dm: ' (direct messages)' };

export const titleOf = ({ kind, name }: ChannelView): string => `${kind === 'dm' ? '@' : '#'}${name}`;

function drawChannel({ id, name, kind }: ChannelView, isCurrent: boolean, look: Look): HTMLElement {
  const attributes = {
    class: kind,
    'data-key': id,
    'aria-label': name + SPOKEN_KINDS[kind],
    'aria-current': isCurrent && 'page',
  };
  return button(attributes, () => look({ channelId: id }), decoration('sign', SIGNS[kind]), name);
}

function drawPlayer(player: View['players'][number], checked: boolean, look: Look): HTMLElement {
  const radio = element('input', { type: 'radio', name: 'player', 'data-key': player.id, checked });
  radio.addEventListener('change', () => look({ playerId: player.id }));
  const roles = player.roles.map((role) => element('small', {}, role));
  return element('label', {}, radio, avatar(player), player.name, ' ', ...roles);
}

export function drawSidebar({ channels, channel, players, playerId }: View, look: Look): void {
  redraw(byId('channels'), [channels, channel], () =>
    channels.map((each) => drawChannel(each, each.id === channel.id, look)),
  );
  redraw(byId('players'), [players, playerId], () =>
    players.map((player) => drawPlayer(player, player.id === playerId, look)),
  );
}
