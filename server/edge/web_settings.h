#pragma once

#include <string>
#include <vector>

namespace yonder {

struct WebSettings {
  // Names by which browsers may reach the HTTP port, besides "localhost" and numbers.
  std::vector<std::string> hosts;
  // Other sites whose pages may play, such as "https://play.example.com", or "*" for any.
  std::vector<std::string> origins;
  std::string console_folder;
};

}  // namespace yonder
