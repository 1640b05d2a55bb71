// Calendar time is in milliseconds from the midnight that begins day 1.

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

export interface Almanac {
  weekdays: string[];
  months: { name: string; days: number }[];
}

export function dayOf(ms: number | bigint): number {
  return Math.floor(Number(ms) / dayMs) + 1;
}

export function clockOf(ms: number | bigint): string {
  // A row of a schedule may have begun on the eve of day 1.
  const minutes = Math.floor((Number(ms) - (dayOf(ms) - 1) * dayMs) / minuteMs);
  const digits = (value: number) => String(value).padStart(2, "0");
  return `${digits(Math.floor(minutes / 60))}:${digits(minutes % 60)}`;
}

export function weekdayOf({ weekdays }: Almanac, day: number): string {
  return weekdays[(day - 1) % weekdays.length] ?? "";
}

/** As "Monday 3 Thaw, year 1". */
export function dateOf(almanac: Almanac, day: number): string {
  const yearDays = almanac.months.reduce((sum, month) => sum + month.days, 0);
  const year = Math.floor((day - 1) / yearDays) + 1;
  let date = (day - 1) % yearDays;
  for (const month of almanac.months) {
    if (date < month.days)
      return `${weekdayOf(almanac, day)} ${date + 1} ${month.name}, year ${year}`;
    date -= month.days;
  }
  return `Day ${day}`;
}
