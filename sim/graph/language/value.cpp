#include "sim/graph/language/value.h"

#include <array>
#include <cstddef>

namespace yonder::graph {

float value_for(const Agent& agent, const Expression& expression) {
  std::array<float, max_parameters> operands{};
  const std::size_t count = expression.operands.size();
  for (std::size_t at = 0; at < count; ++at)
    operands.at(at) = value_for(agent, expression.operands[at]);
  switch (expression.op) {
    case Op::constant: return expression.constant;
    case Op::field: return read_field(agent, expression.index);
    case Op::fact: return expression.read(agent, {operands.data(), count});
    case Op::choose: return operands[0] != 0 ? operands[1] : operands[2];
    default: return apply(expression.op, operands[0], operands[1]);
  }
}

}  // namespace yonder::graph
