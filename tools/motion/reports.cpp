#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "sim/core/angles.h"
#include "tools/chronicle/markup.h"
#include "tools/motion/study.h"
#include "tools/tuning/plots.h"

namespace yonder::motion {
namespace {

using Json = nlohmann::ordered_json;

std::string lines_of(const std::vector<std::string>& flags) {
  std::string text;
  for (const std::string& flag : flags) text += fmt::format("  ! {}\n", flag);
  return text;
}

std::string columns_of(const Manoeuvres& at) {
  return fmt::format("{:7.1f} {:7.1f} {:7.1f}", at.m_per_s, at.stopping_m, at.turning_radius_m);
}

std::string where_it_lands(const Sweep& sweep) {
  if (std::abs(sweep.bearing_degrees) < 1) return "straight ahead";
  if (std::abs(sweep.bearing_degrees) > 179) return "straight behind";
  return fmt::format("{:.0f} degrees to the {}", std::abs(sweep.bearing_degrees),
                     sweep.bearing_degrees > 0 ? "left" : "right");
}

Json object_of(const Manoeuvres& at) {
  return {{"m_per_s", at.m_per_s},
          {"stopping_distance_m", at.stopping_m},
          {"turning_radius_m", at.turning_radius_m}};
}

std::string against_speed(const Handling& kind) {
  tuning::LinePlot plot{
      kind.kind + ", in metres", "metres a second", {{"stopping distance"}, {"turning radius"}}};
  for (const Manoeuvres& at : kind.by_speed) {
    plot.curves[0].points.emplace_back(at.m_per_s, at.stopping_m);
    plot.curves[1].points.emplace_back(at.m_per_s, at.turning_radius_m);
  }
  return tuning::figure_of(plot);
}

// As seen from above, with the user facing up the page.
std::string outline_of(const Attack& attack) {
  constexpr int parts = 60;
  tuning::Curve edge{"where it lands", {{0, 0}}};
  for (int part = 0; part <= parts; ++part) {
    const double share = static_cast<double>(part) / parts - 0.5;
    const Vec3 point = turned({0, 0, attack.reach_m},
                              attack.sweep.bearing_degrees + share * attack.sweep.arc_degrees);
    edge.points.emplace_back(-point.x, -point.z);
  }
  edge.points.emplace_back(0, 0);
  return tuning::figure_of(
      {attack.skill, "metres", {{"straight ahead", {{0, 0}, {0, -attack.reach_m}}}, edge}, true});
}

}  // namespace

std::string text_of(const Study& study) {
  std::string text =
      "------- walking -------  ------- running -------\n"
      "    m/s  stop m  turn m      m/s  stop m  turn m  kind\n";
  for (const Handling& kind : study.kinds) {
    text += fmt::format("{}  {}  {}\n{}", columns_of(kind.walking), columns_of(kind.running),
                        kind.kind, lines_of(kind.flags));
  }
  if (!study.patrols.empty()) text += "\nround s   lag s stray m  patrol\n";
  for (const PatrolTrial& trial : study.patrols) {
    text += fmt::format("{:7.1f} {:7.1f} {:7.2f}  {} of {} ({})\n{}", trial.round_s,
                        trial.worst_lag_s, trial.worst_stray_m, trial.kind, trial.label,
                        trial.spawn, lines_of(trial.flags));
  }
  if (!study.attacks.empty()) text += "\nreach m     arc  from s    to s  skill\n";
  for (const auto& [skill, reach_m, sweep] : study.attacks) {
    text += fmt::format("{:7.2f} {:7.0f} {:7.2f} {:7.2f}  {}, {}\n", reach_m, sweep.arc_degrees,
                        sweep.first_s, sweep.last_s, skill, where_it_lands(sweep));
  }
  return text + fmt::format("\noutliers: {}; kinds that cannot follow a route: {}\n",
                            study.outliers(), study.failed_patrols());
}

std::string json_of(const Study& study) {
  Json json{{"outliers", study.outliers()},
            {"failed_patrols", study.failed_patrols()},
            {"kinds", Json::array()},
            {"patrols", Json::array()},
            {"skills", Json::array()}};
  for (const Handling& kind : study.kinds) {
    json["kinds"].push_back({{"kind", kind.kind},
                             {"vehicle", kind.is_vehicle},
                             {"walking", object_of(kind.walking)},
                             {"running", object_of(kind.running)},
                             {"flags", kind.flags}});
  }
  for (const PatrolTrial& trial : study.patrols) {
    json["patrols"].push_back({{"spawn", trial.spawn},
                               {"kind", trial.kind},
                               {"round_s", trial.round_s},
                               {"worst_lag_s", trial.worst_lag_s},
                               {"worst_stray_m", trial.worst_stray_m},
                               {"flags", trial.flags}});
  }
  for (const auto& [skill, reach_m, sweep] : study.attacks) {
    json["skills"].push_back({{"skill", skill},
                              {"file", sweep.file},
                              {"reach_m", reach_m},
                              {"arc_degrees", sweep.arc_degrees},
                              {"bearing_degrees", sweep.bearing_degrees},
                              {"first_s", sweep.first_s},
                              {"last_s", sweep.last_s}});
  }
  return json.dump();
}

std::string page_of(const Study& study) {
  std::string body = "<pre>" + chronicle::escaped(text_of(study)) + "</pre>\n";
  for (const Handling& kind : study.kinds)
    if (kind.is_vehicle) body += against_speed(kind);
  for (const Attack& attack : study.attacks) body += outline_of(attack);
  return tuning::page_around("Motion", body);
}

}  // namespace yonder::motion
