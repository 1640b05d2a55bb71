import type { ComponentChildren, ComponentType } from "preact";

import { href, route } from "../app/route";

export function Panel(props: {
  title: string;
  class?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class={`panel ${props.class ?? ""}`} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

export type Tone = "good" | "bad" | "warn" | "info" | "plain";

export function Badge(props: { tone?: Tone; title?: string; children: ComponentChildren }) {
  return (
    <span class={`badge ${props.tone ?? "plain"}`} title={props.title}>
      {props.children}
    </span>
  );
}

export function Meter(props: { label: string; value: number; most: number; tone: Tone }) {
  const { label, value, most, tone } = props;
  const share = most > 0 ? Math.max(0, Math.min(1, value / most)) : 0;
  return (
    <div
      class={`meter ${tone}`}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={most}
    >
      <i style={{ width: `${share * 100}%` }} />
      <span>{label}</span>
      <span>
        {Math.round(value)} / {Math.round(most)}
      </span>
    </div>
  );
}

/** Names and their values. One whose value is empty is left out. */
export function Facts({ of }: { of: [string, ComponentChildren][] }) {
  const given = of.filter(([, value]) => value !== undefined && value !== "" && value !== false);
  return (
    <dl class="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Figure(props: { label: string; children: ComponentChildren }) {
  return (
    <div class="figure">
      <strong>{props.children}</strong>
      <span>{props.label}</span>
    </div>
  );
}

export interface Page {
  name: string;
  title: string;
  component: ComponentType;
}

/** A view's pages as tabs, with the one that the URL names below them. */
export function Pages({ view, pages }: { view: string; pages: [Page, ...Page[]] }) {
  const shown = pages.find(({ name }) => name === route.value.page) ?? pages[0];
  return (
    <div class="pages">
      <nav class="tabs" aria-label="Pages">
        {pages.map((page) => (
          <a
            key={page.name}
            href={href(`${view}/${page.name}`)}
            aria-current={page === shown ? "page" : undefined}
          >
            {page.title}
          </a>
        ))}
      </nav>
      <div class="page">
        <shown.component />
      </div>
    </div>
  );
}
