#include "tools/cli/ctl_site.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <vector>

namespace yonder::cli::ctl {

v1::Vec3 read_position(std::string_view flag, const std::string& text) {
  const std::vector<std::string> parts = absl::StrSplit(text, ',');
  if (parts.size() != 2 && parts.size() != 3)
    throw UsageError(fmt::format("{} takes X,Z or X,Y,Z", flag));
  v1::Vec3 position;
  position.set_x(static_cast<float>(read_number(flag, parts.front())));
  if (parts.size() == 3) position.set_y(static_cast<float>(read_number(flag, parts[1])));
  position.set_z(static_cast<float>(read_number(flag, parts.back())));
  return position;
}

CommandLine add_site_flags(CommandLine command, SiteFlags& site, const std::string& about_radius) {
  command.text("--place", site.place, "One of the world's places")
      .text("--map", site.map, "A map, in place of a place")
      .text("--at", site.at, "X,Z or X,Y,Z on that map, in metres");
  return about_radius.empty() ? command : command.text("--radius", site.radius, about_radius);
}

}  // namespace yonder::cli::ctl
