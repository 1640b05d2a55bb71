// A cell that holds a list, as in "drink: 3; eat".

export interface Entry {
  name: string;
  /** Empty for none. */
  weight: string;
}

export function entriesOf(cell: string, weighted: boolean): Entry[] {
  const parts = cell.split(";").map((part) => part.trim());
  return parts.filter(Boolean).map((part) => {
    const colon = weighted ? part.indexOf(":") : -1;
    if (colon < 0) return { name: part, weight: "" };
    return { name: part.slice(0, colon).trim(), weight: part.slice(colon + 1).trim() };
  });
}

export function cellOf(entries: Entry[]): string {
  return entries
    .map(({ name, weight }) => (weight === "" ? name : `${name}: ${weight}`))
    .join("; ");
}

export type Cells = Record<string, string>;

/** Only these are sent, so that the rest of a row keeps the spelling that its file has. */
export function changedCells(before: Cells, after: Cells): Cells {
  return Object.fromEntries(
    Object.entries(after).filter(([name, text]) => text !== (before[name] ?? "")),
  );
}
