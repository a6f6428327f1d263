// The page's entry point: connects to the server, and draws each view that it sends.
import type { Action, Answer, View } from '../protocol.ts';
import { addSkipButtons, drawClock, showTime } from './clock.ts';
import { createComposer } from './composer.ts';
import { connect } from './connection.ts';
import { byId, redraw } from './dom.ts';
import { redirectTypingToMessageBox } from './focus.ts';
import type { ChannelContext } from './inline-markdown.ts';
import { drawLanguages, restoreLanguages } from './language.ts';
import { closeMenuWhenWide } from './menu.ts';
import { drawMessages } from './messages.ts';
import { createModals } from './modal.ts';
import { keepReplyWithin, replyTarget, setReplyTarget } from './reply.ts';
import { drawRestartNotice } from './restart.ts';
import { countUnseen, scrollToNewest } from './scrolling.ts';
import { drawSidebar, titleOf, type SwitchView } from './sidebar.ts';
import { NO_OFFER, offerFor } from './suggestions.ts';
import { refreshTimestamps, setNow, setTimestampLocale } from './timestamps.ts';
import { drawWelcome } from './welcome.ts';

let view: View | undefined;
const ask = connect({
  connected,
  changed: draw,
  disconnected: () => setStatus('The playground has stopped. Reconnecting…', false),
});
const composer = createComposer((line) => (view ? offerFor(line, view) : NO_OFFER), sendLine);
const modals = createModals(ask, (problem, text) => composer.showProblem(problem, text));

async function act(action: Action): Promise<Answer> {
  composer.showProblem('');
  const answer = await ask(action);
  if (answer.problem !== undefined) composer.showProblem(answer.problem, action.kind === 'send' ? action.line : '');
  if (answer.modal) modals.open(answer.modal);
  return answer;
}

function sendLine(line: string): void {
  const repliedTo = replyTarget();
  setReplyTarget(undefined);
  scrollToNewest();
  void act({ kind: 'send', line, replyToId: repliedTo?.id }).then(({ problem }) => {
    if (problem !== undefined) setReplyTarget(replyTarget() ?? repliedTo);
  });
}

/** Switches to another player or channel. Each tab keeps its own, also over a reload. */
const switchView: SwitchView = (change) => {
  for (const [key, id] of Object.entries(change)) sessionStorage.setItem(key, id);
  const saved = (key: keyof typeof change): string => sessionStorage.getItem(key) ?? '';
  void act({ kind: 'look', playerId: saved('playerId'), channelId: saved('channelId') });
  scrollToNewest();
};

function setText(id: string, text: string): void {
  redraw(byId(id), text, () => [text]);
}

function setStatus(text: string, isOnline: boolean): void {
  setText('status', text);
  byId('status').classList.toggle('online', isOnline);
}

function draw(next: View): void {
  view = next;
  setNow(next.now);
  refreshTimestamps();
  const channelContext: ChannelContext = {
    roleName: (id) => next.mentions.find((named) => named.id === id && named.isRole && named.isHere)?.name,
    channelName: (id) => next.channels.find((channel) => channel.id === id)?.name,
    categoryName: (id) => next.channels.find(({ category }) => category?.id === id)?.category?.name,
    openChannel: (channelId) => switchView({ channelId }),
  };
  const title = titleOf(next.channel);
  setText('title', title);
  setText('note', next.note ?? '');
  if (next.isSkipping) setStatus('Moving the clock on…', false);
  else setStatus(next.botIsOnline ? 'The bot is online' : 'Waiting for the bot…', next.botIsOnline);
  drawSidebar(next, switchView);
  drawLanguages(next, act);
  drawClock(next);
  setTimestampLocale(next.locale);
  drawWelcome(next, sendLine);
  countUnseen(drawMessages(next.messages, channelContext, act));
  keepReplyWithin(next.messages);
  const player = next.players.find(({ id }) => id === next.playerId);
  composer.setPlaceholder(`Message ${title} as ${player?.name ?? ''}`);
  composer.refresh();
}

function connected(runId: string): void {
  switchView({});
  restoreLanguages(ask);
  drawRestartNotice(runId);
  modals.resume(runId);
}

redirectTypingToMessageBox();
closeMenuWhenWide();
addSkipButtons(act);
byId('scroller').addEventListener('scroll', () => countUnseen());
setInterval(refreshTimestamps, 1000);
setInterval(showTime, 1000);
