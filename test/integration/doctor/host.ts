import { rmSync } from 'node:fs';
import { runDoctor } from '../../../src/cli/doctor/doctor.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { tempFolder } from '../../harness/process.ts';

/** Sleeps for a tenth of the time. Timeouts keep their length. */
export const hurriedClock = { ...systemClock, sleep: (ms, signal) => systemClock.sleep(ms / 10, signal) };

/** A sandbox with one channel, an empty folder, and the doctor to run there. */
export async function openHost({ onTestFinished }, options = {}) {
  const [discord, folder] = [await startSandbox(options), tempFolder()];
  onTestFinished(() => discord.close().then(() => rmSync(folder, { recursive: true })));
  const guild = discord.addGuild();
  const channel = discord.addChannel(guild);
  const database = `${folder}/data/hunch.db`;
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, DATABASE_URL: database };

  /** `lines` has each topic's status and text. */
  async function doctor(changes = {}, channelId = undefined, clock = systemClock) {
    const printed = [];
    const code = await runDoctor({ env: { ...env, ...changes }, folder, channelId, clock }, (line) =>
      printed.push(line),
    );
    const output = printed.join('\n');
    const found = [...output.matchAll(/^(ok|warn|FAIL|skip) +(.{17})(.*)$/gm)];
    const lines = Object.fromEntries(found.map(([, status, topic, text]) => [topic.trim(), `${status} ${text}`]));
    const problems = Object.keys(lines).filter((topic) => !lines[topic].startsWith('ok'));
    return { code, lines, problems, output };
  }

  return { discord, folder, guild, channel, database, env, doctor };
}

/** Puts commands into a list, as an earlier version or another program would have. */
export async function register(discord, names, guild = undefined) {
  const response = await fetch(
    `${discord.apiUrl}/v10/applications/${discord.botId}${guild ? `/guilds/${guild.id}` : ''}/commands`,
    {
      method: 'PUT',
      headers: { authorization: `Bot ${discord.token}`, 'content-type': 'application/json' },
      body: JSON.stringify(names.map((name) => ({ name, description: 'Old' }))),
    },
  );
  return response.json();
}
