import type { Stack } from "@proto/item";
import type { Welcome } from "@proto/welcome";

import { number, spaced } from "../ui/text";

class Table<Row extends { id: number; name: string }> {
  private readonly byId: Map<number, Row>;

  constructor(readonly all: Row[] = []) {
    this.byId = new Map(all.map((row) => [row.id, row]));
  }

  get(id: number): Row | undefined {
    return this.byId.get(id);
  }

  /** For people to read. Empty for zero, and for what a reload has removed. */
  word(id: number): string {
    return spaced(this.get(id)?.name ?? "");
  }

  idOf(name: string): number {
    return this.all.find((row) => row.name === name)?.id ?? 0;
  }
}

/** The definitions behind a stream's small ids. */
export function namesOf({ definitions }: Welcome) {
  const items = new Table(definitions?.items);
  const itemWord = ({ itemId, itemName }: Stack) => items.word(itemId) || spaced(itemName);
  return {
    kinds: new Table(definitions?.kinds),
    skills: new Table(definitions?.skills),
    activities: new Table(definitions?.activities),
    intentions: new Table(definitions?.intentions),
    statuses: new Table(definitions?.statuses),
    stats: new Table(definitions?.stats),
    commands: new Table(definitions?.commands),
    items,
    itemWord,
    stacks: (stacks: Stack[]) =>
      stacks.map((stack) => `${number(stack.count)} ${itemWord(stack)}`).join(", "),
  };
}

export type Names = ReturnType<typeof namesOf>;
