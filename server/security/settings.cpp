#include "server/security/settings.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

namespace yonder::security {
namespace {

constexpr std::array ports{Port::game, Port::admin, Port::http, Port::link, Port::web};

}  // namespace

std::string_view name_of(Port port) {
  switch (port) {
    case Port::game: return "game";
    case Port::admin: return "admin";
    case Port::http: return "http";
    case Port::web: return "web";
    case Port::link: break;
  }
  return "link";
}

std::set<Port> parse_ports(std::string_view list) {
  if (list == "none") return {};
  if (list == "all") return {ports.begin(), ports.end()};
  std::set<Port> named;
  const std::vector<std::string> names = absl::StrSplit(std::string(list), ',');
  for (const std::string& name : names) {
    const auto* const port = std::ranges::find(ports, std::string_view(name), name_of);
    if (port == ports.end()) {
      throw std::invalid_argument(fmt::format(
          "'{}' is no listener; write all, none, or some of game,admin,http,link,web", name));
    }
    named.insert(*port);
  }
  return named;
}

}  // namespace yonder::security
