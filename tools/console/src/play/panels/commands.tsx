// The commands that the world's content defines, each as a form made from its parameters.
import { ValueType, type CustomCommand, type NamedValue, type Parameter } from "@proto/custom";
import { useState } from "preact/hooks";

import { Button, Form, Input, Select } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { capitalised, spaced } from "../../ui/text";
import type { Playing } from "../game";
import type { Names } from "../names";

/** What is no number goes as text, for the server to refuse in its own words. */
function valueOf({ type }: Parameter, text: string, names: Names): NamedValue["value"] {
  if (type === ValueType.BOOLEAN) return { case: "boolean", value: text === "true" };
  if (type === ValueType.ITEM) return { case: "itemId", value: names.items.idOf(text) };
  if (type === ValueType.ENTITY) return { case: "entityId", value: BigInt(text) };
  if (type === ValueType.INTEGER && /^-?\d{1,18}$/.test(text))
    return { case: "integer", value: BigInt(text) };
  if (type === ValueType.NUMBER && Number.isFinite(Number(text)))
    return { case: "number", value: Number(text) };
  return { case: "text", value: text };
}

function choicesOf({ type, choices }: Parameter, names: Names): string[] {
  if (type === ValueType.BOOLEAN) return ["true", "false"];
  return type === ValueType.ITEM && choices.length === 0
    ? names.items.all.map(({ name }) => name)
    : choices;
}

function Command({ command, game, picture }: Playing & { command: CustomCommand }) {
  const [texts, setTexts] = useState<Record<string, string>>({});
  const targetId = game.targetId.value;

  function perform() {
    const given = command.parameters.flatMap((parameter) => {
      const target = targetId === 0n ? "" : targetId.toString();
      const text = parameter.type === ValueType.ENTITY ? target : texts[parameter.name];
      return text ? [{ parameter, text }] : [];
    });
    void game.commandOnce((names) => ({
      case: "perform",
      value: {
        commandId: names.commands.idOf(command.name),
        arguments: given.map(({ parameter, text }) => ({
          name: parameter.name,
          value: valueOf(parameter, text, names),
        })),
      },
    }));
  }

  function control(parameter: Parameter) {
    const { name, type, required } = parameter;
    if (type === ValueType.ENTITY) {
      return (
        <small key={name} class="grow clipped">
          {picture.watched().nameFor(targetId) ?? "Choose a target"}
        </small>
      );
    }
    const choices = choicesOf(parameter, picture.names.value);
    const common = {
      label: name,
      required,
      value: texts[name] ?? "",
      onChange: (text: string) => setTexts({ ...texts, [name]: text }),
    };
    if (choices.length > 0)
      return <Select key={name} {...common} blank={spaced(name)} choices={choices} />;
    return <Input key={name} {...common} placeholder={spaced(name)} />;
  }

  return (
    <Form class="row command" onSubmit={perform}>
      <Button small>{capitalised(spaced(command.name))}</Button>
      {command.parameters.map(control)}
    </Form>
  );
}

export function Commands(playing: Playing) {
  const commands = playing.picture.names.value.commands.all;
  if (commands.length === 0) return null;
  return (
    <Panel title="This world's commands">
      {commands.map((command) => (
        <Command key={command.name} {...playing} command={command} />
      ))}
    </Panel>
  );
}
