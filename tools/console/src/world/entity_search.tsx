import type { EntityType } from "@proto/entity";
import type { EntitySummary } from "@proto/inspect_entity";
import { useId, useState } from "preact/hooks";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { typeColours } from "../stage/painters/figures";
import { useSettled } from "../ui/settled";
import { Empty, Loaded } from "../ui/states";
import { spaced } from "../ui/text";
import { isDead, shownName, sortOf } from "./entities";

/** A box that finds entities by name, in any sector. */
export function EntitySearch(props: {
  label: string;
  placeholder: string;
  type?: EntityType;
  onPick: (entity: EntitySummary) => void;
}) {
  const { type } = props;
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const list = useId();
  const name = useSettled(text.trim(), 150);
  const found = usePoll(
    async (options) =>
      name === "" ? undefined : api.inspect.findEntities({ name, type, pageSize: 8 }, options),
    [name, type],
  );
  const entities = (name === text.trim() && found.data?.entities) || [];
  const open = text.trim() !== "";

  function retype(value: string) {
    setText(value);
    setActive(0);
  }
  function pick(entity: EntitySummary | undefined) {
    if (!entity) return;
    setText("");
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    props.onPick(entity);
  }
  function press(event: KeyboardEvent) {
    if (!open) return;
    if (event.key === "ArrowDown") setActive(Math.min(active + 1, entities.length - 1));
    else if (event.key === "ArrowUp") setActive(Math.max(active - 1, 0));
    else if (event.key === "Enter") pick(entities[active]);
    else if (event.key === "Escape") setText("");
    else return;
    event.preventDefault();
  }

  const option = (entity: EntitySummary, at: number) => (
    <div
      key={entity.id}
      id={`${list}-${at}`}
      role="option"
      aria-selected={at === active}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => pick(entity)}
    >
      <i class="swatch" style={{ background: typeColours[entity.type] }} />
      <span class="grow clipped">
        <bdi>{shownName(entity)}</bdi> <small>{isDead(entity) ? "dead" : sortOf(entity)}</small>
      </span>
      <small>{spaced(entity.map)}</small>
    </div>
  );

  return (
    <div class="search">
      <input
        type="text"
        role="combobox"
        autocomplete="off"
        aria-label={props.label}
        aria-expanded={open}
        aria-controls={list}
        aria-activedescendant={entities[active] && `${list}-${active}`}
        placeholder={props.placeholder}
        value={text}
        onInput={(event) => retype(event.currentTarget.value)}
        onBlur={() => setText("")}
        onKeyDown={press}
      />
      {open && (
        <div id={list} role="listbox" aria-label="Matches">
          <Loaded from={name === text.trim() ? found : {}}>
            {() =>
              entities.length > 0 ? entities.map(option) : <Empty>Nobody has that name.</Empty>
            }
          </Loaded>
        </div>
      )}
    </div>
  );
}
