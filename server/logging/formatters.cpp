#include <fmt/format.h>
#include <spdlog/details/log_msg.h>
#include <spdlog/pattern_formatter.h>
#include <utf8proc.h>
#include <nlohmann/json.hpp>

#include <ctime>
#include <iterator>
#include <string>
#include <string_view>

#include "server/logging/logging.h"

namespace yonder {
namespace {

using spdlog::details::log_msg;

// PostgreSQL's errors end with a line break.
std::string message_of(const log_msg& line) {
  std::string_view text(line.payload.data(), line.payload.size());
  while (text.ends_with('\n')) text.remove_suffix(1);
  if (text.size() <= max_logged_bytes) return std::string(text);
  return fmt::format("{} [and {} more bytes]", text.substr(0, max_logged_bytes),
                     text.size() - max_logged_bytes);
}

// Controls, line breaks, and marks that turn text round or hide in it.
bool is_unsafe(utf8proc_int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

void append_escaped(std::string_view text, spdlog::memory_buf_t& out) {
  const auto end = std::back_inserter(out);
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    if (length <= 0)
      fmt::format_to(end, "\\x{:02x}", static_cast<unsigned char>(text.front()));
    else if (character == '\n')
      fmt::format_to(end, "\\n");
    else if (is_unsafe(character))
      fmt::format_to(end, "\\u{{{:x}}}", character);
    else
      out.append(text.substr(0, length));
    text.remove_prefix(length <= 0 ? 1 : length);
  }
}

class SafeMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const log_msg& line, const std::tm& /*time*/, spdlog::memory_buf_t& out) override {
    append_escaped(message_of(line), out);
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<SafeMessage>();
  }
};

// In ASCII, with U+FFFD for bytes that are not UTF-8.
class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const log_msg& line, const std::tm& /*time*/, spdlog::memory_buf_t& out) override {
    using Json = nlohmann::json;
    out.append(Json(message_of(line))
                   .dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace));
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

}  // namespace

std::unique_ptr<spdlog::formatter> make_log_formatter(LogFormat format) {
  const bool json = format == LogFormat::json;
  auto formatter = std::make_unique<spdlog::pattern_formatter>(
      json ? spdlog::pattern_time_type::utc : spdlog::pattern_time_type::local);
  if (json) {
    formatter->add_flag<JsonMessage>('*').set_pattern(
        R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%*})");
  } else {
    formatter->add_flag<SafeMessage>('*').set_pattern("%Y-%m-%d %T.%e %^%l%$ %*");
  }
  return formatter;
}

}  // namespace yonder
