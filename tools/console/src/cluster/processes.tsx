import { ShardState } from "@proto/cluster_service";

import { ActButton } from "../acts/act_dialog";
import { clusterActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { Badge, Panel, type Tone } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { counted, wordOf } from "../ui/text";

const tones: Partial<Record<ShardState, Tone>> = {
  [ShardState.SERVING]: "good",
  [ShardState.SILENT]: "bad",
};

export function Shards() {
  const list = usePoll((options) => api.cluster.listShards({}, options), [], 2000);
  return (
    <Panel title="Shards">
      <Loaded from={list}>
        {({ shards }) => (
          <Table
            rows={shards}
            empty="No shard has joined."
            columns={[
              {
                title: "Shard",
                cell: ({ name, linkAddress }) => <span title={linkAddress}>{name}</span>,
              },
              {
                title: "State",
                cell: ({ state }) => (
                  <Badge tone={tones[state] ?? "warn"}>{wordOf(ShardState, state)}</Badge>
                ),
              },
              {
                title: "Version",
                cell: ({ version, generation }) =>
                  `${version}, generation ${generation.toString()}`,
              },
              {
                title: "Sectors",
                align: "right",
                cell: ({ sectors }) => <span title={sectors.join(", ")}>{sectors.length}</span>,
              },
              {
                title: "Cores",
                align: "right",
                cell: ({ millicores }) => (millicores / 1000).toFixed(3),
              },
              {
                title: "",
                align: "right",
                cell: ({ name, state }) =>
                  state === ShardState.DRAINING ? (
                    <ActButton act={clusterActs.undrain} given={{ shard: name }}>
                      Undrain
                    </ActButton>
                  ) : (
                    <ActButton act={clusterActs.drain} given={{ shard: name }}>
                      Drain
                    </ActButton>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function Gateways() {
  const list = usePoll((options) => api.cluster.listGateways({}, options), [], 2000);
  return (
    <Panel title="Gateways">
      <Loaded from={list}>
        {({ gateways }) => (
          <Table
            rows={gateways}
            empty="No gateway has reported lately."
            columns={[
              { title: "Gateway", cell: ({ name }) => name },
              {
                title: "Links",
                cell: ({ unreached }) =>
                  unreached.length === 0 ? (
                    <Badge tone="good">all up</Badge>
                  ) : (
                    <Badge tone="bad" title={unreached.join("\n")}>
                      {counted(unreached.length, "shard")} unreached
                    </Badge>
                  ),
              },
              { title: "Version", cell: ({ version }) => version },
              { title: "Streams", align: "right", cell: ({ streams }) => streams },
              { title: "Players", align: "right", cell: ({ players }) => players },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
