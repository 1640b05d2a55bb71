#include "sim/core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace yonder {
namespace {

constexpr std::size_t max_compared_bytes = 128;

// Insertions, deletions, changes and swaps of neighbours, whatever the letter case.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = lower_case(a[i - 1]) == lower_case(b[j - 1]) ? 0 : 1;
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

std::string without_digits(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](char letter) { return letter >= '0' && letter <= '9'; });
  return rest;
}

// Takes one character off the front. A malformed one reads as NUL.
char32_t take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text.front());
  const std::size_t ones = std::countl_one(lead);
  if (ones == 1 || ones > 4 || ones > text.size()) return 0;
  char32_t character = lead & (0x7FU >> ones);
  for (std::size_t at = 1; at < ones; ++at) {
    if ((text[at] & 0xC0) != 0x80) return 0;
    character = character << 6 | (text[at] & 0x3F);
  }
  text.remove_prefix(std::max<std::size_t>(ones, 1));
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  return character < least_for_length[ones] || character > 0x10FFFF || surrogate ? 0 : character;
}

}  // namespace

std::string suggestion(std::string_view written, std::span<const std::string> known) {
  if (written.size() > max_compared_bytes) return {};
  const std::string* nearest = nullptr;
  std::size_t fewest = std::max<std::size_t>(1, (written.size() + 1) / 3) + 1;
  for (const std::string& name : known) {
    // One numbered thing is no likelier a misspelling of another than of all the rest.
    if (name.size() > max_compared_bytes || without_digits(name) == without_digits(written))
      continue;
    if (const std::size_t edits = edits_between(written, name); edits < fewest) {
      fewest = edits;
      nearest = &name;
    }
  }
  return nearest ? "; did you mean '" + *nearest + "'?" : "";
}

bool is_plain_text(std::string_view text) {
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character < 0x20 || (character >= 0x7F && character <= 0x9F)) return false;
    if (character == 0x2028 || character == 0x2029) return false;
  }
  return true;
}

bool is_blank(std::string_view text) {
  constexpr std::u32string_view spaces = U" \u00A0\u1680\u202F\u205F\u2060\u3000\uFEFF";
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const bool is_typographic_space = character >= 0x2000 && character <= 0x200F;
    if (!is_typographic_space && spaces.find(character) == std::u32string_view::npos) return false;
  }
  return true;
}

std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace yonder
