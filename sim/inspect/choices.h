// Why a brain has its target and uses its skills. The verdicts come from the code that chooses, and
// this only puts them into words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/combat/reasons.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

// What `attack` would choose against its target now, run on copies of the body and the dice.
combat::SkillWeighing weigh_skills(const SectorState& state, const Body& body);
// Null until it has had a turn under a trace.
const combat::Reasons* reasons_of(const SectorState& state, RecordId who);

// Also for one who has gone.
std::string name_of(const SectorState& state, BodyHandle who);
std::string_view to_string(Claim claim);
std::string_view to_string(Reach reach);

std::string summary_of(const SectorState& state, const combat::TargetWeighing& weighing);
std::string reason_for(const SectorState& state, const combat::TargetWeighing& weighing,
                       const combat::Contender& contender);

std::string summary_of(const SectorState& state, const Body& body,
                       const combat::SkillWeighing& weighing);
std::string reason_for(const SectorState& state, const Body& body,
                       const combat::SkillWeighing& weighing, const combat::Appraisal& appraisal);
// The facts that the skill's condition names, and what they were.
std::vector<graph::Argument> readings_of(const World& world, const combat::Appraisal& appraisal);

}  // namespace yonder::inspect
