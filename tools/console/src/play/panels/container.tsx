// The open chest, corpse, pile or shop.
import { ContainerSort } from "@proto/entity";
import type { Price, Stack, Ware } from "@proto/item";
import { X } from "lucide-preact";
import { useState } from "preact/hooks";

import { Button, IconButton } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { capitalised, number } from "../../ui/text";
import { shownName } from "../../world/entities";
import type { Playing } from "../game";
import type { Action } from "../link/link";
import { Count } from "./count";

type Open = Playing & { containerId: bigint; wares: Ware[] };

function deal({ game, picture }: Playing, { itemId }: Stack, action: (itemId: number) => Action) {
  const name = picture.names.peek().items.get(itemId)?.name ?? "";
  void game.commandOnce(({ items }) => action(items.idOf(name)));
}

function Shop({ containerId, wares, ...playing }: Open) {
  const { names, sheet, welcome } = playing.picture;
  const [count, setCount] = useState(1n);
  const cost = ({ amount, currencyId }: Price) =>
    `${number(amount * count)} ${names.value.items.word(currencyId)}`;
  const held = (itemId: number) =>
    sheet.value?.items.find((stack) => stack.itemId === itemId)?.count ?? 0n;

  function row({ stack, sellsFor, buysFor }: Ware) {
    const sells = stack && sellsFor && stack.count > 0n;
    const buys = stack && buysFor && held(stack.itemId) > 0n;
    if (!sells && !buys) return [];
    // Each names the price that the player saw, so a change of price refuses it.
    const buy = (atMost: bigint) =>
      deal(playing, stack, (itemId) => ({
        case: "buy",
        value: { containerId, itemId, count, atMost },
      }));
    const sell = (atLeast: bigint) =>
      deal(playing, stack, (itemId) => ({
        case: "sell",
        value: { containerId, itemId, count, atLeast },
      }));
    return (
      <li key={stack.itemId} class="row">
        <span class="grow">
          {names.value.itemWord(stack)} <small>{number(stack.count)}</small>
        </span>
        {buys && (
          <Button small onClick={() => sell(buysFor.amount * count)}>
            Sell, {cost(buysFor)}
          </Button>
        )}
        {sells && (
          <Button small onClick={() => buy(sellsFor.amount * count)}>
            Buy, {cost(sellsFor)}
          </Button>
        )}
      </li>
    );
  }

  const rows = wares.flatMap(row);
  if (rows.length === 0)
    return <Empty>It has nothing to sell, and buys nothing that you have.</Empty>;
  return (
    <>
      <ul class="items">{rows}</ul>
      <small class="row">
        At a time:{" "}
        <Count
          label="How many to buy or sell"
          value={count}
          most={welcome.value.limits?.itemCount ?? 1n}
          onChange={setCount}
        />
      </small>
    </>
  );
}

function Loot({ containerId, wares, ...playing }: Open) {
  const stacks = wares.flatMap(({ stack }) => stack ?? []);
  const take = (stack: Stack) =>
    deal(playing, stack, (itemId) => ({
      case: "take",
      value: { containerId, itemId, count: stack.count },
    }));
  if (stacks.length === 0) return <Empty>It is empty.</Empty>;
  return (
    <>
      <ul class="items">
        {stacks.map((stack) => (
          <li key={stack.itemName || stack.itemId} class="row">
            <span class="grow">{playing.picture.names.value.stacks([stack])}</span>
            <Button small onClick={() => take(stack)}>
              Take
            </Button>
          </li>
        ))}
      </ul>
      <Button tone="primary" onClick={() => stacks.forEach(take)}>
        Take all
      </Button>
    </>
  );
}

export function Container(playing: Playing) {
  const { picture } = playing;
  const contents = picture.contents.value;
  const entity = contents && picture.find(contents.containerId);
  if (!contents || !entity) return null;
  const Inside = entity.containerSort === ContainerSort.SHOP ? Shop : Loot;
  return (
    <Panel
      title={capitalised(shownName(entity))}
      class="container"
      tools={
        <IconButton icon={X} label="Close" onClick={() => (picture.contents.value = undefined)} />
      }
    >
      <Inside {...playing} containerId={contents.containerId} wares={contents.wares} />
    </Panel>
  );
}
