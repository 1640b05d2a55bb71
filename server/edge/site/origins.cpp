#include "server/edge/site/origins.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "server/edge/address.h"

namespace yonder::site {
namespace {

std::string lower(std::string_view text) {
  return absl::AsciiStrToLower(std::string(text));
}

std::vector<std::string> items_of(std::string_view list) {
  std::vector<std::string> items = absl::StrSplit(lower(list), ',', absl::SkipWhitespace());
  for (std::string& item : items) absl::StripAsciiWhitespace(&item);
  return items;
}

// From "name", "name:80", "[::1]" or "[::1]:80". Empty when it is none of those.
std::string name_in(std::string_view authority) {
  const bool has_port = authority.find(':') != std::string_view::npos && !authority.ends_with(']');
  try {
    return has_port ? parse_address(authority).host : parse_host(authority);
  } catch (const std::invalid_argument&) {
    return {};
  }
}

// Empty for an origin with no scheme, such as "null".
std::string_view authority_of(std::string_view origin) {
  constexpr std::string_view separator = "://";
  const std::size_t found = origin.find(separator);
  return found == std::string_view::npos ? "" : origin.substr(found + separator.size());
}

bool is_number(const std::string& name) {
  in6_addr room{};
  return inet_pton(AF_INET, name.c_str(), &room) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &room) == 1;
}

bool lists(const std::vector<std::string>& list, std::string_view item) {
  return std::ranges::any_of(list, [&](const std::string& it) { return it == item || it == "*"; });
}

}  // namespace

std::vector<std::string> parse_hosts(std::string_view list) {
  std::vector<std::string> hosts = items_of(list);
  for (std::string& host : hosts)
    if (host != "*") host = parse_host(host);
  return hosts;
}

std::vector<std::string> parse_origins(std::string_view list) {
  std::vector<std::string> origins = items_of(list);
  for (std::string& origin : origins) {
    if (origin != "*" && name_in(authority_of(origin)).empty()) {
      throw std::invalid_argument(
          fmt::format("'{}' is no origin; write it with no path, like https://play.example.com or "
                      "http://localhost:8060",
                      origin));
    }
    // Browsers leave a scheme's own port out.
    if ((origin.starts_with("https:") && origin.ends_with(":443")) ||
        (origin.starts_with("http:") && origin.ends_with(":80")))
      origin.erase(origin.rfind(':'));
  }
  return origins;
}

bool is_our_host(const WebSettings& settings, std::string_view host) {
  const std::string name = name_in(lower(host));
  return !name.empty() && (name == "localhost" || is_number(name) || lists(settings.hosts, name));
}

// The scheme is not compared, since a proxy may have ended TLS.
bool is_our_page(const WebSettings& settings, std::string_view origin, std::string_view host) {
  return is_our_host(settings, host) && lower(authority_of(origin)) == lower(host);
}

bool is_listed_origin(const WebSettings& settings, std::string_view origin) {
  return lists(settings.origins, lower(origin));
}

}  // namespace yonder::site
