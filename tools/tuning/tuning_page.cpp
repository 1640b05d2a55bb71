#include <fmt/core.h>

#include "tools/chronicle/markup.h"
#include "tools/tuning/plots.h"
#include "tools/tuning/tune.h"

namespace yonder::tuning {
namespace {

Curve over_time(std::string name, const std::vector<TrialTick>& trace, float TrialTick::* what) {
  Curve curve{std::move(name)};
  for (const TrialTick& tick : trace)
    curve.points.emplace_back(static_cast<float>(curve.points.size()) * tick_seconds, tick.*what);
  return curve;
}

Curve from_above(std::string name, const std::vector<TrialTick>& trace) {
  Curve curve{std::move(name)};
  for (const TrialTick& tick : trace) curve.points.emplace_back(tick.position.x, tick.position.z);
  return curve;
}

std::string figures_of(const Comparison& lap) {
  Curve middle{"the course's middle"};
  for (const CoursePoint& point : lap.plan.course->points)
    middle.points.emplace_back(point.at.x, point.at.z);
  const float seconds = static_cast<float>(lap.trace_after.size()) * tick_seconds;
  return figure_of({"The lap from above",
                    "metres",
                    {middle, from_above("first guess", lap.trace_before),
                     from_above("tuned", lap.trace_after)},
                    true}) +
         figure_of({"Metres to the right of its line",
                    "seconds",
                    {{"its line", {{0, 0}, {seconds, 0}}},
                     over_time("first guess", lap.trace_before, &TrialTick::aside_m),
                     over_time("tuned", lap.trace_after, &TrialTick::aside_m)}}) +
         figure_of({"Metres a second",
                    "seconds",
                    {over_time("planned", lap.trace_after, &TrialTick::planned_m_per_s),
                     over_time("first guess", lap.trace_before, &TrialTick::m_per_s),
                     over_time("tuned", lap.trace_after, &TrialTick::m_per_s)}});
}

std::string row_of(const Comparison& lap) {
  return fmt::format("<tr><td>{}<td>{:.3g} m<td>{:.3g} m<td>{:.0f}%\n",
                     chronicle::escaped(lap.name), lap.before.error_m(), lap.after.error_m(),
                     lap.cut() * 100);
}

}  // namespace

std::string page_of(std::span<const Tuned> tuned) {
  std::string body;
  for (const Tuned& one : tuned) {
    body += fmt::format(
        "<h2>{}</h2>\n<p>The first guess is by {}. It was tuned on the first of these courses, and "
        "its laps are drawn on the second.\n<table><tr><th>Course<th>Error "
        "before<th>After<th>Cut\n{}",
        chronicle::escaped(one.kind), name_of(one.guess), row_of(one.tuned_on));
    for (const Comparison& lap : one.unseen) body += row_of(lap);
    Curve errors{"best so far", {{0, one.tuned_on.before.error_m()}}};
    for (const float error_m : one.errors_m)
      errors.points.emplace_back(static_cast<float>(errors.points.size()), error_m);
    body += "</table>\n";
    body += figures_of(one.unseen.front());
    body += figure_of({"Error while annealing, in metres", "laps", {errors}});
  }
  return page_around("Tuning", body);
}

}  // namespace yonder::tuning
