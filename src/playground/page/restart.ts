// Says what a restart of the playground has lost, until that is acknowledged.
import { button, byId, element, redraw } from './dom.ts';

// The key of the last acknowledged run. It is in localStorage, so that a tab opened after the restart is told too.
const KNOWN_RUN = 'runId';
const LOST =
  'The chat, private cards and the threads that the bot made are gone. Saved games and stats go on, ' +
  'and a private game comes back when you start it again.';

export function drawRestartNotice(runId: string): void {
  const knownRun = localStorage.getItem(KNOWN_RUN);
  if (knownRun === null) localStorage.setItem(KNOWN_RUN, runId);

  const acknowledge = (): void => {
    localStorage.setItem(KNOWN_RUN, runId);
    drawRestartNotice(runId);
  };
  redraw(byId('restart'), [knownRun, runId], () => {
    if (knownRun === null || knownRun === runId) return [];
    const text = element('p', {}, element('strong', {}, 'The playground was restarted. '), LOST);
    return [text, button({ class: 'button secondary' }, acknowledge, 'Got it')];
  });
}
