// Lua looks a method up only when its line runs. Those that are called on `self` can be read off
// the script, which is known by now to compile.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "formats/world/scripts.h"
#include "sim/core/text.h"
#include "sim/scenario/entity.h"

namespace yonder::formats {
namespace {

struct LuaToken {
  std::string_view text;
  int line = 0;
};

// Of the [[...]] or [==[...]==] that `text` begins with, or else 0.
std::size_t long_bracket_size(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(text.find(closing), text.size()) + closing.size();
}

// Of the comment, string, word or single sign that `text` begins with.
std::size_t first_token_size(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_bracket_size(text.substr(2));
    return block > 0 ? 2 + block : text.find('\n');
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
    return at + 1;
  }
  const auto is_in_word = [](char letter) { return absl::ascii_isalnum(letter) || letter == '_'; };
  const auto word =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_word) - text.begin());
  return std::max({word, long_bracket_size(text), std::size_t{1}});
}

std::vector<LuaToken> lua_tokens_of(std::string_view source) {
  std::vector<LuaToken> tokens;
  for (int line = 1; !source.empty();) {
    const std::string_view text = source.substr(0, first_token_size(source));
    if (!absl::ascii_isspace(text[0]) && !text.starts_with("--")) tokens.push_back({text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    source.remove_prefix(text.size());
  }
  return tokens;
}

}  // namespace

void warn_of_unknown_verbs(const ScenarioDef& scenario, Diagnostics& diagnostics) {
  const std::vector<std::string> members = scenario::entity_members();
  const std::vector<LuaToken> tokens = lua_tokens_of(scenario.source);
  // A script's own tables may have methods, whose names then stand elsewhere in it too.
  std::set<std::string_view> known(members.begin(), members.end());
  std::vector<LuaToken> calls;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at >= 2 && tokens[at - 2].text == "self" && tokens[at - 1].text == ":")
      calls.push_back(tokens[at]);
    else
      known.insert(tokens[at].text);
  }
  for (const auto& [verb, line] : calls)
    if (!known.contains(verb))
      diagnostics.warning({scenario.file, line},
                          "unknown verb " + quote(verb) + suggestion(verb, members));
}

}  // namespace yonder::formats
