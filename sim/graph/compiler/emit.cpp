#include "sim/graph/compiler/emit.h"

#include <cmath>
#include <limits>

namespace yonder::graph {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

void emit_terms(Program& program, const Expression& expression) {
  for (const Expression& operand : expression.operands) emit_terms(program, operand);
  program.terms.push_back({.op = expression.op,
                           .operands = static_cast<std::uint8_t>(expression.operands.size()),
                           .index = expression.index,
                           .constant = expression.constant,
                           .read = expression.read});
}

// The values of x for which `x op bound` holds.
std::optional<Check> range_of(Op op, float bound) {
  switch (op) {
    case Op::less: return Check{-infinity, std::nextafter(bound, -infinity)};
    case Op::at_most: return Check{-infinity, bound};
    case Op::greater: return Check{std::nextafter(bound, infinity), infinity};
    case Op::at_least: return Check{bound, infinity};
    case Op::equal: return Check{bound, bound};
    default: return std::nullopt;
  }
}

Condition emit_check(Program& program, Check check, const Expression& subject, Condition inside,
                     Condition outside) {
  check.is_field = subject.op == Op::field;
  check.source = check.is_field ? subject.index : emit_formula(program, subject);
  check.inside = inside;
  check.outside = outside;
  program.checks.push_back(check);
  return static_cast<Condition>(program.checks.size() - 1);
}

}  // namespace

std::uint32_t emit_formula(Program& program, const Expression& expression) {
  const auto first = static_cast<std::uint32_t>(program.terms.size());
  emit_terms(program, expression);
  program.terms.back().last = true;
  return first;
}

Condition emit_condition(Program& program, const Expression& expression, Condition if_true,
                         Condition if_false) {
  const std::vector<Expression>& operands = expression.operands;
  if (expression.op == Op::constant) return expression.constant != 0 ? if_true : if_false;
  // NOLINTNEXTLINE(readability-suspicious-call-argument): swapping the ends is what `not` does.
  if (expression.op == Op::invert) return emit_condition(program, operands[0], if_false, if_true);
  if (expression.op == Op::both || expression.op == Op::either) {
    const Condition second = emit_condition(program, operands[1], if_true, if_false);
    return expression.op == Op::both ? emit_condition(program, operands[0], second, if_false)
                                     : emit_condition(program, operands[0], if_true, second);
  }
  if (operands.size() == 2 && operands[1].op == Op::constant)
    if (const std::optional<Check> range = range_of(expression.op, operands[1].constant))
      return emit_check(program, *range, operands[0], if_true, if_false);
  return emit_check(program, {.low = 0, .high = 0}, expression, if_false, if_true);
}

void emit_values(Program& program, Node& node, std::span<const Expression> values) {
  node.first_value = static_cast<std::uint32_t>(program.constants.size());
  node.value_count = static_cast<std::uint8_t>(values.size());
  for (const Expression& value : values) {
    program.constants.push_back(value.constant);
    program.formulas.push_back(value.op == Op::constant ? no_formula
                                                        : emit_formula(program, value));
  }
}

}  // namespace yonder::graph
