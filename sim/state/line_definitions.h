// What content has people say. A line is an id; its variants are the ways of saying it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/time.h"

namespace yonder {

struct Condition;

// A place in the world's list of languages. The first is the world's own.
using Language = std::uint8_t;

constexpr std::size_t max_language_bytes = 35;

// Such as "de" or "pt-BR": runs of letters and digits, joined by hyphens.
bool is_language_tag(std::string_view text);
// The language that a tag names, in any case; else the one that it narrows, as "de-AT" does "de";
// else the world's own.
Language language_for(const std::vector<std::string>& languages, std::string_view tag);

using LineParameters = std::map<std::string, std::string, std::less<>>;

// One text with {parameters}, which are the same in every language.
struct Wording {
  // By Language, with at least the first; empty where there is none.
  std::vector<std::string> texts;

  // `wanted` if there is a text in it, and otherwise the world's own.
  Language nearest(Language wanted) const;
  // A value is never read for braces of its own, so a player's name stays text.
  std::string fill_in(Language wanted, const LineParameters& parameters) const;
};

// In order of name, each once.
std::vector<std::string> parameters_in(std::string_view text);

enum class Importance : std::uint8_t { chatter, ordinary, important };

struct LineVariant {
  Wording wording;
  std::string cue;                        // may be empty
  std::vector<std::string> parameters;    // of its wording
  std::shared_ptr<const Condition> when;  // null for one that always suits
  std::int32_t specificity = 0;           // how many terms its condition joins with `and`
  Tick duration_ticks = 0;
};

struct AnswerDef {
  std::string name;
  Wording wording;
};

struct LineDef {
  std::string name;
  std::vector<LineVariant> variants;    // at least one has no condition
  std::vector<AnswerDef> answers;       // only a question has any
  std::vector<std::string> parameters;  // of all its variants and answers, in order of name
  Importance importance = Importance::ordinary;
  bool of_a_quest = false;  // its name would give the story away
};

}  // namespace yonder
