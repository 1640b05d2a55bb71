// The admin's token. It lasts as long as the tab, and never enters a URL or a cookie.
import { computed, signal } from "@preact/signals";

const storageKey = "yonder.token";

export const token = signal(sessionStorage.getItem(storageKey) ?? "");

/** Why the server last refused the token, until another is given. */
export const denial = signal<string>();

export function setToken(value: string): void {
  sessionStorage.setItem(storageKey, value);
  token.value = value;
  denial.value = undefined;
}

function claimsOf(jwt: string): { sub?: unknown; role?: unknown } {
  try {
    const payload = (jwt.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
    return { ...(JSON.parse(atob(payload)) as object) };
  } catch {
    return {};
  }
}

/** What the token says of its holder. It decides only what is offered: the server checks each call. */
export const admin = computed(() => {
  if (token.value === "") return undefined;
  const { sub, role } = claimsOf(token.value);
  return { name: typeof sub === "string" ? sub : "", operator: role === "operator" };
});

/** A server that answers with no token is in `--dev`, where everybody is an operator. */
export const mayAct = computed(() => admin.value?.operator ?? true);
