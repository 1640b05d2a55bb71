// What stands where an answer would: loading, empty and failed.
import { CircleAlert, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

import { isPassing, sentenceOf } from "../api/errors";
import { refreshAll, type Polled } from "../api/poll";
import { Button } from "./controls";

export function Loading({ children = "Loading…" }: { children?: ComponentChildren }) {
  return (
    <div class="state loading" role="status">
      <i class="spinner" />
      {children}
    </div>
  );
}

export function Empty(props: { icon?: LucideIcon; children: ComponentChildren }) {
  return (
    <div class={props.icon ? "state" : "nothing"}>
      {props.icon && <props.icon size={28} />}
      {props.children}
    </div>
  );
}

export function Problem({ children }: { children: ComponentChildren }) {
  return (
    <div class="problem" role="alert">
      <CircleAlert size={15} />
      <span>{children}</span>
    </div>
  );
}

export function Loaded<T>(props: { from: Polled<T>; children: (data: T) => ComponentChildren }) {
  const { data, error } = props.from;
  if (data !== undefined) return <>{props.children(data)}</>;
  if (error === undefined) return <Loading />;
  return (
    <div class="state">
      <Problem>{sentenceOf(error)}</Problem>
      {isPassing(error) ? (
        "Trying again…"
      ) : (
        <Button small onClick={refreshAll}>
          Try again
        </Button>
      )}
    </div>
  );
}
