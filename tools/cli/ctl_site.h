// The flags by which a command of `yonder ctl` points somewhere.
#pragma once

#include <string>

#include "tools/cli/ctl_flags.h"
#include "yonder/v1/geometry.pb.h"

namespace yonder::cli::ctl {

// "X,Z" or "X,Y,Z".
v1::Vec3 read_position(std::string_view flag, const std::string& text);

struct SiteFlags {
  std::string place;
  std::string map;
  std::string at;
  std::string radius;

  void fill(auto& request) const {
    request.set_place(plain("--place", place));
    request.set_map(plain("--map", map));
    if (!at.empty()) *request.mutable_position() = read_position("--at", at);
    if constexpr (requires { request.radius_m(); }) {
      if (!radius.empty())
        request.set_radius_m(static_cast<float>(read_number("--radius", radius)));
    }
  }
};

// --place, --map and --at; and --radius, if it has something to say about it.
CommandLine add_site_flags(CommandLine command, SiteFlags& site,
                           const std::string& about_radius = {});

}  // namespace yonder::cli::ctl
