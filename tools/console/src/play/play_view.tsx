import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { sentenceOf } from "../api/errors";
import { Button } from "../ui/controls";
import { Loading } from "../ui/states";
import { Field } from "./field";
import type { Playing } from "./game";
import { usePlayKeys } from "./keys";
import { Lobby } from "./lobby";
import { Bag } from "./panels/bag";
import { Character } from "./panels/character";
import { Chat } from "./panels/chat";
import { Commands } from "./panels/commands";
import { Container } from "./panels/container";
import { Nearby, WaysOut } from "./panels/nearby";
import { Notice } from "./panels/notice";
import { Invitation, Party } from "./panels/party";
import { Questions } from "./panels/questions";
import { Quests } from "./panels/quests";
import { SkillBar } from "./panels/skills";
import { Target } from "./panels/target";
import { TradeWindow } from "./panels/trade";
import { Vitals } from "./panels/vitals";
import { current, rejoin } from "./seat";

type PlayPanel = ComponentType<Playing>;

// A new panel goes in one of these lists, and renders nothing while it has nothing to show.
const overField: PlayPanel[] = [Field, Chat, SkillBar, Notice];
const atLeft: PlayPanel[] = [Vitals, Target];
const windows: PlayPanel[] = [Questions, Invitation, TradeWindow, Container];
const atSide: PlayPanel[] = [WaysOut, Quests, Nearby, Bag, Party, Commands, Character];

function Table(playing: Playing) {
  usePlayKeys(playing);
  const all = (panels: PlayPanel[]) => panels.map((Each, at) => <Each key={at} {...playing} />);
  return (
    <div class="split play">
      <div class="scene">
        {all(overField)}
        <div class="windows west">{all(atLeft)}</div>
        <div class="windows east">{all(windows)}</div>
      </div>
      <aside class="side">{all(atSide)}</aside>
    </div>
  );
}

export function PlayView() {
  useLayoutEffect(rejoin, []);
  const game = current.value;
  if (!game) return <Lobby />;
  const picture = game.picture.value;
  if (picture) return <Table game={game} picture={picture} />;
  return (
    <Loading>
      {game.trouble.value ? `${sentenceOf(game.trouble.value)}. Trying again…` : "Joining…"}
      <Button onClick={() => game.leave()}>Cancel</Button>
    </Loading>
  );
}
