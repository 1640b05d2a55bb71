#include "server/edge/address.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <stdexcept>

namespace yonder {
namespace {

constexpr std::size_t max_host_bytes = 253;

bool fits_a_host(unsigned char letter) {
  return std::isalnum(letter) != 0 || std::string_view(".-_:").find(letter) != std::string::npos;
}

}  // namespace

Address parse_address(std::string_view text) {
  const auto fault = [&](std::string_view cause) {
    return std::invalid_argument(fmt::format(
        "'{}' is no address: {}; write it like 127.0.0.1:7400 or [::1]:7400", text, cause));
  };
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || text.ends_with(']')) throw fault("it has no port");
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']'))
    host = host.substr(1, host.size() - 2);
  else if (host.find(':') != std::string_view::npos)
    throw fault("it has more than one colon outside brackets");
  if (host.empty()) throw fault("it has no host");
  if (!std::ranges::all_of(host, fits_a_host)) throw fault("its host is no name or number");

  Address address{.host = std::string(host)};
  const std::string_view port = text.substr(colon + 1);
  const auto [stop, error] = std::from_chars(port.begin(), port.end(), address.port);
  if (error != std::errc() || stop != port.end())
    throw fault("its port is not a number from 0 to 65535");
  return address;
}

std::string parse_host(std::string_view text) {
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  std::string host(bracketed ? text.substr(1, text.size() - 2) : text);
  in6_addr v6{};
  if (host.empty() || host.size() > max_host_bytes || !std::ranges::all_of(host, fits_a_host) ||
      (host.find(':') != std::string::npos && inet_pton(AF_INET6, host.c_str(), &v6) != 1)) {
    throw std::invalid_argument(fmt::format(
        "'{}' is no host; write it with no port, like shard-1, 10.0.0.7 or fd00::7", text));
  }
  return host;
}

std::string to_string(const Address& address) {
  if (address.host.find(':') == std::string::npos)
    return fmt::format("{}:{}", address.host, address.port);
  return fmt::format("[{}]:{}", address.host, address.port);
}

bool is_loopback(const Address& address) {
  if (in_addr v4{}; inet_pton(AF_INET, address.host.c_str(), &v4) == 1)
    return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  if (in6_addr v6{}; inet_pton(AF_INET6, address.host.c_str(), &v6) == 1)
    return IN6_IS_ADDR_LOOPBACK(&v6);
  return address.host == "localhost";
}

bool is_wildcard(const Address& address) {
  if (in_addr v4{}; inet_aton(address.host.c_str(), &v4) == 1) return v4.s_addr == INADDR_ANY;
  in6_addr v6{};
  return inet_pton(AF_INET6, address.host.c_str(), &v6) == 1 && IN6_IS_ADDR_UNSPECIFIED(&v6);
}

}  // namespace yonder
