// The least that a bot can do about a click: no game and nothing saved, only an update the size of Hunch's.
import { card } from './card.ts';
import { connect } from './connect.ts';

const REPLY = card(
  '### 🔮 Mind reader · player\n-# You said: not 500000000\n-# Guess 1 of 30\n**Is the number less than 500000000?**',
  ['Yes', 'No'],
  ['Rules', 'Stop'],
);

await connect('mindreader', async (interaction) =>
  interaction.isButton() ? interaction.update(REPLY) : interaction.isRepliable() && interaction.reply(REPLY),
);
