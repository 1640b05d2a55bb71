// Which pages may call. A browser names a page's site in Origin, and the name by which it reached
// the server in Host. Another site can make its own name lead here, but cannot change either
// header.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/edge/web_settings.h"

namespace yonder::site {

// Each reads a list with commas. They throw std::invalid_argument.
std::vector<std::string> parse_hosts(std::string_view list);
std::vector<std::string> parse_origins(std::string_view list);

// True of "localhost", of numbers and of the settings' hosts, with any port.
bool is_our_host(const WebSettings& settings, std::string_view host);
// True of a page that this very host and port served.
bool is_our_page(const WebSettings& settings, std::string_view origin, std::string_view host);
bool is_listed_origin(const WebSettings& settings, std::string_view origin);

}  // namespace yonder::site
