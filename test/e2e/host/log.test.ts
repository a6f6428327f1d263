import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { QUESTION } from '../../harness/cards.ts';
import { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
import { launchBot, tempFolder } from '../../harness/process.ts';

/** Returns both ends of a pipe. */
function openPipe(folder) {
  const path = join(folder, 'log');
  execFileSync('mkfifo', [path]);
  return [constants.O_RDONLY, constants.O_WRONLY].map((mode) => openSync(path, mode | constants.O_NONBLOCK));
}

const LOGS = {
  'a full disk': () => openSync('/dev/full', 'w'),

  'a pipe whose reader has gone'(folder) {
    const [reader, writer] = openPipe(folder);
    closeSync(reader);
    return writer;
  },

  'a pipe whose reader is stuck'(folder) {
    const [, writer] = openPipe(folder);
    writeSync(writer, Buffer.alloc(1 << 22));
    return writer;
  },
};

describe.runIf(process.platform === 'linux')('with a log that cannot be written', () => {
  test.concurrent.for(Object.keys(LOGS))(
    'as on %s, the bot hides its numbers and stops when told to',
    async (name, context) => {
      const [discord, cwd] = [await startSandbox(), tempFolder()];
      const channel = discord.addChannel(discord.addGuild());
      const bot = await launchBot(discord, { cwd, stdout: LOGS[name](cwd) });
      context.onTestFinished(() => bot.stop('SIGKILL').then(() => discord.close()));
      await discord.waitFor(() => discord.connectedShards().length > 0 && discord.commands().length > 0);

      // Something to log while the numbers are up.
      strike({ discord }, channel, HIDES, BAD_GATEWAY, 2);
      const round = await discord.replyTo(discord.command(discord.addUser('ada'), channel, 'memory', { seconds: 1 }));
      await discord.waitFor(() => round.content.includes(QUESTION));
      context.expect(await bot.stop()).toBe(0);
    },
  );
});
