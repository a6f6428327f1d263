import type { ChannelView, View } from '../protocol.ts';
import { avatar, button, byId, decoration, element, redraw } from './dom.ts';
import { newMessages } from './scrolling.ts';

export type Look = (change: { playerId?: string; channelId?: string }) => void;

const SIGNS = { text: '#', thread: '└', dm: '@', groupDm: '👥' };
const SPOKEN_KINDS = { text: '', thread: ' (thread)', dm: ' (direct messages)', groupDm: ' (group DM)' };

export const titleOf = ({ kind, name }: ChannelView): string => `${kind === 'dm' ? '@' : '#'}${name}`;

function drawChannel(
  { id, name, kind, unread }: View['channels'][number],
  isCurrent: boolean,
  look: Look,
): HTMLElement {
  const attributes = {
    class: kind,
    'data-key': id,
    'aria-label': name + SPOKEN_KINDS[kind] + (unread > 0 ? `, ${newMessages(unread)}` : ''),
    'aria-current': isCurrent && 'page',
  };
  const badge = unread > 0 ? [decoration('unread', String(unread))] : [];
  return button(attributes, () => look({ channelId: id }), decoration('sign', SIGNS[kind]), name, ...badge);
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
  // Without the counts, so that a screen reader speaks once for a channel and not for each message.
  const withNews = channels.filter(({ unread }) => unread > 0).map(titleOf);
  redraw(byId('elsewhere'), withNews, () => [withNews.length > 0 && `New messages in ${withNews.join(', ')}`]);
  redraw(byId('players'), [players, playerId], () =>
    players.map((player) => drawPlayer(player, player.id === playerId, look)),
  );
}
