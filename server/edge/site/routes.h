// What each of the two HTTP ports answers, and to whom.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/edge/http/http.h"
#include "server/edge/web_settings.h"

namespace yonder::relay {
class Relay;
}

namespace yonder::site {

using Relays = std::vector<std::shared_ptr<relay::Relay>>;

struct Vitals {
  std::function<std::optional<std::string>()> obstacle;  // to being ready
  std::function<std::string()> metrics;
};

// Probes, metrics, the console's files and the relays' calls.
http::Handler operators_routes(WebSettings settings, Vitals vitals, Relays relays);
// The relays' calls and nothing else.
http::Handler players_routes(WebSettings settings, Relays relays);

}  // namespace yonder::site
