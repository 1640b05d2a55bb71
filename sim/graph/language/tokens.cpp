#include "sim/graph/language/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "sim/core/time.h"

namespace yonder::graph {
namespace {

struct Unit {
  std::string_view text;
  Type type;
  double times;
  double over;
};

constexpr std::array<Unit, 6> units{{
    {"", Type::number, 1, 1},
    {"%", Type::fraction, 1, 100},
    {"ms", Type::duration, ticks_per_second, 1000},
    {"s", Type::duration, ticks_per_second, 1},
    {"min", Type::duration, 60 * ticks_per_second, 1},
    {"h", Type::duration, 3600 * ticks_per_second, 1},
}};

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

std::string_view leading_word(std::string_view text) {
  const auto* const end = std::ranges::find_if_not(text, [](char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '.' || letter == '%';
  });
  return {text.begin(), end};
}

Token leading_token(std::string_view text) {
  if (is_digit(text.front())) return {Token::Kind::quantity, leading_word(text)};
  if (is_letter(text.front())) return {Token::Kind::word, leading_word(text)};
  if (text.front() == '@')
    return {Token::Kind::word, text.substr(0, 1 + leading_word(text.substr(1)).size())};
  if (text.front() == '\'') {
    const std::size_t close = text.find('\'', 1);
    if (close == std::string_view::npos) throw Mistake("a quote is never closed");
    return {Token::Kind::quoted, text.substr(1, close - 1)};
  }
  for (const std::string_view sign :
       {"<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "(", ")", ","})
    if (text.starts_with(sign)) return {Token::Kind::sign, sign};
  if (text.front() == '=') throw Mistake("found '='; write '==' to compare");
  throw Mistake(fmt::format("cannot read '{}'", text.substr(0, text.find_first_of(" \t\r\n"))));
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (text.empty()) break;
    const Token& token = tokens.emplace_back(leading_token(text));
    text.remove_prefix(token.text.size() + (token.kind == Token::Kind::quoted ? 2 : 0));
  }
  tokens.emplace_back();
  return tokens;
}

Expression read_quantity(std::string_view text) {
  double value = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), value, std::chars_format::fixed);
  const std::string_view written(end, text.end());
  const auto* const unit = std::ranges::find(units, written, &Unit::text);
  if (unit == units.end())
    throw Mistake(fmt::format("'{}' has an unknown unit; write %, ms, s, min, h or none", text));
  value = value * unit->times / unit->over;
  if (error != std::errc{} || value > max_magnitude)
    throw Mistake(fmt::format("'{}' is too large", text));
  if (unit->type == Type::duration && value > 0) value = std::max(1.0, std::round(value));
  return {.type = {unit->type}, .constant = static_cast<float>(value)};
}

bool is_free_word(std::string_view text) {
  constexpr std::array<std::string_view, 5> reserved{"and", "or", "not", "true", "false"};
  return !text.empty() && is_letter(text.front()) &&
         std::ranges::all_of(text, [](char each) { return is_letter(each) || is_digit(each); }) &&
         std::ranges::find(reserved, text) == reserved.end();
}

}  // namespace yonder::graph
