// What content's formulas make of a blow. Whatever they say, a result is finite and within its
// bounds, and amounts are whole points.
#pragma once

#include "sim/core/random.h"
#include "sim/state/formulas.h"
#include "sim/state/skill_definitions.h"

namespace yonder::combat {

constexpr float max_points = 1e9F;

// One fighter acting on another.
struct Exchange {
  const Formulas& formulas;
  Fighter user;
  Fighter target;

  float hit_chance() const;
  float critical_chance() const;
  // Before mitigation.
  float damage(Amount amount, float roll = 1, bool critical = false) const;
  float healing(Amount amount, float roll = 1, bool critical = false) const;
  float mitigated(float damage) const;
};

// Draws nothing when the answer is certain.
bool happens(float chance, Random& random);

}  // namespace yonder::combat
