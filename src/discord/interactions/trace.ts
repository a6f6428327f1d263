// What LOG_LEVEL=debug adds. It names what was asked for, and never a body, an option's value or the rest of a button's
// id, which hold what people typed, seeds and secret numbers. At any other level there is no tracer to call.
import { InteractionType, type APIChatInputApplicationCommandInteractionData, type APIInteraction } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';

type InteractionTracer = (
  interaction: APIInteraction,
  request: { channelId: string; isUserInstall: boolean },
  shard: number,
) => void;

export function traceInteractions(
  { log }: Monitor,
  isAction: (name: string) => boolean,
): InteractionTracer | undefined {
  if (!log.isLevelEnabled('debug')) return undefined;
  return (interaction, { channelId, isUserInstall }, shard) => {
    const where = { id: interaction.id, channel: channelId, isUserInstall, shard };
    if (interaction.type === InteractionType.ApplicationCommand) {
      const { name, options: [first] = [] } = interaction.data as APIChatInputApplicationCommandInteractionData;
      log.debug(where, `Heard /${name}${first && !('value' in first) ? ` ${first.name}` : ''}`);
    } else if (interaction.data && 'custom_id' in interaction.data) {
      const [name = ''] = interaction.data.custom_id.split(':');
      const action = isAction(name) ? name : undefined;
      log.debug(
        { ...where, action },
        interaction.type === InteractionType.ModalSubmit ? 'Heard a form' : 'Heard a press',
      );
    }
  };
}
