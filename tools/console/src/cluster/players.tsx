import type { ListedPlayer } from "@proto/player_service";

import { ActButton } from "../acts/act_dialog";
import { playerActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { href, param } from "../app/route";
import { ChoiceFilter, TextFilter, useTextFilter } from "../ui/filters";
import { Badge, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Pager, Table, usePaging } from "../ui/table";
import { spaced, wallTime } from "../ui/text";
import { Who } from "../world/links";

function Standing({ player }: { player: ListedPlayer }) {
  const { online, queued, alive, banned, mutedUntilMs, muteReason } = player;
  return (
    <span class="row">
      {queued ? (
        <Badge tone="warn">queued</Badge>
      ) : (
        <Badge tone={online ? "good" : "plain"}>{online ? "online" : "offline"}</Badge>
      )}
      {!alive && <Badge tone="bad">dead</Badge>}
      {mutedUntilMs > 0n && (
        <Badge tone="warn" title={muteReason}>
          muted
        </Badge>
      )}
      {banned && <Badge tone="bad">banned</Badge>}
    </span>
  );
}

function Moderation({ player }: { player: ListedPlayer }) {
  const given = { player_id: player.id, account: player.account };
  return (
    <span class="row">
      <ActButton act={playerActs.grant} given={given}>
        Grant
      </ActButton>
      <ActButton
        act={player.mutedUntilMs > 0n ? playerActs.unmute : playerActs.mute}
        given={given}
      />
      {(player.online || player.queued) && <ActButton act={playerActs.kick} given={given} />}
      {!player.banned && <ActButton act={playerActs.ban} given={given} />}
    </span>
  );
}

function Characters() {
  const [name, account, online] = [
    useTextFilter("name"),
    useTextFilter("account"),
    param("who") !== "",
  ];
  const paging = usePaging([name, account, online].join("\n"));
  const { pageToken } = paging;
  const list = usePoll(
    (options) =>
      api.players.listPlayers({ name, account, online, pageSize: 25, pageToken }, options),
    [name, account, online, pageToken],
    2000,
  );
  return (
    <Panel title="Characters">
      <Loaded from={list}>
        {({ players, nextPageToken }) => (
          <>
            <Table
              rows={players}
              keyOf={({ id }) => id}
              empty="No character matches."
              columns={[
                { title: "Name", cell: (player) => <Who of={player} /> },
                { title: "Account", cell: (player) => player.account },
                { title: "Is", cell: ({ level, kind }) => `Level ${level} ${spaced(kind)}` },
                {
                  title: "Map",
                  cell: ({ map, id }) => <a href={href("map", { map, id })}>{spaced(map)}</a>,
                },
                { title: "State", cell: (player) => <Standing player={player} /> },
                { title: "", align: "right", cell: (player) => <Moderation player={player} /> },
              ]}
            />
            <Pager paging={paging} next={nextPageToken} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Bans() {
  const paging = usePaging();
  const { pageToken } = paging;
  const list = usePoll(
    (options) => api.players.listBans({ pageToken }, options),
    [pageToken],
    5000,
  );
  return (
    <Panel title="Bans">
      <Loaded from={list}>
        {({ bans, nextPageToken }) => (
          <>
            <Table
              rows={bans}
              empty="No account is banned."
              columns={[
                { title: "Account", cell: ({ account }) => account },
                { title: "Reason", cell: ({ reason }) => <bdi>{reason}</bdi> },
                { title: "Since", cell: ({ beganUnixMs }) => wallTime(beganUnixMs) },
                {
                  title: "Until",
                  cell: ({ endsUnixMs }) => (endsUnixMs > 0n ? wallTime(endsUnixMs) : "no end"),
                },
                {
                  title: "",
                  align: "right",
                  cell: ({ account }) => <ActButton act={playerActs.unban} given={{ account }} />,
                },
              ]}
            />
            <Pager paging={paging} next={nextPageToken} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Players() {
  const { data: maintenance } = usePoll(
    (options) => api.players.getMaintenance({}, options),
    [],
    3000,
  );
  return (
    <>
      <div class="row">
        <TextFilter name="name" label="Name begins with" />
        <TextFilter name="account" label="Account" />
        <ChoiceFilter name="who" all="Online or not" choices={[["online", "Online"]]} />
        <span class="grow" />
        {maintenance?.closed && (
          <Badge tone="bad" title={maintenance.message}>
            Logins are closed
          </Badge>
        )}
        <ActButton act={playerActs.announce} />
        <ActButton act={maintenance?.closed ? playerActs.openLogins : playerActs.closeLogins} />
      </div>
      <Characters />
      <Bans />
    </>
  );
}
