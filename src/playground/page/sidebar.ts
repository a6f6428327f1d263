// The list of channels and the switch between players.
import type { ChannelView, View } from '../protocol.ts';
import { avatar, button, byId, decoration, element, redraw } from './dom.ts';
import { closeMenu } from './menu.ts';
import { newMessages } from './scrolling.ts';

export type SwitchView = (change: { playerId?: string; channelId?: string }) => void;

const KINDS = {
  text: { sign: '#', prefix: '#', spoken: '', tag: '' },
  thread: { sign: '└', prefix: '#', spoken: ' (thread)', tag: '' },
  dm: { sign: '@', prefix: '@', spoken: ' (direct messages)', tag: '' },
  groupDm: { sign: '@', prefix: '', spoken: ' (group DM)', tag: 'group DM' },
  otherServer: { sign: '#', prefix: '#', spoken: ' (other server)', tag: 'other server' },
};

export const titleOf = ({ kind, name }: ChannelView): string => KINDS[kind].prefix + name;

function drawChannel(
  { id, name, kind, unread }: View['channels'][number],
  isCurrent: boolean,
  switchView: SwitchView,
): HTMLElement {
  const { sign, spoken, tag } = KINDS[kind];
  const attributes = {
    class: kind,
    'data-key': id,
    'aria-label': name + spoken + (unread > 0 ? `, ${newMessages(unread)}` : ''),
    'aria-current': isCurrent && 'page',
  };
  const tags = tag === '' ? [] : [element('small', {}, tag)];
  const badge = unread > 0 ? [decoration('unread', String(unread))] : [];
  const open = (): void => {
    closeMenu();
    switchView({ channelId: id });
  };
  return button(attributes, open, decoration('sign', sign), name, ...tags, ...badge);
}

function drawPlayer(player: View['players'][number], checked: boolean, switchView: SwitchView): HTMLElement {
  const radio = element('input', { type: 'radio', name: 'player', 'data-key': player.id, checked });
  radio.addEventListener('change', () => switchView({ playerId: player.id }));
  const roles = player.roles.map((role) => element('small', {}, role));
  return element('label', {}, radio, avatar(player), player.name, ' ', ...roles);
}

export function drawSidebar({ channels, channel, players, playerId }: View, switchView: SwitchView): void {
  redraw(byId('channels'), [channels, channel], () =>
    channels.flatMap((each, index) => {
      const { category } = each;
      const opensCategory = category !== undefined && category.id !== channels[index - 1]?.category?.id;
      const heading = opensCategory && element('p', { class: 'category' }, category.name);
      return [heading, drawChannel(each, each.id === channel.id, switchView)];
    }),
  );
  // This notice has no counts, so that a screen reader speaks once for a channel and not for each message.
  const withUnread = channels.filter(({ unread }) => unread > 0).map(titleOf);
  redraw(byId('elsewhere'), withUnread, () => [withUnread.length > 0 && `New messages in ${withUnread.join(', ')}`]);
  redraw(byId('players'), [players, playerId], () =>
    players.map((player) => drawPlayer(player, player.id === playerId, switchView)),
  );
}
