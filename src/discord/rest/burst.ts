/** Twice what 600 games of memory keep under way. With one lot more, it is still under 100 refusals. */
const MAX_UNANSWERED = 60;
const MORE_AT_A_TIME = 30;
/** Requests that hang must not hold up the others for long. */
const LONGEST_WAIT_MS = 300;

/**
 * Lets only so many requests be under way at once, so that a crowd of them cannot all run into a ban that nobody knows
 * of yet. The number grows for as long as a line lasts.
 */
export function createBurstLimit(): <Value>(request: () => Promise<Value>) => Promise<Value> {
  const waiting: (() => void)[] = [];
  let unanswered = 0;
  let timer: NodeJS.Timeout | undefined;

  function letMoreGo(): void {
    const next = waiting.splice(0, MORE_AT_A_TIME);
    unanswered += next.length;
    timer = waiting.length > 0 ? setTimeout(letMoreGo, LONGEST_WAIT_MS) : undefined;
    for (const go of next) go();
  }

  function passOnPlace(): void {
    const go = waiting.shift();
    if (go) go();
    else unanswered--;
  }

  return async (request) => {
    if (unanswered < MAX_UNANSWERED) unanswered++;
    else {
      timer ??= setTimeout(letMoreGo, LONGEST_WAIT_MS);
      await new Promise<void>((go) => waiting.push(go));
    }
    return request().finally(passOnPlace);
  };
}
