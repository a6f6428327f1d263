// Counts the work that the bot has handed to Discord or to the picture thread and is still waiting for. A clock that
// skips time has to wait for such work, which would otherwise time out.
import type { Api } from '../discord/rest/api.ts';
import type { Painter } from '../view/pictures/painter.ts';

export interface Activity {
  watchApi(api: Api): Api;
  watchPainter(painter: Painter): Painter;
  isBusy(): boolean;
}

export function createActivity(): Activity {
  let pending = 0;

  function counted<Value>(work: Promise<Value>): Promise<Value> {
    pending++;
    return work.finally(() => pending--);
  }

  return {
    watchApi: (api) => ({
      ...api,
      asBot: (call) => counted(api.asBot(call)),
      byToken: (call) => counted(api.byToken(call)),
    }),
    watchPainter: (painter) => ({ paint: (figure, requesterId) => counted(painter.paint(figure, requesterId)) }),
    isBusy: () => pending > 0,
  };
}
