import { TradeStage, type Stack, type Trade } from "@proto/item";

import { Button } from "../../ui/controls";
import { Badge, Panel } from "../../ui/layout";
import { number } from "../../ui/text";
import { proposeTrade } from "../deeds";
import type { Playing } from "../game";
import { Count } from "./count";

function Offers({ trade, game, picture }: Playing & { trade: Trade }) {
  const names = picture.names.value;
  const owned = (picture.sheet.value?.items ?? []).filter(({ itemId }) => itemId !== 0);
  const offered = ({ itemId }: Stack) =>
    trade.ownOffer.find((each) => each.itemId === itemId)?.count ?? 0n;
  function offer(stack: Stack, count: bigint) {
    const others = trade.ownOffer.filter(({ itemId }) => itemId !== stack.itemId);
    const items = count > 0n ? [...others, { ...stack, count }] : others;
    void game.command({ case: "offerInTrade", value: { items } });
  }
  return (
    <>
      <h3>You give {trade.ownAccepted && <Badge tone="good">accepted</Badge>}</h3>
      <ul class="items">
        {owned.map((stack) => (
          <li key={stack.itemId} class="row">
            <span class="grow">
              {names.itemWord(stack)} <small>of {number(stack.count)}</small>
            </span>
            <Count
              label={`Offer of ${names.itemWord(stack)}`}
              value={offered(stack)}
              least={0n}
              most={stack.count}
              onChange={(count) => offer(stack, count)}
            />
          </li>
        ))}
      </ul>
      <h3>You get {trade.theyAccepted && <Badge tone="good">they have accepted</Badge>}</h3>
      <p>{names.stacks(trade.theirOffer) || "Nothing yet"}</p>
    </>
  );
}

export function TradeWindow(playing: Playing) {
  const { game, picture } = playing;
  const trade = picture.trade.value;
  if (!trade || ![TradeStage.ASKING, TradeStage.ASKED, TradeStage.OPEN].includes(trade.stage))
    return null;
  const { stage, partnerId, revision, ownAccepted } = trade;
  return (
    <Panel title={`Trade with ${picture.nameFor(partnerId) ?? "another player"}`}>
      {stage === TradeStage.ASKING && <p class="muted">Waiting for their answer…</p>}
      {stage === TradeStage.ASKED && <p>They would like to trade.</p>}
      {stage === TradeStage.OPEN && <Offers {...playing} trade={trade} />}
      <div class="row">
        {stage === TradeStage.ASKED && (
          <Button tone="primary" onClick={() => proposeTrade(playing, partnerId)}>
            Agree
          </Button>
        )}
        {stage === TradeStage.OPEN && (
          <Button
            tone="primary"
            disabled={ownAccepted}
            onClick={() => game.command({ case: "acceptTrade", value: { revision } })}
          >
            Accept
          </Button>
        )}
        <Button onClick={() => game.command({ case: "cancelTrade", value: {} })}>Cancel</Button>
      </div>
    </Panel>
  );
}
