// The flags by which a command that calls a server finds its keys and speaks TLS. They fall back
// on the server's own variables, so that such a command needs no flags in the server's container.
#pragma once

#include <string>

#include "server/security/settings.h"
#include "tools/cli/command_line.h"
#include "tools/client/channel.h"

namespace yonder::cli {

struct ClientFlags {
  std::string keys;
  bool tls = false;
  std::string tls_ca;
  std::string tls_name;
};

// --keys, --tls, --tls-ca and --tls-name.
void add_client_flags(CommandLine command, ClientFlags& flags);

// --keys or YONDER_KEYS. Empty when there is neither.
std::string keys_folder_of(const ClientFlags& flags);
// Whether YONDER_TLS names it.
bool environment_asks_tls(security::Port port);
client::Tls tls_of(const ClientFlags& flags, security::Port port);

}  // namespace yonder::cli
