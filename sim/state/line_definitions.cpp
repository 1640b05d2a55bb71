#include "sim/state/line_definitions.h"

#include <algorithm>

#include "sim/core/text.h"

namespace yonder {
namespace {

// Visits what stands before each {parameter}, with its name. Returns what follows the last.
std::string_view split(std::string_view text, const auto& visit) {
  for (;;) {
    const std::size_t open = text.find('{');
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) return text;
    visit(text.substr(0, open), text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
}

}  // namespace

bool is_language_tag(std::string_view text) {
  const auto belongs = [](char it) {
    return (lower_case(it) >= 'a' && lower_case(it) <= 'z') || (it >= '0' && it <= '9') ||
           it == '-';
  };
  return !text.empty() && text.size() <= max_language_bytes && std::ranges::all_of(text, belongs) &&
         !text.starts_with('-') && !text.ends_with('-') &&
         text.find("--") == std::string_view::npos;
}

Language language_for(const std::vector<std::string>& languages, std::string_view tag) {
  for (;;) {
    for (std::size_t index = 0; index < languages.size(); ++index)
      if (std::ranges::equal(languages[index], tag, {}, lower_case, lower_case))
        return static_cast<Language>(index);
    const std::size_t hyphen = tag.rfind('-');
    if (hyphen == std::string_view::npos) return 0;
    tag = tag.substr(0, hyphen);
  }
}

Language Wording::nearest(Language wanted) const {
  return wanted < texts.size() && !texts[wanted].empty() ? wanted : Language{};
}

std::string Wording::fill_in(Language wanted, const LineParameters& parameters) const {
  std::string text;
  const std::string_view rest =
      split(texts[nearest(wanted)], [&](std::string_view before, std::string_view name) {
        text.append(before);
        if (const auto value = parameters.find(name); value != parameters.end())
          text.append(value->second);
      });
  return text.append(rest);
}

std::vector<std::string> parameters_in(std::string_view text) {
  std::vector<std::string> names;
  split(text, [&](std::string_view, std::string_view name) { names.emplace_back(name); });
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

}  // namespace yonder
