// Conditions that need no body, so that they hold alike near and far: the expression language over
// the calendar, the world's flags, a person's record and what news the sector has had.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/graph/language/expression.h"
#include "sim/state/outlook.h"

namespace yonder {

struct Condition {
  graph::Expression expression;
  std::string text;                  // as it is written
  std::vector<std::uint32_t> flags;  // the slots of those that it reads
  bool reads_news = false;           // a fact that is neither a `time.` nor a `self.` one
};

// When a task is chosen. That is always now, so it may read what a schedule's row cannot.
struct WorkersOutlook : Outlook {
  float health = 1;  // the fraction of full
  PlaceRef place;    // where their last task left them
  std::int64_t room = 0;
};

}  // namespace yonder

namespace yonder::society {

// Whether there is a person for `self` to mean. A `worker` needs a WorkersOutlook.
enum class Subject : std::uint8_t { world, person, worker };

// Throws a graph::Mistake. The world's graphs, kinds, roles and temperaments must be loaded.
Condition parse_condition(const World& world, std::string_view text, Subject subject);
// For conditions that add facts of their own, and are asked of something derived from an Outlook.
graph::Vocabulary vocabulary_for(const World& world, Subject subject);
Condition parse_condition(const World& world, std::string_view text,
                          const graph::Vocabulary& vocabulary);

bool holds(const Condition& condition, const Outlook& outlook);
// A fact, and its value, both as content would write them.
struct Reading {
  std::string term;
  std::string value;
};
// All that `holds` reads, each once. The vocabulary is the one that it was parsed with.
std::vector<Reading> readings_of(const Condition& condition, const Outlook& outlook,
                                 const graph::Vocabulary& vocabulary);
// False when the time of day alone rules it out.
bool can_hold_at(const Condition& condition, GameSpan time_of_day);

}  // namespace yonder::society
