// Where the user is. All of it is in the URL's fragment, as in #/society/ledger?role=innkeeper, so
// any view can be bookmarked or sent to a colleague.
import { signal } from "@preact/signals";

export type Params = Record<string, string | number | bigint | undefined>;

/** `visit` rises with each link that is followed, and not when a view changes its parameters. */
function read(visit: number) {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  const [view = "", page = ""] = path.split("/");
  return { visit, path, view, page, params: new URLSearchParams(query) };
}

export const route = signal(read(0));
addEventListener("hashchange", () => (route.value = read(route.peek().visit + 1)));

export function href(path: string, params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined && value !== "") query.set(name, String(value));
  }
  const text = query.toString();
  return text === "" ? `#/${path}` : `#/${path}?${text}`;
}

export function go(path: string, params?: Params): void {
  location.hash = href(path, params);
}

export function param(name: string): string {
  return route.value.params.get(name) ?? "";
}

/** Zero when it is missing, or no id. */
export function idParam(name: string): bigint {
  const text = param(name);
  return /^\d{1,20}$/.test(text) ? BigInt.asUintN(64, BigInt(text)) : 0n;
}

/** Changes the present view's parameters, with no new entry in the browser's history. */
export function setParams(changes: Params): void {
  const { visit, path, params } = route.peek();
  history.replaceState(null, "", href(path, { ...Object.fromEntries(params), ...changes }));
  route.value = read(visit);
}
