#include "server/edge/bindable.h"

#include <fmt/core.h>
#include <netdb.h>
#include <unistd.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace yonder {
namespace {

const addrinfo* prefer_ipv4(const addrinfo* first) {
  for (const addrinfo* each = first; each; each = each->ai_next)
    if (each->ai_family == AF_INET) return each;
  return first;
}

std::error_code try_binding(const addrinfo& target) {
  const int trial = socket(target.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (trial < 0) return {errno, std::generic_category()};
  const int yes = 1;
  setsockopt(trial, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const int error = bind(trial, target.ai_addr, target.ai_addrlen) == 0 ? 0 : errno;
  close(trial);
  return {error, std::generic_category()};
}

}  // namespace

Address bindable(const Address& address, std::string_view purpose) {
  const auto fault = [&](std::string_view cause) {
    return std::runtime_error(
        fmt::format("cannot listen for {} on {}: {}", purpose, to_string(address), cause));
  };
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const std::string port = std::to_string(address.port);
  if (const int error = getaddrinfo(address.host.c_str(), port.c_str(), &hints, &found))
    throw fault(gai_strerror(error));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);

  const addrinfo& target = *prefer_ipv4(found);
  if (const std::error_code error = try_binding(target))
    throw fault(error == std::errc::address_in_use ? "the port is already in use"
                                                   : error.message());
  std::array<char, NI_MAXHOST> number{};
  if (const int error = getnameinfo(target.ai_addr, target.ai_addrlen, number.data(), number.size(),
                                    nullptr, 0, NI_NUMERICHOST))
    throw fault(gai_strerror(error));
  return {number.data(), address.port};
}

}  // namespace yonder
