// A role lists tasks, and a task is a list of actions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder {

using TaskRef = Ref<struct TaskDef>;

struct Destination {
  enum class Sort : std::uint8_t { here, places, home, workplace, base };

  Sort sort = Sort::here;
  std::vector<PlaceRef> places;  // of which one is drawn
};

struct Action {
  enum class Verb : std::uint8_t { go, work, wait, gather, load, unload, buy, sell, raise };

  Verb verb = Verb::go;
  Destination where;
  // It picks the spot, so one that takes no time has that of the work beside it. May be none.
  ActivityRef activity;
  GameSpan shortest;
  GameSpan longest;
  std::vector<Stack> goods;  // the most of each to move
  ContainerRef container;    // none for `gather`
  std::string reason;        // in the item ledger
  TopicRef topic;
};

struct TaskDef {
  std::string name;
  std::shared_ptr<const Condition> when;  // may be null
  std::vector<Action> actions;            // at least one
};

struct ListedTask {
  TaskRef task;
  float weight = 1;
  std::shared_ptr<const Condition> when;  // besides the task's own; may be null
};

// A holder fights on while health and odds are both above these.
struct RetreatRules {
  float health = 0;
  float odds = 0;
  GameSpan rest;      // at the base, at least
  float recover = 1;  // the health that they rest for
};

struct Duties {
  std::vector<ListedTask> tasks;
  Destination base{Destination::Sort::home};
  std::optional<RetreatRules> retreat;
};

struct Tasks {
  Catalog<TaskDef> all;
  std::vector<Duties> by_role;
};

}  // namespace yonder
