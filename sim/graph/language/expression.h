// The language of conditions and arguments: `self.health < 30% and not self.rooted`. Parsing
// resolves every name and checks every type, so an Expression cannot fail when it is evaluated.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/graph/vocabulary.h"

namespace yonder::graph {

constexpr std::size_t max_expression_bytes = 1024;
constexpr std::size_t max_expression_depth = 32;
constexpr std::size_t max_expression_terms = 256;  // once subgraphs' arguments are put in
// Of what can be written in content, or held in a variable.
constexpr float max_magnitude = 1e9;

enum class Op : std::uint8_t {
  // These read a value.
  constant,
  field,
  fact,
  variable,
  sector_variable,
  flag,
  event,
  // Only the compiler writes these, which read the runtime's own state.
  word,
  ticks_since_word,
  cooled_down,
  assumed,
  traced_condition,
  // These take one operand.
  negate,
  invert,
  absolute,
  // These take two.
  add,
  subtract,
  multiply,
  divide,
  least,
  greatest,
  less,
  at_most,
  greater,
  at_least,
  equal,
  unequal,
  both,
  either,
  // if(a, b, c)
  choose,
};

using FactReader = decltype(Fact::read);

struct Expression {
  Op op = Op::constant;
  ValueType type;
  float constant = 0;
  std::uint32_t index = 0;  // a field's offset, or a variable's place
  FactReader read = nullptr;
  std::vector<Expression> operands;
  bool operator==(const Expression&) const = default;
};

inline Expression truth(bool value) {
  return {.type = {Type::boolean}, .constant = static_cast<float>(value)};
}

// What names stand for, besides facts: variables, beliefs, events and the parameters of a subgraph.
// This one knows none.
class Bindings {
 public:
  virtual ~Bindings() = default;
  virtual const Expression* find(std::string_view) const { return nullptr; }
  virtual std::vector<std::string> names() const { return {}; }
};

// Says what is wrong with an expression, in words for its author.
class Mistake : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws a Mistake. With no `wanted`, any type will do.
Expression parse_expression(std::string_view text, const Vocabulary& vocabulary,
                            const Bindings& bindings, const std::optional<ValueType>& wanted);

// An expression as it was written, and each fact that it names, once, in order.
struct Wording {
  struct Reading {
    std::string text;  // such as "since(maul)"
    Expression fact;
  };
  std::string text;
  std::vector<Reading> readings;
};

// For a text that parses with no bindings.
Wording wording_of(std::string_view text, const Vocabulary& vocabulary);

// Applies an operator, and works the result out when the operands are constants. Throws a Mistake
// when their types do not suit it.
Expression combine(Op op, std::vector<Expression> operands);
// Throws a Mistake unless `expression` can serve as a `wanted`.
void expect_type(const Expression& expression, const ValueType& wanted);

// Such as "a duration (like 1.5s)".
std::string describe(const ValueType& type);
// As content would write it: "30%", "1.5s", "true", "maul". It parses to the same value.
std::string spell(float value, const ValueType& type, const Catalog<NameSet>& sets);

// An operator with one operand ignores `b`. Dividing by zero gives zero.
constexpr float apply(Op op, float a, float b) {
  switch (op) {
    case Op::negate: return -a;
    case Op::invert: return static_cast<float>(a == 0);
    case Op::absolute: return a < 0 ? -a : a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return b == 0 ? 0 : a / b;
    case Op::least: return b < a ? b : a;
    case Op::greatest: return b > a ? b : a;
    case Op::less: return static_cast<float>(a < b);
    case Op::at_most: return static_cast<float>(a <= b);
    case Op::greater: return static_cast<float>(a > b);
    case Op::at_least: return static_cast<float>(a >= b);
    case Op::equal: return static_cast<float>(a == b);
    case Op::unequal: return static_cast<float>(a != b);
    case Op::both: return static_cast<float>(a != 0 && b != 0);
    case Op::either: return static_cast<float>(a != 0 || b != 0);
    default: return 0;
  }
}

}  // namespace yonder::graph
