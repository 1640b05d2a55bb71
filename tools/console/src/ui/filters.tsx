// Controls whose values live in the URL.
import { param, setParams } from "../app/route";
import { Input, Select, type Choice } from "./controls";
import { useSettled } from "./settled";
import { spaced } from "./text";

export function ChoiceFilter(props: { name: string; all: string; choices: readonly Choice[] }) {
  const { name, all, choices } = props;
  return (
    <Select
      label={spaced(name)}
      blank={all}
      value={param(name)}
      choices={choices.map((each) => (typeof each === "string" ? [each, spaced(each)] : each))}
      onChange={(value) => setParams({ [name]: value })}
    />
  );
}

export function TextFilter({ name, label }: { name: string; label: string }) {
  return (
    <Input
      type="search"
      label={label}
      placeholder={label}
      value={param(name)}
      onChange={(value) => setParams({ [name]: value })}
    />
  );
}

/** What a TextFilter holds, once the typing has paused. */
export function useTextFilter(name: string): string {
  return useSettled(param(name).trim(), 250);
}
