// What follows from a person's roles and their stored progress: which task, which action, and
// where.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/society/conditions.h"
#include "sim/society/task_definitions.h"
#include "sim/state/records.h"

namespace yonder::society {

// As content and scenes write them, in the order of Action::Verb.
std::vector<std::string> action_names();
// The world's tasks, and then "retreat". Empty in a world that has neither.
std::vector<std::string> task_names(const World& world);
// What clients may be told of a purpose: the graphs' names, and then the tasks'.
std::vector<std::string> intention_names(const World& world);

// The first that they hold of those which list tasks, or have rules of retreat. May be none.
RoleRef working_role(const World& world, const PersonRecord& person);
RoleRef retreating_role(const World& world, const PersonRecord& person);

// Their stored progress, by today's content.
struct Assignment {
  RoleRef role;
  TaskRef task;                    // none when they have none, or may no longer do it
  const Action* action = nullptr;  // null then too, and when the task is done
  PlaceRef place;
  ActivityRef activity;
};
// They must have a working role.
Assignment assignment_of(const World& world, const PersonRecord& person);

// Among task_names, what they are about. A task that is set aside counts. Nothing for none.
std::optional<std::uint32_t> pursuit_of(const World& world, const PersonRecord& person);

// A draw by weight among the tasks of their roles whose conditions hold. It derives from the seed
// and their count of draws, so a crash draws no other. Both refs are none when nothing suits.
struct Choice {
  RoleRef role;
  TaskRef task;
};
Choice choose_task(const WorkersOutlook& outlook);

// For an action's place and length.
std::uint64_t whim_for(const Moment& now, const PersonRecord& person);
// It must not be `here`.
PlaceRef place_of(const World& world, const PersonRecord& person, RoleRef role,
                  const Destination& destination, std::uint64_t whim);
PlaceRef base_of(const World& world, const PersonRecord& person, RoleRef role);

Nerve nerve_of(const World& world, const PersonRecord& person);

// Someone with tasks is given what their kind carries only once, since they spend it.
inline bool keeps_own_stock(const PersonRecord& person) {
  return person.progress && person.progress->outfitted_as == person.kind;
}

}  // namespace yonder::society
