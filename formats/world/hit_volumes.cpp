#include "formats/world/hit_volumes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "sim/core/angles.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_hit_samples = 2000;
constexpr double max_hit_reach_m = 100;  // at scale 1
constexpr double longest_animation_s = 60;
// Samples of a volume that are further apart than this belong to different swings.
constexpr float longest_frame_s = 0.25F;
constexpr int degrees_in_circle = 360;

struct HitSample {
  std::string volume;
  float seconds = 0;
  Vec3 centre{};  // seen from above
  float radius_m = 0;
};

// How far the volumes get in each whole degree, anticlockwise from straight ahead.
using ReachByDegree = std::array<float, degrees_in_circle>;

// Empty when the table is wrong. It stops at the first bad row, since the rest will be alike.
std::vector<HitSample> read_hit_samples(Loading& loading, const std::string& file) {
  std::optional<Table> table = loading.read_table(file, "time");
  if (!table || !table->whole) return {};
  const std::size_t count = table->rows.children.size();
  if (count == 0 || count > max_hit_samples) {
    loading.diagnostics.error(
        {file, 1},
        fmt::format("a table of hit volumes has 1 to {} rows, not {}", max_hit_samples, count));
    return {};
  }
  const double most_m = loading.world.atlas.scaled_for_any(max_hit_reach_m);
  const std::size_t errors = loading.diagnostics.error_count();
  std::vector<HitSample> samples;
  for (const Node& row : table->rows.children) {
    if (loading.diagnostics.error_count() > errors) break;
    Fields fields({row, loading.diagnostics});
    const auto metres = [&](Value cell) { return cell.number(-most_m, most_m).value_or(0); };
    metres(fields.optional("y"));
    samples.push_back({fields.optional("volume").text().value_or(""),
                       fields.required("time").number(0, longest_animation_s).value_or(0),
                       {metres(fields.required("x")), 0, metres(fields.required("z"))},
                       fields.required("radius").number(0.01, most_m).value_or(0)});
  }
  if (loading.diagnostics.error_count() > errors) return {};
  std::ranges::stable_sort(samples, {},
                           [](const HitSample& it) { return std::tie(it.volume, it.seconds); });
  return samples;
}

ReachByDegree sweep_hit_samples(const std::vector<HitSample>& samples) {
  std::array<Vec3, degrees_in_circle> rays{};
  for (int degree = 0; degree < degrees_in_circle; ++degree)
    rays[degree] = turned({0, 0, 1}, degree);
  ReachByDegree reach_m{};
  const auto add = [&](Vec3 centre, float radius_m) {
    // No volume is so thin that it slips between two rays.
    radius_m = std::max(radius_m, glm::length(centre) / 100);
    for (int degree = 0; degree < degrees_in_circle; ++degree) {
      const float ahead_m = glm::dot(centre, rays[degree]);
      const float inside = radius_m * radius_m - glm::dot(centre, centre) + ahead_m * ahead_m;
      if (inside >= 0) reach_m[degree] = std::max(reach_m[degree], ahead_m + std::sqrt(inside));
    }
  };
  const HitSample* last = nullptr;
  for (const HitSample& sample : samples) {
    add(sample.centre, sample.radius_m);
    if (last && last->volume == sample.volume && sample.seconds > last->seconds &&
        sample.seconds - last->seconds <= longest_frame_s) {
      const float moved = glm::distance(last->centre, sample.centre) / sample.radius_m;
      const int parts = 1 + static_cast<int>(std::min(moved, 64.0F));
      for (int part = 1; part < parts; ++part) {
        const float share = static_cast<float>(part) / static_cast<float>(parts);
        add(glm::mix(last->centre, sample.centre, share),
            glm::mix(last->radius_m, sample.radius_m, share));
      }
    }
    last = &sample;
  }
  return reach_m;
}

// The narrowest that holds each degree in which the volumes get half as far as they ever do. So a
// hilt or a shoulder, which is all round the user's middle, does not make it a circle.
void find_arc(const ReachByDegree& reach_m, Sweep& sweep) {
  const float least_m = std::ranges::max(reach_m) / 2;
  int widest_gap = 0;
  int first = 0;
  int gap = 0;
  for (int degree = 0; degree < 2 * degrees_in_circle; ++degree) {
    if (reach_m[degree % degrees_in_circle] < least_m) {
      ++gap;
      continue;
    }
    if (gap > widest_gap) std::tie(widest_gap, first) = std::pair(gap, degree);
    gap = 0;
  }
  sweep.arc_degrees = static_cast<float>(degrees_in_circle - widest_gap);
  const float middle = static_cast<float>(first) + (sweep.arc_degrees - 1) / 2;
  sweep.bearing_degrees = widest_gap == 0 ? 0 : std::remainder(middle, 360.0F);
}

// None, having said why, when this skill cannot have that table.
std::optional<std::string> file_of_hit_volumes(Loading& loading, Value written, Fields& fields,
                                               const SkillDef& skill) {
  const std::optional<std::string> name = written.name();
  if (!name) return std::nullopt;
  std::string file = "volumes/" + *name + ".csv";
  if (skill.shape.outline != Outline::cone || skill.kind == SkillKind::dash)
    written.error("'hit_volumes' is only for 'shape: cone', and not for a dash");
  else if (fields.optional("range") || fields.optional("angle"))
    written.error("'hit_volumes' gives this skill its 'range' and 'angle'; leave those out");
  else if (name->find_first_of("/\\") != std::string::npos || !loading.has_file(file))
    written.error("'hit_volumes' names a table in volumes/, without its .csv; there is no " +
                  quote(file));
  else
    return file;
  return std::nullopt;
}

}  // namespace

void read_hit_volumes(Loading& loading, Fields& fields, SkillDef& skill) {
  const std::optional<std::string> file =
      file_of_hit_volumes(loading, fields.optional("hit_volumes"), fields, skill);
  if (!file) return;
  const std::vector<HitSample> samples = read_hit_samples(loading, *file);
  if (samples.empty()) return;
  const auto [first, last] = std::ranges::minmax_element(samples, {}, &HitSample::seconds);
  Sweep sweep{.file = *file, .first_s = first->seconds, .last_s = last->seconds};
  const ReachByDegree reach_m = sweep_hit_samples(samples);
  find_arc(reach_m, sweep);
  skill.range_m = std::max(std::ranges::max(reach_m), 0.5F);
  skill.shape.half_angle_cosine = cosine_of(sweep.arc_degrees / 2.0);
  if (!fields.optional("cast_time")) skill.cast_ticks = ticks_in(sweep.first_s);
  skill.sweep = std::move(sweep);
}

}  // namespace yonder::formats
