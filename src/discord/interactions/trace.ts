// Logs each interaction under LOG_LEVEL=debug. A line names the command or the action, and never an option's value or
// the rest of a button's id, since those hold what people typed, seeds and secret numbers.
import { InteractionType, type APIChatInputApplicationCommandInteractionData, type APIInteraction } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import { decodeButtonId } from '../render/button-id.ts';
import type { Request } from './request.ts';

type Tracer = (
  interaction: APIInteraction,
  request: Pick<Request, 'channelId' | 'isUserInstall'>,
  shard: number,
) => void;

/** At any other log level there is no tracer, so that tracing costs nothing. */
export function traceInteractions({ log }: Monitor, isAction: (name: string) => boolean): Tracer | undefined {
  if (!log.isLevelEnabled('debug')) return undefined;
  return (interaction, { channelId, isUserInstall }, shard) => {
    const where = { id: interaction.id, channel: channelId, isUserInstall, shard };
    if (interaction.type === InteractionType.ApplicationCommand) {
      const { name, options: [first] = [] } = interaction.data as APIChatInputApplicationCommandInteractionData;
      log.debug(where, `Heard /${name}${first && !('value' in first) ? ` ${first.name}` : ''}`);
    } else if (interaction.data && 'custom_id' in interaction.data) {
      const { name } = decodeButtonId(interaction.data.custom_id);
      const action = isAction(name) ? name : undefined;
      log.debug(
        { ...where, action },
        interaction.type === InteractionType.ModalSubmit ? 'Heard a form' : 'Heard a press',
      );
    }
  };
}
