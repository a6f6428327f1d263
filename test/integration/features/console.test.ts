import { Readable } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { readArguments } from '../../../src/cli/arguments.ts';
import { playOnConsole } from '../../../src/cli/terminal/play.ts';
import { sentence } from '../../harness/sentence.ts';

/** Plays with `input` piped in, and returns what was printed. */
async function play(args, input = '') {
  const { game, seed, language } = readArguments(['play', ...args]);
  let output = '';
  const stdin = vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([input]));
  const write = vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((output += text)));
  try {
    await playOnConsole(game, { seed, language });
  } finally {
    stdin.mockRestore();
    write.mockRestore();
  }
  return output;
}

describe('hunch play', () => {
  test('guess first asks for a seed', async () => {
    expect(await play(['guess'], '99\r\n259\r\nwhat\r\n188\r\n')).toMatch(
      /^Enter a random seed:\n[^]*out of range[^]*one whole number[^]*I had chosen 188 as the target number.\nYou guessed it in 2 tries./,
    );
  });

  test('an empty seed is none, and the end of the input shows the number', async () => {
    const output = await play(['guess'], '\n0');
    expect(output).toMatch(/too low[^]*I had chosen \d+/);
    expect(output).not.toContain('seeded');
  });

  test('--seed, even a negative one, replaces the question', async () => {
    expect(await play(['guess', '--seed', '-5'], '12\n')).toMatch(/^I have picked[^]*You guessed it in 1 try./);
  });

  test('memory hides with 100 blank lines, and piped answers wait their turn', async () => {
    const output = await play(['memory', '--seed=99'], '59\n');
    expect(output).toMatch(
      /88 {2}· {2}59 {2}· {2}30\n{101,}.*seeded.*\nRound one of ten\nWhat was the median number\?\nThe median is.*\n.*\n.*That's right!/,
    );
    expect(output).toContain('You got 1 out of 1 right.');
    expect(output).not.toContain('\u001b');
  });

  test('mindreader plays from a pipe', async () => {
    expect(await play(['mindreader'], 'no\nyes\nno\nno\nyes\n')).toContain('I WIN!!!\nNumber of guesses : 3');
  });

  test.each(['pt-BR', 'pt_BR.UTF-8', 'Português'])('--language %s is spoken and read', async (language) => {
    const output = await play(['guess', '--language', language], '99\ncento e oitenta e oito\n');
    expect(output).toContain(sentence('pt-BR', 'console.seed'));
    expect(output).toContain(sentence('pt-BR', 'guess.tries', { tries: 1 }));
  });

  test.each([
    [['guess', '--language', 'tlh'], 'There is no language "tlh". Choose from en, de,'],
    [['chess'], 'Name a game'],
  ])('%j is explained', (args, cause) => expect(play(args)).rejects.toThrow(cause));
});
