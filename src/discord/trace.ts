// What LOG_LEVEL=debug adds. It names what was asked for, and never a body, an option's value or the rest of a button's
// id, which hold what people typed, seeds and secret numbers. At any other level there is no tracer to call.
import { InteractionType, type APIChatInputApplicationCommandInteractionData, type APIInteraction } from 'discord.js';
import { codeOf } from '../platform/host-error.ts';
import type { Monitor } from '../platform/monitor.ts';
import type { Failure } from './rest/failure.ts';

type RequestTracer = (call: { method: string; route: string }, sentAt: number, result: number | Failure) => void;

const withoutToken = (route: string): string => route.replace(/^(\/(?:webhooks|interactions)\/[^/]+\/)[^/]+/, '$1…');

export function traceRequests({ log }: Monitor): RequestTracer | undefined {
  if (!log.isLevelEnabled('debug')) return undefined;
  return ({ method, route }, sentAt, result) => {
    const outcome =
      typeof result === 'number'
        ? { status: result }
        : { failed: result.failed, code: codeOf(result.error) || undefined, retryMs: result.retryMs };
    log.debug({ ...outcome, ms: Math.round(performance.now() - sentAt) }, `${method} ${withoutToken(route)}`);
  };
}

type InteractionTracer = (
  interaction: APIInteraction,
  request: { channelId: string; isGuest: boolean },
  shard: number,
) => void;

export function traceInteractions(
  { log }: Monitor,
  isAction: (name: string) => boolean,
): InteractionTracer | undefined {
  if (!log.isLevelEnabled('debug')) return undefined;
  return (interaction, { channelId, isGuest }, shard) => {
    const where = { id: interaction.id, channel: channelId, isGuest, shard };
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
