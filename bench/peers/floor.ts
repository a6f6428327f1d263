// The floor: the least that a discord.js bot can do for a game of /memory. It makes the same four requests a round as
// Hunch, all by interaction token. It has no rules, always shows the same numbers, and saves nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { LabelBuilder, TextInputBuilder, TextInputStyle, type RepliableInteraction } from 'discord.js';
import { card } from './card.ts';
import { connect } from './connect.ts';

const ROUNDS = 10;
const TITLE = '### 🧠 Memory · player\n-# Round one of ten\n';
const NUMBERS = card(`${TITLE}Remember these numbers:\n# 12  34  56`);
const QUESTION = card(`${TITLE}**What was the largest number?**`, ['Answer', 'Rules', 'Stop']);
const VERDICT = card(`${TITLE}That is right!`, ['Rules', 'Stop']);
const ENDING = card(`${TITLE}You got ${ROUNDS} out of ${ROUNDS}`, ['Play again']);
const FIELD = new TextInputBuilder().setCustomId('value').setStyle(TextInputStyle.Short);
const LABEL = new LabelBuilder().setLabel('What was the largest number?').setTextInputComponent(FIELD).toJSON();
const MODAL = { custom_id: 'answer', title: 'Memory', components: [LABEL] };

/** How many rounds have been answered in each channel. */
const answered = new Map<string | null, number>();

async function flash(interaction: RepliableInteraction, shown: Promise<unknown>): Promise<void> {
  await shown;
  await sleep(3000);
  await interaction.editReply(QUESTION);
}

await connect('memory', async (interaction) => {
  if (interaction.isChatInputCommand()) return flash(interaction, interaction.reply(NUMBERS));
  if (interaction.isButton()) return interaction.showModal(MODAL);
  if (!interaction.isModalSubmit() || !interaction.isFromMessage()) return;
  const rounds = (answered.get(interaction.channelId) ?? 0) + 1;
  answered.set(interaction.channelId, rounds % ROUNDS);
  if (rounds === ROUNDS) return interaction.update(ENDING);
  await interaction.update(VERDICT);
  await sleep(2000);
  return flash(interaction, interaction.editReply(NUMBERS));
});
