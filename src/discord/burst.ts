const MOST_UNANSWERED = 40;
/** Requests that hang must not hold up the others for long. */
const LONGEST_WAIT_MS = 300;

/**
 * Lets only so many requests leave before any is answered, so that a crowd of them cannot all run into a ban that
 * nobody knows of yet. While answers keep coming, it holds nothing up.
 */
export function createBurstLimit(): <Value>(request: () => Promise<Value>) => Promise<Value> {
  const waiting: (() => void)[] = [];
  let unanswered = 0;
  let timer: NodeJS.Timeout | undefined;

  function release(): void {
    clearTimeout(timer);
    const next = waiting.splice(0, MOST_UNANSWERED);
    unanswered = next.length;
    timer = waiting.length > 0 ? setTimeout(release, LONGEST_WAIT_MS) : undefined;
    for (const go of next) go();
  }

  return async (request) => {
    if (unanswered < MOST_UNANSWERED) unanswered++;
    else {
      timer ??= setTimeout(release, LONGEST_WAIT_MS);
      await new Promise<void>((go) => waiting.push(go));
    }
    return request().finally(release);
  };
}
