// A request's field as a control. Requests name their fields alike, so the name picks the picker.
import { ScalarType, type DescField } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { EntityType } from "@proto/entity";
import { X } from "lucide-preact";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { Check, Field, IconButton, Input, Select } from "../ui/controls";
import { capitalised, spaced } from "../ui/text";
import { shownName } from "../world/entities";
import { EntitySearch } from "../world/entity_search";
import { placeNames, world } from "../world/world";

const names = (rows: { name: string }[]) => [...new Set(rows.map(({ name }) => name))];

const choicesFor: Record<string, (options: CallOptions) => string[] | Promise<string[]>> = {
  sector: () => world().sectors,
  map: () => names(world().maps),
  place: placeNames,
  kind: () => names(world().kinds),
  graph: () => world().graphs,
  signal: () => world().signals,
  role: () => world().roles,
  pool: () => world().pools,
  event: () => world().events,
  scenario: () => world().scenarios,
  flag: async (options) => names((await api.admin.listFlags({}, options)).flags),
  shard: async (options) => names((await api.cluster.listShards({}, options)).shards),
};

const entityTypes: Record<string, EntityType> = {
  subject_id: EntityType.UNSPECIFIED,
  victim_id: EntityType.UNSPECIFIED,
  person_id: EntityType.PERSON,
  player_id: EntityType.PLAYER,
};

interface ControlProps {
  name: string;
  value: string;
  onChange: (value: string) => void;
}

function labelOf(name: string): string {
  const plain = name.replace(/_id$/, "").replace(/_s$/, " (seconds)").replace(/_m$/, " (metres)");
  return capitalised(spaced(plain));
}

function EntityControl({ name, value, onChange }: ControlProps) {
  const { data } = usePoll(
    async (options) =>
      value === "" ? undefined : api.inspect.inspectEntity({ entityId: BigInt(value) }, options),
    [value],
  );
  if (value === "") {
    return (
      <EntitySearch
        label={labelOf(name)}
        placeholder="Type a name"
        type={entityTypes[name]}
        onPick={({ id }) => onChange(id.toString())}
      />
    );
  }
  return (
    <div class="chip">
      <bdi class="grow">{data?.entity ? shownName(data.entity) : `#${value}`}</bdi>
      <IconButton icon={X} label="Choose another" onClick={() => onChange("")} />
    </div>
  );
}

function ChoiceControl({ name, value, onChange }: ControlProps) {
  const { data = [] } = usePoll(
    async (options) => (await choicesFor[name]?.(options)) ?? [],
    [name],
  );
  return <Select blank="" value={value} onChange={onChange} choices={[...data].sort()} />;
}

export function ActField(props: Omit<ControlProps, "name"> & { field: DescField; help?: string }) {
  const { field, help, value, onChange } = props;
  const { name } = field;
  if (field.scalar === ScalarType.BOOL) {
    return (
      <Check checked={value === "true"} onChange={(checked) => onChange(String(checked))}>
        {labelOf(name)}
      </Check>
    );
  }
  if (name in entityTypes) {
    // It is in no label, since a click on one would press the chip's button.
    return (
      <div class="field">
        <span>{labelOf(name)}</span>
        <EntityControl name={name} value={value} onChange={onChange} />
      </div>
    );
  }
  return (
    <Field label={labelOf(name)} help={help}>
      {name in choicesFor ? (
        <ChoiceControl name={name} value={value} onChange={onChange} />
      ) : (
        <Input value={value} onChange={onChange} />
      )}
    </Field>
  );
}
