import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { IconButton } from "./controls";

/** Open for as long as it is rendered. The browser keeps the focus inside, and closes it on Esc. */
export function Dialog(props: {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, select")?.focus();
    return () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus());
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? "wide" : undefined}
      aria-label={props.title}
      onClose={props.onClose}
    >
      <header>
        <h2>{props.title}</h2>
        <IconButton icon={X} label="Close" onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}
