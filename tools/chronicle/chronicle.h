// What happened in a headless run, and the figures that follow from it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/state/history.h"
#include "sim/state/world.h"

namespace yonder::chronicle {

// Of the living people.
struct Census {
  GameTime at;
  std::int64_t people = 0;
  std::vector<std::int64_t> by_sector;
  std::vector<std::int64_t> by_role;
  std::vector<std::int64_t> by_pool;
};

struct Occurrence {
  EventRef event;
  GameTime began_at;
  GameTime ended_at;
  std::int32_t struck = 0;
};

struct Interregnum {
  RoleRef role;
  std::string predecessor_name;
  GameTime since;
  GameSpan length;
  bool filled = false;  // or it was still vacant when the run ended
};

struct Chronicle {
  std::uint64_t seed = 0;
  std::uint64_t hash = 0;
  std::vector<Census> censuses;  // at the start, at the end, and evenly between
  std::vector<Death> deaths;
  std::vector<Succession> successions;
  std::vector<Occurrence> occurrences;
  std::vector<Interregnum> vacancies;  // longest first
  std::int64_t first_people_dead = 0;  // of those in the first census
  std::vector<std::string> violations;
};

using Counts = std::map<std::string, std::int64_t>;
using Warn = std::function<void(GameTime, const std::string&)>;

// `warn` hears of content that misbehaves.
Chronicle record(const World& world, std::uint64_t seed, std::int64_t days, const Warn& warn);

bool is_of_a_person(const Death& death);
std::int64_t people_died(const Chronicle& chronicle);
double first_people_dead_percent(const Chronicle& chronicle);
// Of people. A monster's victims count under its kind, whichever skill it used.
Counts deaths_by_cause(const Chronicle& chronicle);
// These two list those that never came too.
Counts successions_by_step(const Chronicle& chronicle);
Counts occurrences_by_event(const World& world, const Chronicle& chronicle);
// Null when no essential post fell vacant.
const Interregnum* longest_essential_vacancy(const World& world, const Chronicle& chronicle);

double days_in(GameSpan span);

}  // namespace yonder::chronicle
