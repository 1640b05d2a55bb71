#include "tools/tuning/plots.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include "tools/chronicle/markup.h"

namespace yonder::tuning {
namespace {

using chronicle::escaped;

constexpr float plot_width = 400;
constexpr float plot_height = 220;
constexpr std::size_t most_plotted_points = 1500;
constexpr std::array curve_colours{"#999", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00"};

struct PlotFrame {
  glm::vec2 least{INFINITY};
  glm::vec2 most{-INFINITY};
  bool is_map = false;

  glm::vec2 pixel_of(glm::vec2 point) const {
    const glm::vec2 share = (point - least) / (most - least);
    return {share.x * plot_width, (is_map ? share.y : 1 - share.y) * plot_height};
  }
};

PlotFrame frame_of(const LinePlot& plot) {
  PlotFrame frame{.least = glm::vec2{plot.is_map ? INFINITY : 0},
                  .most = glm::vec2{plot.is_map ? -INFINITY : 0},
                  .is_map = plot.is_map};
  for (const Curve& curve : plot.curves) {
    for (const glm::vec2 point : curve.points) {
      frame.least = glm::min(frame.least, point);
      frame.most = glm::max(frame.most, point);
    }
  }
  glm::vec2 size = glm::max(frame.most - frame.least, 1e-3F);
  if (plot.is_map)
    size = glm::vec2{plot_width, plot_height} * std::max(size.x / plot_width, size.y / plot_height);
  frame.most = frame.least + size;
  return frame;
}

// At a round interval, of which there are two to five.
std::vector<float> grid_between(float least, float most) {
  float step = std::pow(10.0F, std::floor(std::log10((most - least) / 2)));
  if ((most - least) / step > 10) step *= 5;
  if ((most - least) / step > 5) step *= 2;
  std::vector<float> lines;
  for (int nth = 0; nth < 6; ++nth) {
    const float line = (std::ceil(least / step) + static_cast<float>(nth)) * step;
    if (line <= most) lines.push_back(line);
  }
  return lines;
}

std::string grid_of(const PlotFrame& frame) {
  std::string svg;
  for (const float x : grid_between(frame.least.x, frame.most.x)) {
    svg += fmt::format(
        R"(<path d="M{0:.1f} 0V{1}"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3:g}</text>)",
        frame.pixel_of({x, 0}).x, plot_height, plot_height + 14, x);
  }
  for (const float y : grid_between(frame.least.y, frame.most.y)) {
    svg += fmt::format(
        R"(<path d="M0 {0:.1f}H{1}"/><text x="-5" y="{0:.1f}" dy="4" text-anchor="end">{2:g}</text>)",
        frame.pixel_of({0, y}).y, plot_width, y);
  }
  return svg;
}

}  // namespace

std::string figure_of(const LinePlot& plot) {
  const PlotFrame frame = frame_of(plot);
  std::string svg = grid_of(frame);
  std::string legend;
  for (std::size_t nth = 0; nth < plot.curves.size(); ++nth) {
    const Curve& curve = plot.curves[nth];
    const char* colour = curve_colours.at(nth % curve_colours.size());
    svg += fmt::format(R"(<polyline stroke="{}" points=")", colour);
    const std::size_t stride = 1 + curve.points.size() / most_plotted_points;
    for (std::size_t at = 0; at < curve.points.size(); at += stride) {
      const glm::vec2 pixel = frame.pixel_of(curve.points[at]);
      svg += fmt::format("{:.1f},{:.1f} ", pixel.x, pixel.y);
    }
    svg += fmt::format(R"("><title>{}</title></polyline>)", escaped(curve.name));
    legend +=
        fmt::format(R"( <span style="color:{}">&#9632; {}</span>)", colour, escaped(curve.name));
  }
  return fmt::format(
      R"(<figure><figcaption><b>{}</b><br>{}</figcaption><svg role="img" viewBox="-50 -10 {} {}">{})"
      R"(<text x="{}" y="{}" text-anchor="end">{}</text></svg></figure>)"
      "\n",
      escaped(plot.title), legend, plot_width + 70, plot_height + 44, svg, plot_width,
      plot_height + 29, escaped(plot.x_unit));
}

std::string page_around(const std::string& title, const std::string& body) {
  constexpr std::string_view style =
      "body{font:15px system-ui,sans-serif;margin:2em auto;max-width:64em;padding:0 1em}"
      "figure{display:inline-block;margin:.5em 0;width:31em;max-width:100%;vertical-align:top}"
      "svg text{font-size:11px;fill:#555}svg path{stroke:#e5e5e5}"
      "polyline{fill:none;stroke-width:1.3}td,th{padding:.2em 1em .2em 0;text-align:left}";
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{0}</title>"
      "<style>{1}</style>\n<h1>{0}</h1>\n{2}</html>\n",
      escaped(title), style, body);
}

void save_page(const std::filesystem::path& file, const std::string& page) {
  std::ofstream out(file, std::ios::binary);
  out << page;
  out.close();
  if (!out) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace yonder::tuning
