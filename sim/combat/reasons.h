// What a brain's choices of target and skill weighed, noted by the code that made them. It is for
// operators: no rule reads it, and it is no part of the hash.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/state/engagement.h"
#include "sim/state/refusal.h"
#include "sim/state/skill_definitions.h"
#include "sim/tactics/judging.h"

namespace yonder::combat {

enum class TargetVerdict : std::uint8_t {
  chosen,
  unseen,
  unreachable,
  lower_claim,
  forgotten,
  within_margin,
  less_threat,
};

struct Contender {
  Threat threat;
  TargetVerdict verdict = TargetVerdict::less_threat;
  float distance_m = 0;
  float margin = 0;  // over the target's threat; zero when there is no target to overtake
  float needed = 0;
};

struct TargetWeighing {
  Tick tick = 0;
  BodyHandle before;
  BodyHandle chosen;
  std::vector<Contender> contenders;  // in the table's order
};

enum class SkillVerdict : std::uint8_t {
  chosen,
  not_automatic,
  not_ready,
  condition_fails,
  no_aim,
  out_of_reach,
  not_needed,
  outranked,
  lost_draw,
  failed_chance,
};

struct Appraisal {
  SkillRef skill;
  SkillVerdict verdict = SkillVerdict::chosen;
  Refusal refusal = Refusal::none;
  Tick ticks_left = 0;
  bool condition_holds = true;
  std::vector<float> readings;  // in the order of the condition's wording
  Selector selector = Selector::top;
  BodyHandle sought;  // whom it must reach; may be nobody
  bool in_sight = false;
  float distance_m = 0;
  float range_m = 0;
};

struct SkillWeighing {
  Tick tick = 0;
  SkillRef chosen;     // may be none
  bool named = false;  // by the graph, so nothing else was weighed
  float energy = 0;
  std::vector<Appraisal> appraisals;
};

struct Reasons {
  SkillWeighing latest;  // whatever came of it
  std::optional<SkillWeighing> last_skill;
  std::optional<TargetWeighing> last_change;
  std::vector<tactics::Ranking> rankings;  // the latest of each selector and query, oldest first

  void keep(tactics::Ranking ranking) {
    std::erase_if(rankings, [&](const tactics::Ranking& it) {
      return it.selector == ranking.selector && it.query == ranking.query;
    });
    rankings.push_back(std::move(ranking));
  }
};

}  // namespace yonder::combat
