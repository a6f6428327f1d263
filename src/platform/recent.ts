/** Says whether an id is new, remembering only the last `size`. */
export function createRecent(size: number): (id: string) => boolean {
  const seen = new Set<string>();
  const order: string[] = [];
  let oldest = 0;
  return (id) => {
    if (seen.has(id)) return false;
    seen.delete(order[oldest] ?? '');
    seen.add(id);
    order[oldest] = id;
    oldest = (oldest + 1) % size;
    return true;
  };
}
