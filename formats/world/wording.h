// Texts with {parameters}, in the world's languages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/value.h"
#include "sim/state/line_definitions.h"

namespace yonder::formats {

constexpr std::size_t max_answers = 8;
constexpr Tick longest_line_ticks = 60 * ticks_per_second;

Tick time_to_say(std::string_view text);

class WordingReader {
 public:
  explicit WordingReader(const std::vector<std::string>& languages)
      : languages_(languages), untranslated_(languages.size()) {}

  // A string, or a mapping from languages to strings. Its first text is empty when it is wrong.
  Wording read(Value written);
  void warn_of_untranslated() const;

 private:
  Wording read_translations(Value written);

  const std::vector<std::string>& languages_;
  std::vector<std::vector<Value>> untranslated_;  // by Language
};

}  // namespace yonder::formats
