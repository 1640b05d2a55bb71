// Checks on text that people wrote.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace yonder {

// Of ASCII alone, whatever the locale.
constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// "; did you mean 'wolf'?" when one of `known` is close to `written`, and otherwise nothing.
std::string suggestion(std::string_view written, std::span<const std::string> known);

// Well-formed UTF-8 with no control characters or line breaks: safe in a log line, a terminal and a
// text column.
bool is_plain_text(std::string_view text);

// Whether it has nothing but spaces, of any script or width.
bool is_blank(std::string_view text);

// The code points of well-formed UTF-8.
std::size_t characters_in(std::string_view text);

}  // namespace yonder
