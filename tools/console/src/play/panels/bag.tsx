import { ContainerSort } from "@proto/entity";
import type { Stack } from "@proto/item";
import { useState } from "preact/hooks";

import { Button } from "../../ui/controls";
import { Badge, Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { number } from "../../ui/text";
import type { Playing } from "../game";
import type { Action } from "../link/link";
import { Count } from "./count";

type Deed = [label: string, action: (itemId: number) => Action];

function deedsFor({ game, picture }: Playing, stack: Stack, worn: boolean, count: bigint): Deed[] {
  const item = picture.names.value.items.get(stack.itemId);
  const containerId = picture.contents.value?.containerId ?? 0n;
  const sort = picture.find(containerId)?.containerSort;
  const deeds: Deed[] = [];
  if (item?.useSkillId) {
    const hostile = picture.names.value.skills.get(item.useSkillId)?.hostile;
    deeds.push([
      "Use",
      (itemId) => ({
        case: "useItem",
        value: { itemId, targetId: hostile ? game.targetId.peek() : 0n },
      }),
    ]);
  }
  if (worn) deeds.push(["Take off", (itemId) => ({ case: "unequip", value: { itemId } })]);
  else if (item?.slot) deeds.push(["Wear", (itemId) => ({ case: "equip", value: { itemId } })]);
  if (!item || (worn && stack.count === 1n)) return deeds;
  if (sort === ContainerSort.CHEST || sort === ContainerSort.PILE) {
    deeds.push(["Put", (itemId) => ({ case: "put", value: { containerId, itemId, count } })]);
  } else deeds.push(["Drop", (itemId) => ({ case: "drop", value: { itemId, count } })]);
  return deeds;
}

export function Bag(playing: Playing) {
  const { game, picture } = playing;
  const { items, itemWord } = picture.names.value;
  const { items: stacks = [], wornItemIds = [] } = picture.sheet.value ?? {};
  const [count, setCount] = useState(1n);
  const room = stacks.reduce((sum, stack) => {
    const item = items.get(stack.itemId);
    return item?.currency ? sum : sum + Math.ceil(Number(stack.count) / Number(item?.stack ?? 1n));
  }, 0);
  return (
    <Panel
      title="Bag"
      tools={
        <>
          <small>
            {room} of {picture.welcome.value.capacity} filled. At a time:
          </small>
          <Count
            label="How many to drop or put"
            value={count}
            most={picture.welcome.value.limits?.itemCount ?? 1n}
            onChange={setCount}
          />
        </>
      }
    >
      {stacks.length === 0 && <Empty>It is empty.</Empty>}
      <ul class="items">
        {stacks.map((stack) => {
          const name = items.get(stack.itemId)?.name ?? stack.itemName;
          const worn = wornItemIds.includes(stack.itemId);
          return (
            <li key={name} class="row">
              <span class="grow">
                {number(stack.count)} {itemWord(stack)} {worn && <Badge>worn</Badge>}
              </span>
              {deedsFor(playing, stack, worn, count < stack.count ? count : stack.count).map(
                ([label, action]) => (
                  <Button
                    key={label}
                    small
                    onClick={() => game.commandOnce((names) => action(names.items.idOf(name)))}
                  >
                    {label}
                  </Button>
                ),
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
