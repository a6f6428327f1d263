import { expect } from 'vitest';
import { whyNoGame } from '../../../src/games/game.ts';
import { advance, begin } from '../../../src/games/play.ts';
import { cardText as onConsole } from '../../../src/cli/terminal/screen.ts';
import { textOf } from '../../../src/view/localize.ts';

/** A question as its answer box has it. */
export const modalOf = ({ label, detail, ...rest }, language = 'en') => ({
  ...rest,
  label: textOf(label, language),
  detail: detail && textOf(detail, language),
});

/** What a player is told whose options make no game. */
export const whyRefused = (game, options) => textOf(whyNoGame(game.options.safeParse(options).error));

export const PLAYERS = ['100000000000000001', '100000000000000002', '100000000000000003'];

/** One game with a clock of its own, played without Discord or a database. Each action returns what was said. */
export function startMatch(game, { seed = undefined, language = 'en', ...options } = {}) {
  const cardText = (card) => onConsole(card, language);
  const entries = new Map();
  let moves = 0;
  const started = begin(game, game.options.parse({ challenger: PLAYERS[0], ...options }), seed, 0, language);

  const match = {
    now: 0,
    step: started.step,
    position: started.position,
    results: [],
    opening: started.step.cards.map(cardText).join('\n'),
    state: () => match.position.state,
    isOver: () => 'over' in match.step,

    send(input) {
      const advanced = advance(game, match.position, input, match.now);
      if ('rejected' in advanced) return advanced.rejected === null ? '' : cardText({ lines: [advanced.rejected] });
      Object.assign(match, advanced);
      match.results.push(...(advanced.step.results ?? []));
      if (advanced.step.entry) entries.set(input.player, advanced.step.entry);
      return advanced.step.cards.map(cardText).join('\n');
    },

    say(text, { player = 'ada', ...rest } = {}) {
      const entrant = { pseudonym: player, entry: entries.get(player) };
      return match.send({
        kind: 'move',
        player,
        text: String(text),
        via: 'chat',
        sentAt: match.now,
        id: String(++moves),
        entrant,
        ...rest,
      });
    },

    /** Lets the deadline pass. */
    wait() {
      match.now = Math.max(match.now, match.step.wakeAt);
      return match.send({ kind: 'wake' });
    },

    /** Lets the numbers be hidden, and returns the question. */
    hide() {
      const { ms = 0, then } = match.step.cards.at(-1).delivery.flash;
      match.now += ms;
      match.send({ kind: 'shown', at: match.now });
      return cardText(then);
    },
  };
  return match;
}

/** Lines with `>` are typed, and `(hide)` and `(wait)` let time pass. The others must be said, in that order. */
export function expectTranscript(game, options, transcript) {
  const match = startMatch(game, options);
  let unread = match.opening;
  for (const line of transcript.trim().split(/\s*\n\s*/)) {
    if (line.startsWith('> ')) unread = match.say(line.slice(2));
    else if (line === '(hide)') unread = match.hide();
    else if (line === '(wait)') unread = match.wait();
    else {
      expect(unread).toContain(line);
      unread = unread.slice(unread.indexOf(line) + line.length);
    }
  }
  return match;
}

export const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
