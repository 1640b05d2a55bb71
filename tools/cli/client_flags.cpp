#include "tools/cli/client_flags.h"

#include <fmt/core.h>

#include <filesystem>

#include "server/security/keys.h"

namespace yonder::cli {

void add_client_flags(CommandLine command, ClientFlags& flags) {
  command.text("--keys", flags.keys, "Sign tokens with a key of this folder [$YONDER_KEYS]")
      .flag("--tls", flags.tls, "Speak TLS [if $YONDER_TLS names the port]")
      .text("--tls-ca", flags.tls_ca,
            "Speak TLS, trusting this file [$YONDER_TLS_CA, the keys' ca.crt, or the system's]")
      .text("--tls-name", flags.tls_name,
            "Speak TLS, to a certificate of this name [$YONDER_TLS_NAME, or the host]");
}

std::string keys_folder_of(const ClientFlags& flags) {
  return given_or_variable(flags.keys, "YONDER_KEYS");
}

bool environment_asks_tls(security::Port port) {
  const std::string list = given_or_variable({}, "YONDER_TLS");
  try {
    return !list.empty() && security::parse_ports(list).contains(port);
  } catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("YONDER_TLS: {}", error.what()));
  }
}

client::Tls tls_of(const ClientFlags& flags, security::Port port) {
  std::filesystem::path authority = given_or_variable(flags.tls_ca, "YONDER_TLS_CA");
  client::Tls tls{.name = given_or_variable(flags.tls_name, "YONDER_TLS_NAME")};
  tls.on = flags.tls || !authority.empty() || !tls.name.empty() || environment_asks_tls(port);
  if (!tls.on) return tls;
  if (authority.empty()) {
    const std::filesystem::path keys = keys_folder_of(flags);
    if (keys.empty() || !exists(keys / "ca.crt")) return tls;
    authority = keys / "ca.crt";
  }
  tls.authority_pem = security::read_authority(authority);
  return tls;
}

}  // namespace yonder::cli
