#include "server/accounts/names.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "server/accounts/denial.h"
#include "sim/core/text.h"

namespace yonder::accounts {
namespace {

using Character = utf8proc_int32_t;

constexpr Character braille_blank = 0x2800;
// NFC joins at most this many bytes into one of its own.
constexpr std::size_t most_shrinkage = 4;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(bytes_of(text), std::ssize(text), &result,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(result, std::free);
  return length < 0 ? std::string() : std::string(result, result + length);
}

// The text must be well formed.
std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> characters;
  while (!text.empty())
    text.remove_prefix(
        utf8proc_iterate(bytes_of(text), std::ssize(text), &characters.emplace_back()));
  return characters;
}

// Persian, the scripts of India and emoji are spelt with joiners and variation selectors.
bool shapes_its_neighbours(Character character) {
  return character == 0x200C || character == 0x200D ||
         (utf8proc_get_property(character)->ignorable &&
          utf8proc_category(character) == UTF8PROC_CATEGORY_MN);
}

bool is_mark(Character character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

// Bidirectional controls are among the format characters. The key of one that is unassigned could
// change with Unicode's next version.
bool is_forbidden(Character character) {
  switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return true;
    default: return utf8proc_get_property(character)->ignorable || character == braille_blank;
  }
}

[[noreturn]] void refuse(const std::string& explanation) {
  throw Denial(Denial::Cause::invalid, explanation);
}

void check_length(std::string_view name, std::size_t most) {
  if (name.empty() || name.size() > most) {
    refuse(fmt::format("the name has {} bytes, and must have from 1 to {}", name.size(),
                       max_name_bytes));
  }
}

void check_characters(std::string_view name) {
  Character before = ' ';
  for (const Character character : characters_of(name)) {
    // Latin letters need no shaping, so there it could only disguise a name.
    const bool shaping = shapes_its_neighbours(character) && before > 0x7F;
    if (!shaping && is_forbidden(character)) {
      refuse(fmt::format("the name has U+{:04X}, which is invisible, a control or unassigned",
                         character));
    }
    if (before == ' ' && is_mark(character))
      refuse("the name has a combining mark with no letter to go on");
    before = utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ? ' ' : character;
  }
}

}  // namespace

Name read_name(std::string_view written) {
  check_length(written, most_shrinkage * max_name_bytes);
  if (!is_plain_text(written)) refuse("the name must be UTF-8 with no control characters");
  Name name{mapped(written, 0), name_key(written)};
  check_length(name.shown, max_name_bytes);
  check_characters(name.shown);
  if (name.key.starts_with(' ') || name.key.ends_with(' ') ||
      name.key.find("  ") != std::string::npos)
    refuse("the name must not begin or end with a blank, or have two in a row");
  return name;
}

// Twice, since a compatibility form may be a capital: U+1D400 becomes "A", and only then "a".
std::string name_key(std::string_view name) {
  constexpr int folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  return mapped(mapped(name, folding), folding);
}

}  // namespace yonder::accounts
