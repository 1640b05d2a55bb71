#include "tests/prediction/mesh.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <queue>
#include <set>
#include <utility>

namespace yonder::prediction {
namespace {

// The server's 32-bit positions may lie this far outside an edge that they run along.
constexpr double slack_m = 1e-4;

// How far `point` lies on the inner side of the edge from `a` to `b`.
double depth(Point a, Point b, Point point) {
  const Point edge = b - a;
  return dot({edge.z, -edge.x}, point - a) / length(edge);
}

// The shares of the line between which it is in the polygon. They cross when it never is.
std::pair<double, double> clip(const Polygon& polygon, Point from, Point to) {
  double enters = 0;
  double leaves = 1;
  Point a = polygon.back();
  for (const Point b : polygon) {
    const double first = depth(a, b, from) + slack_m;
    const double last = depth(a, b, to) + slack_m;
    if (first < 0 && last < 0) return {1, 0};
    if (first < 0) enters = std::max(enters, first / (first - last));
    if (last < 0) leaves = std::min(leaves, first / (first - last));
    a = b;
  }
  return {enters, leaves};
}

// A straight run between two places, which may yet prove to leave the polygons.
struct Leg {
  double least_total_m = 0;
  double so_far_m = 0;
  std::size_t from = 0;
  std::size_t to = 0;

  bool operator>(const Leg& other) const { return least_total_m > other.least_total_m; }
};

}  // namespace

Mesh::Mesh(const std::vector<Polygon>& polygons) {
  for (const Polygon& polygon : polygons) {
    const auto [west, east] = std::ranges::minmax(polygon, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(polygon, {}, &Point::z);
    faces_.push_back(
        {polygon, {west.x - slack_m, north.z - slack_m}, {east.x + slack_m, south.z + slack_m}});
  }
  std::set<std::pair<double, double>> seen;
  for (const Polygon& polygon : polygons) {
    for (const Point vertex : polygon) {
      if (seen.emplace(vertex.x, vertex.z).second && juts(vertex)) corners_.push_back(vertex);
    }
  }
}

// A*, which checks a leg only when it is the most promising.
std::vector<Point> Mesh::path(Point from, Point goal) const {
  std::vector<Point> places{from, goal};
  places.insert(places.end(), corners_.begin(), corners_.end());
  std::vector<std::optional<std::size_t>> before(places.size());
  std::priority_queue<Leg, std::vector<Leg>, std::greater<>> legs;
  for (legs.emplace(); !before[1];) {
    if (legs.empty()) return {};
    const Leg leg = legs.top();
    legs.pop();
    if (before[leg.to] || !covers(places[leg.from], places[leg.to])) continue;
    before[leg.to] = leg.from;
    for (std::size_t next = 0; next < places.size(); ++next) {
      const double so_far_m = leg.so_far_m + distance(places[leg.to], places[next]);
      if (!before[next])
        legs.push({so_far_m + distance(places[next], goal), so_far_m, leg.to, next});
    }
  }
  std::vector<Point> corners;
  for (std::size_t place = 1; place != 0; place = *before[place]) corners.push_back(places[place]);
  corners.push_back(from);
  std::ranges::reverse(corners);
  return corners;
}

bool Mesh::covers(Point from, Point to) const {
  const Point low{std::min(from.x, to.x), std::min(from.z, to.z)};
  const Point high{std::max(from.x, to.x), std::max(from.z, to.z)};
  std::vector<std::pair<double, double>> spans;
  for (const Face& face : faces_) {
    if (face.max.x < low.x || face.min.x > high.x || face.max.z < low.z || face.min.z > high.z)
      continue;
    const auto span = clip(face.outline, from, to);
    if (span.first <= span.second) spans.push_back(span);
  }
  std::ranges::sort(spans);
  double reached = 0;
  for (const auto& [enters, leaves] : spans) {
    if (enters <= reached) reached = std::max(reached, leaves);
  }
  return reached >= 1;
}

// The polygons of a tile map have their edges along the axes.
bool Mesh::juts(Point vertex) const {
  constexpr std::array<Point, 4> probes{
      {{0.01, 0.01}, {0.01, -0.01}, {-0.01, 0.01}, {-0.01, -0.01}}};
  return std::ranges::count_if(
             probes, [&](Point probe) { return covers(vertex + probe, vertex + probe); }) == 3;
}

}  // namespace yonder::prediction
