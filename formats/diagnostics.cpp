#include "formats/diagnostics.h"

#include <absl/strings/escaping.h>
#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_quoted_bytes = 100;

std::string made_plain(std::string text) {
  if (is_plain_text(text)) return text;
  std::string legible = absl::Utf8SafeCHexEscape(text);
  return is_plain_text(legible) ? std::move(legible) : absl::CHexEscape(text);
}

void keep(std::set<Diagnostic>& kept, const Origin& origin, std::string message) {
  if (kept.size() > Diagnostics::max_kept) return;
  if (kept.size() == Diagnostics::max_kept)
    message = fmt::format("there is more to report, but only {} are shown", Diagnostics::max_kept);
  kept.insert({made_plain(origin.file), std::max(origin.line, 1), made_plain(std::move(message))});
}

}  // namespace

void Diagnostics::error(const Origin& origin, std::string message) {
  ++error_count_;
  keep(errors_, origin, std::move(message));
}

void Diagnostics::warning(const Origin& origin, std::string message) {
  keep(warnings_, origin, std::move(message));
}

void Diagnostics::append(const Diagnostics& other) {
  for (const Diagnostic& each : other.errors_) error({each.file, each.line}, each.message);
  for (const Diagnostic& each : other.warnings_) warning({each.file, each.line}, each.message);
}

std::string quote(std::string_view text) {
  std::size_t shown = std::min(text.size(), max_quoted_bytes);
  while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80) --shown;
  return fmt::format("'{}{}'", made_plain(std::string(text.substr(0, shown))),
                     shown < text.size() ? "..." : "");
}

std::string to_string(const Diagnostic& diagnostic, std::string_view severity) {
  return fmt::format("{}:{}: {}: {}", diagnostic.file, diagnostic.line, severity,
                     diagnostic.message);
}

}  // namespace yonder::formats
