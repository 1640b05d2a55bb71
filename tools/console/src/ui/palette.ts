/** For canvases, which cannot read the same colours from theme.css. */
export const palette = {
  font: '"Inter", system-ui, sans-serif',
  background: "#0e1116",
  line: "#2a3340",
  text: "#e6ebf2",
  muted: "#9aa7b8",
  accent: "#f2b552",
  good: "#5fd08f",
  bad: "#ff8178",
  info: "#6cb6ff",
};
