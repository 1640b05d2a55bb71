import type { TableColumn } from "@proto/editor_service";
import { X } from "lucide-preact";

import { IconButton, Input, Select } from "../../ui/controls";
import { clockOf, minuteMs } from "../../world/calendar";
import { cellOf, entriesOf, type Entry } from "./cells";

interface Props {
  column: TableColumn;
  value: string;
  onChange: (value: string) => void;
}

const halfHours = Array.from({ length: 48 }, (_, at) => clockOf(at * 30 * minuteMs));

function ListPicker({ column, value, onChange }: Props) {
  const entries = entriesOf(value, column.weighted);
  const set = (next: Entry[]) => onChange(cellOf(next));
  const left = column.choices.filter((choice) => !entries.some(({ name }) => name === choice));
  return (
    <div class="row">
      {entries.map((entry) => (
        <span key={entry.name} class="chip">
          {entry.name}
          {column.weighted && entries.length > 1 && (
            <Input
              label={`Weight of ${entry.name}`}
              placeholder="1"
              value={entry.weight}
              onChange={(weight) =>
                set(entries.map((each) => (each === entry ? { ...entry, weight } : each)))
              }
            />
          )}
          <IconButton
            icon={X}
            label={`Remove ${entry.name}`}
            onClick={() => set(entries.filter((each) => each !== entry))}
          />
        </span>
      ))}
      <Select
        label={`Add to ${column.name}`}
        blank="Add…"
        value=""
        choices={left}
        onChange={(name) => set([...entries, { name, weight: "" }])}
      />
    </div>
  );
}

/** The control that suits what a column holds. */
export function Picker(props: Props) {
  const { column, value, onChange } = props;
  const common = { label: column.name, value, onChange };
  if (column.choices.length === 0)
    return <Input {...common} choices={column.holds === "time" ? halfHours : undefined} />;
  return column.list ? (
    <ListPicker {...props} />
  ) : (
    <Select {...common} blank="" choices={column.choices} />
  );
}
