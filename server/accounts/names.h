// Characters' names, in any script. Two that differ only by case, width, composition or characters
// that do not show are one name.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace yonder::accounts {

constexpr std::size_t max_name_bytes = 64;

struct Name {
  std::string shown;  // NFC
  std::string key;
};

// Throws Denial when it will not do for a character.
Name read_name(std::string_view written);

// NFKC, case-folded, without default-ignorable characters. Empty for what is not UTF-8.
std::string name_key(std::string_view name);

}  // namespace yonder::accounts
