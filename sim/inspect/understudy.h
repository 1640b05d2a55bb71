// A mind on copies of a body and of the dice, so that asking what it would do changes nothing.
#pragma once

#include "sim/combat/reasons.h"
#include "sim/society/news.h"
#include "sim/state/mind.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

struct Understudy {
  Understudy(const SectorState& state, Body original)
      : body(std::move(original)),
        dice(state.random),
        spaces(state.now.world.atlas),
        vicinity(spaces, state.teamwork, state.neighbours, state.bodies),
        mind{.now = state.now,
             .self = body,
             .person = state.records.find<PersonRecord>(body.id),
             .monster = state.records.find<MonsterRecord>(body.id),
             .random = dice,
             .vicinity = vicinity,
             .news = society::news_in(state.records),
             .reasons = &reasons} {}
  Understudy(const Understudy&) = delete;

  Body body;
  Random dice;
  Spaces spaces;
  Vicinity vicinity;
  combat::Reasons reasons;
  Mind mind;
};

}  // namespace yonder::inspect
