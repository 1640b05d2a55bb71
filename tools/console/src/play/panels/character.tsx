import type { NamedValue } from "@proto/custom";

import { Facts, Meter, Panel } from "../../ui/layout";
import { capitalised, number, spaced } from "../../ui/text";
import type { Playing } from "../game";
import type { Names } from "../names";

function textOf({ value }: NamedValue, names: Names): string {
  return value.case === "itemId" ? names.items.word(value.value) : String(value.value ?? "");
}

export function Character({ picture }: Playing) {
  const sheet = picture.sheet.value;
  if (!sheet) return null;
  const names = picture.names.value;
  const stats = picture.watched().own.peek()?.stats ?? [];
  const needed = picture.welcome.value.experienceCurve[sheet.level - 1];
  const facts = [
    ...names.stats.all.flatMap(({ id, name }) =>
      stats[id - 1] ? [[name, number(stats[id - 1] ?? 0)]] : [],
    ),
    ...sheet.fields.map((field) => [field.name, textOf(field, names)]),
  ];
  return (
    <Panel title="Character">
      {needed !== undefined && (
        <Meter
          label="Experience"
          value={Number(sheet.experience)}
          most={Number(needed)}
          tone="info"
        />
      )}
      <Facts of={facts.map(([name = "", value]) => [capitalised(spaced(name)), value])} />
      {sheet.secrets.length > 0 && <h3>Secrets found out</h3>}
      <Facts
        of={sheet.secrets.map(({ personName, title, role }) => [personName, title || spaced(role)])}
      />
    </Panel>
  );
}
