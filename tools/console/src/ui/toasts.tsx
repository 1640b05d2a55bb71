import { signal } from "@preact/signals";
import { X } from "lucide-preact";

import { IconButton } from "./controls";

interface Toast {
  key: number;
  text: string;
  tone: "good" | "bad";
}

const toasts = signal<Toast[]>([]);
const mostToasts = 4;
let lastKey = 0;

function dismiss(key: number) {
  toasts.value = toasts.value.filter((each) => each.key !== key);
}

export function toast(text: string, tone: Toast["tone"] = "good"): void {
  const key = ++lastKey;
  const others = toasts.value.filter((each) => each.text !== text);
  toasts.value = [...others, { key, text, tone }].slice(-mostToasts);
  setTimeout(() => dismiss(key), tone === "bad" ? 9000 : 4000);
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map(({ key, text, tone }) => (
        <div key={key} class={`toast ${tone}`}>
          <span>{text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(key)} />
        </div>
      ))}
    </div>
  );
}
