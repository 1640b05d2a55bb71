import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  icon?: LucideIcon;
  tone?: "primary" | "danger" | "quiet";
  small?: boolean;
  title?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** With none, the button submits its form. */
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function Button({ icon: Icon, tone, small, pressed, children, ...rest }: ButtonProps) {
  return (
    <button
      type={rest.onClick ? "button" : "submit"}
      class={`button ${tone ?? ""} ${small ? "small" : ""}`}
      aria-pressed={pressed}
      {...rest}
    >
      {Icon && <Icon size={small ? 13 : 15} />}
      {children}
    </button>
  );
}

export function IconButton(props: {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick: () => unknown;
}) {
  const { icon: Icon, label, ...rest } = props;
  return (
    <button type="button" class="button quiet icon" aria-label={label} title={label} {...rest}>
      <Icon size={15} />
    </button>
  );
}

export function Field(props: { label: string; help?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <label>
        <span>{props.label}</span>
        {props.children}
      </label>
      {props.help && <small>{props.help}</small>}
    </div>
  );
}

interface ValueProps {
  value: string;
  onChange: (value: string) => void;
  /** For one that is in no Field. */
  label?: string;
  required?: boolean;
}

/** With `choices`, it suggests them, and still takes any text. */
export function Input(
  props: ValueProps & {
    type?: "text" | "password" | "search";
    placeholder?: string;
    choices?: readonly string[];
  },
) {
  const list = useId();
  return (
    <>
      <input
        type={(props.type ?? "text") as "text"}
        value={props.value}
        required={props.required}
        placeholder={props.placeholder}
        aria-label={props.label}
        list={props.choices && list}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      {props.choices && (
        <datalist id={list}>
          {props.choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** A value, or a value and its label. */
export type Choice = string | readonly [string, string];

export function Select(props: ValueProps & { choices: readonly Choice[]; blank?: string }) {
  const choices = props.choices.map((each) => (typeof each === "string" ? [each, each] : each));
  if (props.blank !== undefined) choices.unshift(["", props.blank]);
  if (!choices.some(([value]) => value === props.value)) choices.push([props.value, props.value]);
  return (
    <select
      value={props.value}
      required={props.required}
      aria-label={props.label}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {choices.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Check(props: {
  checked: boolean;
  title?: string;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="check" title={props.title}>
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

export function Form(props: {
  class?: string;
  onSubmit: () => unknown;
  children: ComponentChildren;
}) {
  return (
    <form
      class={props.class ?? "form"}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

/** Whether a key belongs to a field or a dialog, or to the browser, and so is no shortcut. */
export function isTyping(event: KeyboardEvent): boolean {
  const taken = event.target instanceof Element && event.target.closest("input, select, dialog");
  return Boolean(taken) || event.ctrlKey || event.metaKey || event.altKey;
}
