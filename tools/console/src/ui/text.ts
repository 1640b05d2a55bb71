// Turning the server's values into words.

/** A name from content, as a person would write it: `guest_rooms` is "guest rooms". */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The name of an enum's value, in lower case. One from a later server is "unknown". */
export function wordOf(names: Record<number, string>, value: number): string {
  return spaced(names[value] ?? "unknown").toLowerCase();
}

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function number(value: number | bigint): string {
  return numbers.format(value);
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** As seen from above. */
export function pointText(point: { x: number; z: number } | undefined): string {
  return point ? `${point.x.toFixed(1)}, ${point.z.toFixed(1)}` : "";
}

export function counted(count: number | bigint, one: string, many = `${one}s`): string {
  return `${number(count)} ${Number(count) === 1 ? one : many}`;
}

/** A length of time, in its two largest units. */
export function duration(ms: number | bigint): string {
  const seconds = Number(ms) / 1000;
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const pair = (large: string, rest: number, unit: string) =>
    rest === 0 ? large : `${large} ${rest} ${unit}`;
  if (hours === 0) return `${minutes} min`;
  if (hours < 24) return pair(`${hours} h`, minutes % 60, "min");
  return pair(`${Math.floor(hours / 24)} d`, hours % 24, "h");
}

/** A colour that stays with a name, light enough for dark text. */
export function colourOf(name: string): string {
  let hash = 2166136261;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 16777619);
  return `hsl(${(hash >>> 0) % 360} 48% 68%)`;
}

/** A moment of the real world, in the user's own zone. */
export function wallTime(unixMs: bigint): string {
  return new Date(Number(unixMs)).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "medium",
  });
}
