#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace yonder {

struct Address {
  std::string host;        // a name or a number, without brackets
  std::uint16_t port = 0;  // to a listener, zero is any free one

  bool operator==(const Address&) const = default;
};

struct EdgeAddresses {
  Address game{"127.0.0.1", 7400};
  Address admin{"127.0.0.1", 7401};
  Address http{"127.0.0.1", 7402};
  std::optional<Address> web;  // for players whose clients have no gRPC
};

// Reads "127.0.0.1:7400", "localhost:7400" or "[::1]:7400". Throws std::invalid_argument.
Address parse_address(std::string_view text);
// Reads a name or a number with no port; IPv6 needs no brackets. Throws std::invalid_argument.
std::string parse_host(std::string_view text);
std::string to_string(const Address& address);
// True of "localhost" and of loopback numbers. No other name is looked up.
bool is_loopback(const Address& address);
// True of 0.0.0.0 and ::, which can be bound and not dialled.
bool is_wildcard(const Address& address);

}  // namespace yonder
