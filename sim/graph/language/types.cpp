#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/core/time.h"
#include "sim/graph/language/expression.h"

namespace yonder::graph {
namespace {

const ValueType boolean{Type::boolean};

bool is_quantity(const ValueType& type) {
  return type.type != Type::boolean && type.type != Type::name;
}

// A bare 0 needs no unit.
bool fits(const Expression& expression, const ValueType& wanted) {
  const bool zero = expression.op == Op::constant && expression.type.type == Type::number &&
                    expression.constant == 0;
  return expression.type == wanted || (zero && is_quantity(wanted));
}

void expect_quantities(std::span<const Expression> operands) {
  for (const Expression& operand : operands)
    if (!is_quantity(operand.type))
      throw Mistake("found " + describe(operand.type) +
                    " where a number, a fraction or a duration belongs");
}

ValueType shared_type(const Expression& a, const Expression& b, std::string_view verb) {
  if (fits(b, a.type)) return a.type;
  if (fits(a, b.type)) return b.type;
  throw Mistake(fmt::format("cannot {} {} and {}", verb, describe(a.type), describe(b.type)));
}

// A fraction of something is of that thing's type, and so is a multiple of it.
ValueType product_type(Type a, Type b) {
  if (a == Type::duration && b == Type::duration)
    throw Mistake("cannot multiply a duration by a duration");
  if (a == Type::duration || b == Type::duration) return {Type::duration};
  return {a == b ? a : Type::number};
}

ValueType quotient_type(const ValueType& a, const ValueType& b) {
  if (a == b) return {Type::number};
  if (b.type == Type::duration) throw Mistake("cannot divide " + describe(a) + " by a duration");
  return a;
}

ValueType result_type(Op op, std::span<const Expression> operands) {
  const Expression& a = operands.front();
  const Expression& b = operands.back();
  if (op == Op::invert || op == Op::both || op == Op::either) {
    for (const Expression& operand : operands) expect_type(operand, boolean);
    return boolean;
  }
  if (op == Op::choose) {
    expect_type(a, boolean);
    return shared_type(operands[1], b, "choose between");
  }
  if (op != Op::equal && op != Op::unequal) expect_quantities(operands);
  switch (op) {
    case Op::negate:
    case Op::absolute: return a.type;
    case Op::add: return shared_type(a, b, "add");
    case Op::subtract: return shared_type(a, b, "subtract");
    case Op::multiply: return product_type(a.type.type, b.type.type);
    case Op::divide: return quotient_type(a.type, b.type);
    case Op::least:
    case Op::greatest: return shared_type(a, b, "compare");
    default: shared_type(a, b, "compare"); return boolean;
  }
}

// `false and x` is false whatever x is. That is how `check` finds rules that never match.
std::optional<float> settled_value(Op op, std::span<const Expression> operands) {
  if (op == Op::choose) return std::nullopt;
  const auto is_constant = [](const Expression& operand) { return operand.op == Op::constant; };
  if (std::ranges::all_of(operands, is_constant))
    return apply(op, operands.front().constant, operands.back().constant);
  for (const Expression& operand : operands) {
    if (!is_constant(operand)) continue;
    if (op == Op::both && operand.constant == 0) return 0;
    if (op == Op::either && operand.constant != 0) return 1;
  }
  return std::nullopt;
}

// The fewest decimals that tell `value` from its neighbours, since content has no exponents.
std::string decimal(float value, double scale) {
  constexpr int most_places = 50;
  std::string text;
  for (int places = 0; places <= most_places; ++places) {
    text = fmt::format("{:.{}f}", value * scale, places);
    double read = 0;
    std::from_chars(text.data(), text.data() + text.size(), read);
    if (static_cast<float>(read / scale) == value) break;
  }
  return text;
}

}  // namespace

Expression combine(Op op, std::vector<Expression> operands) {
  ValueType type = result_type(op, operands);
  const std::optional<float> value = settled_value(op, operands);
  if (!value) return {.op = op, .type = std::move(type), .operands = std::move(operands)};
  if (std::abs(*value) > max_magnitude) throw Mistake("the result is too large");
  return {.type = std::move(type), .constant = *value};
}

void expect_type(const Expression& expression, const ValueType& wanted) {
  if (!fits(expression, wanted))
    throw Mistake(
        fmt::format("found {} where {} belongs", describe(expression.type), describe(wanted)));
}

std::string describe(const ValueType& type) {
  switch (type.type) {
    case Type::boolean: return "a boolean (true or false)";
    case Type::number: return "a number";
    case Type::fraction: return "a fraction (like 30%)";
    case Type::duration: return "a duration (like 1.5s)";
    case Type::name: break;
  }
  return "the name of a " + type.names;
}

std::string spell(float value, const ValueType& type, const Catalog<NameSet>& sets) {
  if (type.type == Type::boolean) return value != 0 ? "true" : "false";
  if (type.type == Type::fraction) return decimal(value, 100) + "%";
  if (type.type == Type::duration) return decimal(value, 1.0 / ticks_per_second) + "s";
  if (const Ref<NameSet> set = sets.find(type.names); set && type.type == Type::name) {
    const std::vector<std::string>& members = sets[set].members;
    if (value >= 0 && value < static_cast<float>(members.size()))
      return members[static_cast<std::size_t>(value)];
  }
  return decimal(value, 1);
}

}  // namespace yonder::graph
