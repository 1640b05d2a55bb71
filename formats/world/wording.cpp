#include "formats/world/wording.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>

#include "sim/core/text.h"

namespace yonder::formats {
namespace {

constexpr Tick characters_per_second = 15;

// Whether every brace belongs to a {parameter}.
bool has_sound_braces(std::string_view text) {
  constexpr std::string_view word =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
  for (std::size_t open = 0; (open = text.find_first_of("{}")) != std::string_view::npos;) {
    const std::size_t close = text.find_first_not_of(word, open + 1);
    if (text[open] != '{' || close == std::string_view::npos || close == open + 1 ||
        text[close] != '}')
      return false;
    text.remove_prefix(close + 1);
  }
  return true;
}

// Empty when it is wrong.
std::string read_text(Value written) {
  std::string text = written.text().value_or("");
  if (has_sound_braces(text)) return text;
  written.error("braces in a line must enclose the name of a parameter, as in {attacker}");
  return "";
}

std::string listed(const std::vector<std::string>& parameters) {
  return parameters.empty() ? "no parameters" : "{" + absl::StrJoin(parameters, "}, {") + "}";
}

}  // namespace

Tick time_to_say(std::string_view text) {
  const auto characters = static_cast<Tick>(characters_in(text));
  return std::min(ticks_per_second + characters * ticks_per_second / characters_per_second,
                  longest_line_ticks);
}

Wording WordingReader::read_translations(Value written) {
  if (const std::vector<Node>& keys = written.node().children;
      keys.size() == 1 && keys[0].shape == Shape::nothing) {
    written.error("a text that begins with a brace needs quotes round it");
    return {{""}};
  }
  Wording wording{std::vector<std::string>(languages_.size())};
  std::vector<Value> sources(languages_.size());
  for (const Value entry : written.entries()) {
    const auto language = std::ranges::find(languages_, entry.node().key);
    if (language == languages_.end()) {
      entry.error("world.yaml has no " + quote(entry.node().key) + " among its 'languages'" +
                  suggestion(entry.node().key, languages_));
      continue;
    }
    sources[language - languages_.begin()] = entry;
    wording.texts[language - languages_.begin()] = read_text(entry);
  }
  if (!sources[0])
    written.error("there is no text in " + quote(languages_[0]) + ", the world's first language");
  if (wording.texts[0].empty()) return {{""}};
  const std::vector<std::string> wanted = parameters_in(wording.texts[0]);
  for (std::size_t index = 1; index < sources.size(); ++index) {
    const std::vector<std::string> found = parameters_in(wording.texts[index]);
    if (!wording.texts[index].empty() && found != wanted) {
      sources[index].error(fmt::format("the text in {} has {}, but that in {} has {}",
                                       quote(languages_[index]), listed(found),
                                       quote(languages_[0]), listed(wanted)));
    }
  }
  return wording;
}

Wording WordingReader::read(Value written) {
  Wording wording =
      written.is(Shape::mapping) ? read_translations(written) : Wording{{read_text(written)}};
  for (std::size_t index = 1; index < languages_.size(); ++index)
    if (!wording.texts[0].empty() && wording.nearest(static_cast<Language>(index)) == 0)
      untranslated_[index].push_back(written);
  return wording;
}

// One warning for each language, since a translation that has just begun lacks nearly everything.
void WordingReader::warn_of_untranslated() const {
  for (std::size_t index = 1; index < languages_.size(); ++index) {
    const std::vector<Value>& texts = untranslated_[index];
    if (texts.empty()) continue;
    texts.front().warning(
        fmt::format("this text{} has no translation into {}, so players get it in {}",
                    texts.size() > 1 ? fmt::format(", like {} more below,", texts.size() - 1) : "",
                    quote(languages_[index]), quote(languages_[0])));
  }
}

}  // namespace yonder::formats
