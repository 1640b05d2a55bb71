#include "tools/chronicle/charts.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/chronicle/markup.h"

namespace yonder::chronicle {
namespace {

constexpr double left_margin = 38;
constexpr double top_margin = 8;
constexpr double right_margin = 6;
constexpr double bottom_margin = 20;
constexpr std::size_t max_marks = 400;

// The least of 1, 2, 5, 10, 20 and so on that covers `most` in so many steps.
std::int64_t round_step(std::int64_t most, std::int64_t steps) {
  for (std::int64_t power = 1;; power *= 10)
    for (const std::int64_t digit : {1, 2, 5})
      if (digit * power * steps >= most) return digit * power;
}

// Counts always rise from zero, so that a small change looks small.
struct Plot {
  double width = 0;
  double height = 0;
  GameTime from;
  GameTime to;
  std::int64_t step = 1;
  std::int64_t top = 1;

  double x(GameTime time) const {
    const double part = days_in(std::clamp(time, from, to) - from) / days_in(to - from);
    return left_margin + part * (width - left_margin - right_margin);
  }
  double y(std::int64_t count) const {
    const double part = static_cast<double>(count) / static_cast<double>(top);
    return height - bottom_margin - part * (height - bottom_margin - top_margin);
  }
};

Plot plot_for(const Chronicle& chronicle, const Chart& chart) {
  const std::int64_t most = std::max<std::int64_t>(std::ranges::max(chart.counts), 1);
  const std::int64_t step = round_step(most, chart.wide ? 7 : 4);
  const GameTime from = chronicle.censuses.front().at;
  return {.width = chart.wide ? 960.0 : 300.0,
          .height = chart.wide ? 240.0 : 110.0,
          .from = from,
          .to = std::max(chronicle.censuses.back().at, from + game_hour),
          .step = step,
          .top = (most + step - 1) / step * step};
}

std::string axes_of(const Plot& plot, bool wide) {
  std::string svg;
  for (std::int64_t count = 0; count <= plot.top; count += plot.step) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
        left_margin, plot.y(count), plot.width - right_margin, left_margin - 6, count);
  }
  const std::int64_t step = round_step(day_of(plot.to) + 1, wide ? 10 : 4);
  for (std::int64_t day = step; day <= day_of(plot.to) + 1; day += step) {
    const GameTime dawn = GameTime{} + (day - 1) * game_day;
    if (dawn < plot.from || plot.x(dawn) > plot.width - left_margin / 2) continue;
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">day {}</text>)",
                       plot.x(dawn), plot.height - 4, day);
  }
  return svg;
}

std::string marks_of(const World& world, const Chronicle& chronicle, const Plot& plot) {
  // More would hide the line.
  if (chronicle.occurrences.size() > max_marks) return {};
  std::string svg;
  for (const Occurrence& it : chronicle.occurrences) {
    svg += fmt::format(
        R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{}, {}</title></rect>)",
        plot.x(it.began_at), top_margin, std::max(plot.x(it.ended_at) - plot.x(it.began_at), 2.0),
        plot.y(0) - top_margin, escaped(world.events[it.event].name), to_string(it.began_at));
  }
  return svg;
}

std::string line_of(const Chronicle& chronicle, const Chart& chart, const Plot& plot) {
  std::string path = fmt::format("M{} {:.1f}", left_margin, plot.y(chart.counts.front()));
  for (std::size_t at = 1; at < chart.counts.size(); ++at) {
    if (chart.counts[at] != chart.counts[at - 1])
      path += fmt::format("H{:.1f}V{:.1f}", plot.x(chronicle.censuses[at].at),
                          plot.y(chart.counts[at]));
  }
  path += fmt::format("H{:.1f}", plot.x(plot.to));
  return fmt::format(R"(<path class="area" d="{0}V{1:.1f}H{2}Z"/><path class="line" d="{0}"/>)",
                     path, plot.y(0), left_margin);
}

}  // namespace

std::string figure_of(const World& world, const Chronicle& chronicle, const Chart& chart) {
  const Plot plot = plot_for(chronicle, chart);
  const std::string summary = fmt::format("{} to {}, least {}", chart.counts.front(),
                                          chart.counts.back(), std::ranges::min(chart.counts));
  return fmt::format(
      R"(<figure><figcaption><b>{0}</b> {1}</figcaption><svg viewBox="0 0 {2} {3}" role="img" aria-label="{0}: {1}">{4}{5}{6}</svg></figure>)"
      "\n",
      escaped(chart.title), summary, plot.width, plot.height, axes_of(plot, chart.wide),
      line_of(chronicle, chart, plot), chart.wide ? marks_of(world, chronicle, plot) : "");
}

}  // namespace yonder::chronicle
