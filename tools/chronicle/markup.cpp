#include "tools/chronicle/markup.h"

#include <fmt/core.h>

#include "tools/chronicle/chronicle.h"

namespace yonder::chronicle {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    switch (byte) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case '\'': safe += "&#39;"; break;
      default: safe += byte;
    }
  }
  return safe;
}

std::string in_words(GameSpan span) {
  if (span < 2 * game_minute) return "a moment";
  if (span < 2 * game_hour) return fmt::format("{} minutes", span.ms / game_minute.ms);
  if (span < 2 * game_day) return fmt::format("{} hours", span.ms / game_hour.ms);
  return fmt::format("{:.1f} days", days_in(span));
}

}  // namespace yonder::chronicle
