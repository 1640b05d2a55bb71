#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/core/text.h"
#include "sim/graph/language/expression.h"
#include "sim/graph/language/tokens.h"

namespace yonder::graph {
namespace {

// From the loosest to the tightest.
enum Precedence : std::uint8_t { any, either, both, inversion, comparison, sum, product, sign };

struct Infix {
  std::string_view text;
  Op op;
  Precedence precedence;
};

constexpr std::array<Infix, 14> infixes{{
    {"or", Op::either, either},
    {"||", Op::either, either},
    {"and", Op::both, both},
    {"&&", Op::both, both},
    {"<", Op::less, comparison},
    {"<=", Op::at_most, comparison},
    {">", Op::greater, comparison},
    {">=", Op::at_least, comparison},
    {"==", Op::equal, comparison},
    {"!=", Op::unequal, comparison},
    {"+", Op::add, sum},
    {"-", Op::subtract, sum},
    {"*", Op::multiply, product},
    {"/", Op::divide, product},
}};

struct Function {
  std::string_view name;
  Op op;
  std::size_t operands;
};

constexpr std::array<Function, 4> functions{{
    {"abs", Op::absolute, 1},
    {"min", Op::least, 2},
    {"max", Op::greatest, 2},
    {"if", Op::choose, 3},
}};

std::size_t terms_in(const Expression& expression) {
  std::size_t terms = 1;
  for (const Expression& operand : expression.operands) terms += terms_in(operand);
  return terms;
}

std::span<const std::string> members_of(const Vocabulary& vocabulary, const ValueType& type) {
  if (type.type != Type::name) return {};
  const Ref<NameSet> set = vocabulary.sets.find(type.names);
  if (!set) throw Mistake(fmt::format("there is no set of names called '{}'", type.names));
  return vocabulary.sets[set].members;
}

std::optional<Expression> find_member(const Vocabulary& vocabulary, const ValueType& type,
                                      std::string_view name) {
  const std::span<const std::string> members = members_of(vocabulary, type);
  const auto found = std::ranges::find(members, name);
  if (found == members.end()) return std::nullopt;
  return Expression{.type = type, .constant = static_cast<float>(found - members.begin())};
}

// `hint` is the type that the surroundings expect, which tells what a bare `maul` is a name of.
class Parser {
 public:
  Parser(std::string_view text, const Vocabulary& vocabulary, const Bindings& bindings)
      : tokens_(tokenize(text)), vocabulary_(vocabulary), bindings_(bindings) {}

  Expression whole(const ValueType& hint) {
    Expression result = tighter_than(any, hint);
    if (next().kind != Token::Kind::end) unexpected("an operator or the end");
    return result;
  }

  std::vector<Wording::Reading>* readings = nullptr;  // to be told of each fact

 private:
  const Token& next() const { return tokens_[at_]; }
  bool next_is(std::string_view text) const {
    return next().kind != Token::Kind::quoted && next().text == text;
  }
  bool take(std::string_view text) {
    if (!next_is(text)) return false;
    ++at_;
    return true;
  }
  void expect(std::string_view text) {
    if (!take(text)) unexpected(fmt::format("'{}'", text));
  }
  [[noreturn]] void unexpected(std::string_view wanted) const {
    const bool end = next().kind == Token::Kind::end;
    const bool may_be_unit = at_ > 0 && tokens_[at_ - 1].kind == Token::Kind::quantity &&
                             next().kind == Token::Kind::word;
    throw Mistake(fmt::format(
        "found {} where {} belongs{}", end ? "the end" : fmt::format("'{}'", next().text), wanted,
        may_be_unit ? "; a duration here is real time with no space, as in 2s" : ""));
  }

  Expression tighter_than(Precedence floor, const ValueType& hint) {
    if (++depth_ > max_expression_depth)
      throw Mistake(fmt::format("it nests more than {} deep", max_expression_depth));
    Expression left = operand(hint);
    while (true) {
      const auto* const infix =
          std::ranges::find_if(infixes, [&](const Infix& each) { return next_is(each.text); });
      if (infix == infixes.end() || infix->precedence <= floor) break;
      ++at_;
      Expression right = tighter_than(infix->precedence, left.type);
      left = combine(infix->op, {std::move(left), std::move(right)});
    }
    --depth_;
    return left;
  }

  Expression operand(const ValueType& hint) {
    if (take("not")) return combine(Op::invert, {tighter_than(inversion, {})});
    if (take("!")) return combine(Op::invert, {tighter_than(sign, {})});
    if (take("-")) return combine(Op::negate, {tighter_than(sign, {})});
    if (take("true")) return truth(true);
    if (take("false")) return truth(false);
    if (take("(")) {
      Expression inner = tighter_than(any, hint);
      expect(")");
      return inner;
    }
    const Token token = next();
    if (token.kind == Token::Kind::sign || token.kind == Token::Kind::end || next_is("and") ||
        next_is("or"))
      unexpected("a value");
    ++at_;
    return token.kind == Token::Kind::quantity ? read_quantity(token.text) : named(token, hint);
  }

  Expression named(const Token& token, const ValueType& hint) {
    const std::string_view name = token.text;
    if (token.kind == Token::Kind::word) {
      const auto* const called = std::ranges::find(functions, name, &Function::name);
      if (called != functions.end() && next_is("(")) return call(*called, hint);
      if (const Expression* bound = bindings_.find(name)) return *bound;
    }
    if (std::optional<Expression> member = find_member(vocabulary_, hint, name)) return *member;
    if (const Ref<Fact> ref = vocabulary_.facts.find(name); ref && token.kind == Token::Kind::word)
      return noted(at_ - 1, vocabulary_.facts[ref]);
    if (hint.type == Type::name)
      throw Mistake(fmt::format("unknown {} '{}'{}", hint.names, name,
                                suggestion(name, members_of(vocabulary_, hint))));
    std::vector<std::string> known = vocabulary_.facts.names();
    for (std::string& bound : bindings_.names()) known.push_back(std::move(bound));
    throw Mistake(
        fmt::format("unknown name '{}'{}{}", name, suggestion(name, known),
                    name.starts_with("flag.") ? " (a graph declares flags, under 'flags')" : ""));
  }

  Expression call(const Function& function, const ValueType& hint) {
    std::vector<Expression> operands;
    while (operands.size() < function.operands) {
      expect(operands.empty() ? "(" : ",");
      const bool is_test = function.op == Op::choose && operands.empty();
      operands.push_back(tighter_than(any, is_test ? ValueType{} : hint));
    }
    expect(")");
    return combine(function.op, std::move(operands));
  }

  Expression noted(std::size_t first_token, const Fact& named_fact) {
    Expression read = fact(named_fact);
    if (!readings) return read;
    std::string text;
    for (std::size_t at = first_token; at < at_; ++at) {
      const bool words_meet = at > first_token && tokens_[at].kind != Token::Kind::sign &&
                              tokens_[at - 1].kind != Token::Kind::sign;
      if (words_meet) text += ' ';
      text += tokens_[at].text;
    }
    if (std::ranges::count(*readings, text, &Wording::Reading::text) == 0)
      readings->push_back({std::move(text), read});
    return read;
  }

  Expression fact(const Fact& fact) {
    Expression call{.op = fact.offset ? Op::field : Op::fact,
                    .type = {fact.type, fact.names},
                    .index = fact.offset.value_or(0),
                    .read = fact.read};
    if (take("(") && !take(")")) {
      do {
        call.operands.push_back(argument(fact, call.operands.size()));
      } while (take(","));
      expect(")");
    }
    for (const Parameter& parameter : std::span(fact.parameters).subspan(call.operands.size())) {
      if (!parameter.fallback)
        throw Mistake(fmt::format("'{}' needs its argument '{}', which is {}", fact.name,
                                  parameter.name, describe({parameter.type, parameter.names})));
      call.operands.push_back(
          {.type = {parameter.type, parameter.names}, .constant = *parameter.fallback});
    }
    return call;
  }

  Expression argument(const Fact& fact, std::size_t position) {
    if (position >= fact.parameters.size())
      throw Mistake(fmt::format("too many arguments: '{}' takes {}", fact.name, position));
    const ValueType wanted{fact.parameters[position].type, fact.parameters[position].names};
    Expression given = tighter_than(any, wanted);
    expect_type(given, wanted);
    return given;
  }

  std::vector<Token> tokens_;
  const Vocabulary& vocabulary_;
  const Bindings& bindings_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Expression parse_expression(std::string_view text, const Vocabulary& vocabulary,
                            const Bindings& bindings, const std::optional<ValueType>& wanted) {
  if (text.size() > max_expression_bytes)
    throw Mistake(fmt::format("it is longer than {} bytes", max_expression_bytes));
  // A name on its own needs no quotes, whatever characters it has.
  if (wanted && !bindings.find(text))
    if (std::optional<Expression> member = find_member(vocabulary, *wanted, text)) return *member;
  Expression expression = Parser(text, vocabulary, bindings).whole(wanted.value_or(ValueType{}));
  if (terms_in(expression) > max_expression_terms)
    throw Mistake(fmt::format("it has more than {} terms", max_expression_terms));
  if (wanted) {
    expect_type(expression, *wanted);
    expression.type = *wanted;
  }
  return expression;
}

Wording wording_of(std::string_view text, const Vocabulary& vocabulary) {
  Wording wording{std::string(text)};
  const Bindings none;
  Parser parser(text, vocabulary, none);
  parser.readings = &wording.readings;
  parser.whole({});
  return wording;
}

}  // namespace yonder::graph
