// Why a person is where they are: the planner's verdicts, put into words.
#pragma once

#include <string>
#include <vector>

#include "sim/inspect/society/presence.h"
#include "sim/society/conditions.h"
#include "sim/society/schedule.h"

namespace yonder::inspect {

struct ExplainedRow : society::WeighedRow {
  std::vector<society::Reading> readings;  // when its condition was asked
  std::string sentence;
};

struct WhyHere {
  Errand errand;
  std::vector<std::string> sentences;
  std::vector<ExplainedRow> rows;
};

// Why somebody living is due where they are, at any time.
WhyHere why_due(const SectorState& state, const PersonRecord& person, GameTime time);
// Where they really are, and what keeps them.
std::string describe(const SectorState& state, const PersonRecord& person,
                     const Presence& presence);

// A place's name, or such as "my.home".
std::string written_place(const World& world, const ScheduleEntry& entry);
// Empty unless a task is the errand's cause.
std::string task_of(const World& world, const PersonRecord& person, const Errand& errand);

}  // namespace yonder::inspect
