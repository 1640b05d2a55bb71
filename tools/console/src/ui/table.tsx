import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { IconButton } from "./controls";
import { Empty } from "./states";
import { number } from "./text";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  align?: "right";
}

export function Table<Row>(props: {
  rows: readonly Row[];
  columns: Column<Row>[];
  /** What to say when there are no rows. */
  empty: string;
  keyOf?: (row: Row) => string | number | bigint;
  marked?: (row: Row) => boolean;
}) {
  if (props.rows.length === 0) return <Empty>{props.empty}</Empty>;
  const { columns } = props;
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map(({ title, align }) => (
              <th key={title} class={align} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, at) => (
            <tr key={props.keyOf?.(row) ?? at} class={props.marked?.(row) ? "marked" : undefined}>
              {columns.map(({ title, align, cell }) => (
                <td key={title} class={align}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export interface Paging {
  pageToken: string;
  /** Those of the pages before this one, and its own. */
  trail: string[];
  setTrail: (trail: string[]) => void;
}

/** Walks a paged list, and starts again when `filters` changes. */
export function usePaging(filters = ""): Paging {
  const [state, setState] = useState({ filters, trail: [] as string[] });
  const trail = state.filters === filters ? state.trail : [];
  return {
    pageToken: trail.at(-1) ?? "",
    trail,
    setTrail: (next) => setState({ filters, trail: next }),
  };
}

export function Pager(props: { paging: Paging; next: string; total?: bigint }) {
  const { trail, setTrail } = props.paging;
  if (trail.length === 0 && props.next === "") return null;
  return (
    <div class="pager">
      {props.total !== undefined && <span>{number(props.total)} in all</span>}
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={trail.length === 0}
        onClick={() => setTrail(trail.slice(0, -1))}
      />
      Page {trail.length + 1}
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={props.next === ""}
        onClick={() => setTrail([...trail, props.next])}
      />
    </div>
  );
}
