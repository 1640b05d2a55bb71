#include "server/edge/site/console_files.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <utility>

namespace yonder::site {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_file_bytes = std::uintmax_t{16} * 1024 * 1024;

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

constexpr const char* not_built =
    "The server is running, but it has no console to show.\n\n"
    "In a checkout, run tools/build-console, which needs npm, and then load this page again.\n"
    "Otherwise give `yonder serve` the folder that holds the console's index.html, as --console.\n";

using Type = std::pair<std::string_view, std::string_view>;
constexpr std::array types{Type{".html", "text/html; charset=utf-8"},
                           Type{".js", "text/javascript; charset=utf-8"},
                           Type{".mjs", "text/javascript; charset=utf-8"},
                           Type{".css", "text/css; charset=utf-8"},
                           Type{".txt", "text/plain; charset=utf-8"},
                           Type{".json", "application/json"},
                           Type{".map", "application/json"},
                           Type{".wasm", "application/wasm"},
                           Type{".svg", "image/svg+xml"},
                           Type{".png", "image/png"},
                           Type{".jpg", "image/jpeg"},
                           Type{".webp", "image/webp"},
                           Type{".ico", "image/x-icon"},
                           Type{".woff2", "font/woff2"}};

bool is_plain(std::string_view path) {
  const auto plain = [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("/._-").find(letter) != std::string::npos;
  };
  return path.starts_with('/') && std::ranges::all_of(path, plain) &&
         path.find("/.") == std::string_view::npos && path.find("//") == std::string_view::npos;
}

// A link that leads out of the folder is not followed.
std::optional<std::string> read_within(const fs::path& folder, std::string_view name) {
  std::error_code error;
  const fs::path root = fs::canonical(folder, error);
  if (error) return std::nullopt;
  const fs::path file = fs::canonical(root / name, error);
  if (error || !file.string().starts_with((root / "").string())) return std::nullopt;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error || size > max_file_bytes) return std::nullopt;
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    return std::nullopt;
  return bytes;
}

}  // namespace

bool has_console(const fs::path& folder) {
  std::error_code ignored;
  return !folder.empty() && fs::is_regular_file(folder / "index.html", ignored);
}

http::Reply console_file(const fs::path& folder, const http::Request& request) {
  if (request.path == "/" && !has_console(folder)) return {404, not_built};
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  const auto* const type =
      std::ranges::find(types, fs::path(path).extension().string(), &Type::first);
  std::optional<std::string> bytes;
  if (is_plain(path) && type != types.end()) bytes = read_within(folder, path.substr(1));
  if (!bytes) return {404, "there is no such file\n"};

  const std::string tag = fmt::format("\"{:x}\"", std::hash<std::string>()(*bytes));
  const bool known = request.header("if-none-match").find(tag) != std::string_view::npos;
  // The names of assets hold a hash of their bytes.
  const char* caching = path.starts_with("/assets/") ? "max-age=31536000, immutable" : "no-cache";
  return {.status = known ? 304U : 200U,
          .body = known ? std::string() : std::move(*bytes),
          .type = std::string(type->second),
          .headers = {{"ETag", tag},
                      {"Cache-Control", caching},
                      {"Content-Security-Policy", content_policy},
                      {"Cross-Origin-Resource-Policy", "same-origin"},
                      {"Referrer-Policy", "no-referrer"}},
          .keep_alive = true};
}

}  // namespace yonder::site
