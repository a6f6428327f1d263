// Reads a player's answers from standard input, which may be a terminal or a pipe.
import { createInterface } from 'node:readline';

export interface Keyboard {
  /** Waits for the next line. Resolves with undefined once the input has ended. */
  nextLine(): Promise<string | undefined>;
  /** Discards what a person typed before the question was asked. Piped lines are kept, since they all come early. */
  discardEarly(): void;
  /** Resolves on Ctrl+C or Ctrl+D at a terminal. */
  interrupted: Promise<void>;
  close(): void;
}

export function openKeyboard(): Keyboard {
  const isTerminal = process.stdin.isTTY;
  const reader = createInterface({
    input: process.stdin,
    output: isTerminal ? process.stdout : undefined,
    prompt: '> ',
    historySize: 0,
  });
  const lines: string[] = [];
  let hasEnded = false;
  let wake = (): void => undefined;

  reader.on('line', (line) => {
    lines.push(line);
    wake();
  });
  const interrupted = new Promise<void>((resolve) => {
    reader.on('close', () => {
      hasEnded = true;
      wake();
      if (isTerminal) resolve();
    });
  });

  return {
    interrupted,
    close: () => reader.close(),

    async nextLine() {
      if (isTerminal && !hasEnded) reader.prompt();
      if (lines.length === 0 && !hasEnded) await new Promise<void>((resolve) => (wake = resolve));
      return lines.shift();
    },

    discardEarly() {
      if (!isTerminal || hasEnded) return;
      lines.length = 0;
      // Ctrl+E and then Ctrl+U erase the half-typed line too.
      reader.write(null, { ctrl: true, name: 'e' });
      reader.write(null, { ctrl: true, name: 'u' });
    },
  };
}
