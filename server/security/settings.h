#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace yonder::security {

enum class Port : std::uint8_t { game, admin, http, link, web };

constexpr const char* default_audience = "yonder";
constexpr const char* default_link_name = "yonder-link";

struct Settings {
  std::string keys_folder;     // empty only for --dev, where every caller is believed
  bool serves_players = true;  // and so dials shards
  bool serves_links = true;
  std::string audience = default_audience;  // of players' tokens
  std::string issuer;                       // of players' tokens; when empty, any will do
  std::set<Port> tls;
  // What shards' certificates must name, since their addresses come and go.
  std::string link_name = default_link_name;
};

std::string_view name_of(Port port);
// Reads "all", "none" or a list such as "game,admin". Throws std::invalid_argument.
std::set<Port> parse_ports(std::string_view list);

}  // namespace yonder::security
