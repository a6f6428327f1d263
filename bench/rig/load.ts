import { setTimeout as sleep } from 'node:timers/promises';

export const times = <Value>(count: number, make: (index: number) => Value): Value[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Spreads the calls evenly over `spanMs`. None waits for an earlier one, so a slow bot gets no less work. */
export function spreadOver<Item, Value>(
  spanMs: number,
  items: Item[],
  act: (item: Item, index: number) => Value | Promise<Value>,
): Promise<Value[]> {
  return Promise.all(items.map((item, index) => sleep((index * spanMs) / items.length).then(() => act(item, index))));
}

/** Works through the items as fast as the bot answers, `width` at a time. */
export async function inParallel<Item>(
  width: number,
  items: Item[],
  act: (item: Item, index: number) => Promise<unknown>,
): Promise<void> {
  const remaining = items.entries();
  await Promise.all(
    times(width, async () => {
      for (const [index, item] of remaining) await act(item, index);
    }),
  );
}
