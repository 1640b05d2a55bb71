#include "sim/combat/formulas.h"

#include <algorithm>
#include <cmath>

#include "sim/graph/language/value.h"

namespace yonder::combat {
namespace {

float bounded(float value, float most) {
  return std::isnan(value) ? 0 : std::clamp(value, 0.0F, most);
}

FormulaInputs inputs_of(const Exchange& exchange) {
  return {{}, exchange.user, exchange.target};
}

float points(const Exchange& exchange, const graph::Expression& formula, Amount amount, float roll,
             bool critical) {
  if (!amount) return 0;
  FormulaInputs inputs = inputs_of(exchange);
  inputs.power = amount.power;
  inputs.amount = amount.flat + amount.share * exchange.target.stats[stat::health];
  inputs.roll = roll;
  const float times =
      critical ? bounded(value_for(inputs, exchange.formulas.critical_times), max_points) : 1;
  return std::round(bounded(bounded(value_for(inputs, formula), max_points) * times, max_points));
}

}  // namespace

float Exchange::hit_chance() const {
  return bounded(value_for(inputs_of(*this), formulas.hit), 1);
}

float Exchange::critical_chance() const {
  return bounded(value_for(inputs_of(*this), formulas.critical), 1);
}

float Exchange::damage(Amount amount, float roll, bool critical) const {
  return points(*this, formulas.damage, amount, roll, critical);
}

float Exchange::healing(Amount amount, float roll, bool critical) const {
  return points(*this, formulas.healing, amount, roll, critical);
}

float Exchange::mitigated(float damage) const {
  FormulaInputs inputs = inputs_of(*this);
  inputs.damage = bounded(damage, max_points);
  return std::round(inputs.damage * (1 - bounded(value_for(inputs, formulas.mitigation), 1)));
}

bool happens(float chance, Random& random) {
  return chance >= 1 || (chance > 0 && random.unit() < chance);
}

}  // namespace yonder::combat
