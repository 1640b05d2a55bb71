// The console's files. They are read for each request, so a new build needs no restart.
#pragma once

#include <filesystem>

#include "server/edge/http/http.h"

namespace yonder::site {

bool has_console(const std::filesystem::path& folder);
http::Reply console_file(const std::filesystem::path& folder, const http::Request& request);

}  // namespace yonder::site
