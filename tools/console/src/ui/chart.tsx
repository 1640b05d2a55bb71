import "uplot/dist/uPlot.min.css";

import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

import { palette } from "./palette";
import { number } from "./text";

export interface Series {
  label: string;
  values: (number | null)[];
  bars?: boolean;
}

interface ChartProps {
  label: string;
  xs: number[];
  series: Series[];
  /** Both are read once, when the chart is made. */
  xLabel: (x: number) => string;
  xSteps?: number[];
  height?: number;
  /** For a large quantity that changes little. */
  closeUp?: boolean;
}

const colours = [palette.accent, palette.info, palette.good, palette.bad, "#d2a8ff", "#7ee0d6"];

function optionsOf({ series, xLabel, xSteps, height = 190, closeUp }: ChartProps): uPlot.Options {
  const axis = {
    stroke: palette.muted,
    font: `11px ${palette.font}`,
    grid: { stroke: palette.line, width: 1 },
    ticks: { show: false },
  };
  return {
    width: 300,
    height,
    padding: [10, 24, 0, 0],
    cursor: { drag: { x: false }, y: false },
    scales: {
      x: { time: false },
      y: {
        range: (_, least, most) =>
          closeUp ? [Math.max(0, least - 5), most + 5] : [0, (most || 1) * 1.1],
      },
    },
    axes: [
      { ...axis, size: 30, space: 90, incrs: xSteps, values: (_, xs) => xs.map(xLabel) },
      { ...axis, size: 46 },
    ],
    series: [
      { label: "At", value: (_, x, __, at) => (at === null ? "" : xLabel(x)) },
      ...series.map(({ label, bars }, nth): uPlot.Series => {
        const colour = colours[nth % colours.length] ?? palette.text;
        return {
          label,
          stroke: colour,
          fill: bars ? `${colour}99` : series.length === 1 ? `${colour}18` : undefined,
          width: bars ? 1 : 2,
          points: { show: false },
          paths: bars ? uPlot.paths.bars?.({ size: [0.7, 24] }) : undefined,
          // With no cursor over the chart, the legend gives the latest values.
          value(plot, _, column, at) {
            const value = plot.data[column]?.[at ?? plot.data[0].length - 1];
            return typeof value === "number" ? number(value) : "";
          },
        };
      }),
    ],
  };
}

export function Chart(props: ChartProps) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const labels = props.series.map(({ label }) => label).join("\n");

  useEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const made = new uPlot(optionsOf(props), undefined, element);
    const resizing = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: made.height }),
    );
    resizing.observe(element);
    plot.current = made;
    return () => {
      resizing.disconnect();
      made.destroy();
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only other series need another chart
  }, [labels]);

  useEffect(() => plot.current?.setData([props.xs, ...props.series.map(({ values }) => values)]));

  return <div ref={host} class="chart" role="figure" aria-label={props.label} />;
}
