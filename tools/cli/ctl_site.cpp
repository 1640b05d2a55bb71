#include "tools/cli/ctl_site.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace yonder::cli::ctl {

v1::Vec3 read_position(std::string_view flag, const std::string& text) {
  const auto commas = std::ranges::count(text, ',');
  if (commas != 1 && commas != 2) throw UsageError(fmt::format("{} takes X,Z or X,Y,Z", flag));
  const std::vector<float> numbers = read_numbers(flag, text);
  v1::Vec3 position;
  position.set_x(numbers.front());
  if (commas == 2) position.set_y(numbers[1]);
  position.set_z(numbers.back());
  return position;
}

CommandLine add_site_flags(CommandLine command, SiteFlags& site, const std::string& about_radius) {
  command.text("--place", site.place, "One of the world's places")
      .text("--map", site.map, "A map, in place of a place")
      .text("--at", site.at, "X,Z or X,Y,Z on that map, in metres");
  return about_radius.empty() ? command : command.text("--radius", site.radius, about_radius);
}

}  // namespace yonder::cli::ctl
