// The arithmetic of a blow is content. It reads stats and levels and no bodies, so that a fight
// comes out the same whether or not anyone has a body.
#pragma once

#include "sim/graph/language/expression.h"
#include "sim/state/stats.h"

namespace yonder {

struct Formulas {
  graph::Expression hit;
  graph::Expression critical;
  graph::Expression critical_times;
  graph::Expression damage;
  graph::Expression mitigation;
  graph::Expression healing;
};

struct Fighter {
  Stats stats;
  float level = 1;
};

// What a formula can name. It reads each by its offset.
struct FormulaInputs : graph::Agent {
  Fighter user;
  Fighter target;
  float power = 0;
  float amount = 0;
  float roll = 1;
  float damage = 0;
};

}  // namespace yonder
