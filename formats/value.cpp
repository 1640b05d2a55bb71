#include "formats/value.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/sketch.h"
#include "sim/core/require.h"
#include "sim/core/text.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_listed_names = 16;

std::string describe(const Node& node) {
  switch (node.shape) {
    case Shape::scalar: return quote(node.text);
    case Shape::list: return "a list";
    case Shape::mapping: return "a mapping";
    case Shape::nothing: break;
  }
  return "empty";
}

std::string name_rule() {
  return fmt::format("a name: 1 to {} bytes of plain text, with no space at either end",
                     max_name_bytes);
}

std::string unknown_column(std::string_view written, std::span<const std::string> known) {
  const std::string message = unknown_name("column", written, known);
  return message.ends_with('?') ? message : message + "; start its name with # to have it ignored";
}

std::string unknown_key(const Node& entry, std::span<const std::string> known) {
  std::string message = unknown_name("key", entry.key, known);
  if (entry.shape != Shape::nothing || message.ends_with('?')) return message;
  return message + " (inside {...}, a text with a comma needs quotes)";
}

// Where a table's cell begins with a number that has a comma in it, as "1,5" and "2,5%" do.
std::optional<std::size_t> comma_in_number(const Node& node) {
  const std::string& text = node.text;
  const std::size_t mark = text.find_first_not_of("+-0123456789");
  if (node.header_line == 0 || mark == 0 || mark == std::string::npos || text[mark] != ',' ||
      !absl::ascii_isdigit(text[mark + 1]))
    return std::nullopt;
  return mark;
}

std::optional<double> between(std::optional<double> number, double least, double most) {
  return number && *number >= least && *number <= most ? number : std::nullopt;
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= max_name_bytes && is_plain_text(text) &&
         text.front() != ' ' && text.back() != ' ';
}

bool check_name(std::string_view text, const Origin& origin, Diagnostics& diagnostics) {
  if (!is_name(text)) diagnostics.error(origin, quote(text) + " is not " + name_rule());
  return is_name(text);
}

std::string unknown_name(std::string_view sort, std::string_view written,
                         std::span<const std::string> known) {
  std::string hint = suggestion(written, known);
  if (hint.empty() && !known.empty() && known.size() <= max_listed_names)
    hint = "; the choices are " + absl::StrJoin(known, ", ");
  return fmt::format("unknown {} {}{}", sort, quote(written), hint);
}

const Node& Value::node() const {
  require(node_ != nullptr, "the value is there");
  return *node_;
}

Diagnostics& Value::diagnostics() const {
  require(node_ != nullptr, "the value is there");
  return *diagnostics_;
}

void Value::error(std::string message) const {
  if (node_) diagnostics_->error(node_->origin, std::move(message));
}

void Value::warning(std::string message) const {
  if (node_) diagnostics_->warning(node_->origin, std::move(message));
}

void Value::refuse(std::string_view wanted) const {
  if (!node_) return;
  error(fmt::format("{} must be {}, not {}", node_->key.empty() ? "this" : quote(node_->key),
                    wanted, describe(*node_)));
}

Value Value::part(const std::string& key, const Node* child) const {
  Value value = child ? Value(*child, *diagnostics_) : Value();
  if (!sketch_) return value;
  value.sketch_ = sketch_->part(key);
  if (child) child->sketch = value.sketch_;
  return value;
}

void Value::offer(std::span<const std::string> choices) const {
  if (!sketch_) return;
  for (const std::string& choice : choices) sketch_->offer(choice);
}

template <class Parse>
auto Value::parsed(Parse parse, std::string_view wanted) const {
  if (sketch_) sketch_->want(std::string(wanted.substr(0, wanted.find(':'))));
  auto result = is(Shape::scalar) ? parse(node_->text) : std::nullopt;
  if (!result) refuse(wanted);
  return result;
}

template <class Parse>
auto Value::measured(Parse parse, std::string_view wanted) const {
  const std::optional<std::size_t> comma = node_ ? comma_in_number(*node_) : std::nullopt;
  if (comma && may_be_thousands_mark(node_->text, *comma)) {
    error(quote(node_->text) +
          " may have a decimal comma or a thousands mark; drop the mark, or add a 0");
    return decltype(parse(node_->text)){};
  }
  return parsed(
      [&](std::string text) {
        if (comma) text[*comma] = '.';
        return parse(text);
      },
      wanted);
}

std::optional<std::string> Value::text() const {
  const auto parse = [](std::string text) {
    // YAML's block styles end their text with a line break.
    while (text.ends_with('\n')) text.pop_back();
    const bool fits = text.size() <= max_text_bytes && is_plain_text(text);
    return fits ? std::optional(std::move(text)) : std::nullopt;
  };
  return parsed(parse, fmt::format("one line of plain text, of {} bytes at most", max_text_bytes));
}

std::optional<std::string> Value::name() const {
  const auto parse = [](const std::string& text) {
    return is_name(text) ? std::optional(text) : std::nullopt;
  };
  return parsed(parse, name_rule());
}

std::optional<bool> Value::boolean() const {
  return parsed(parse_boolean, "true or false");
}

std::optional<std::int64_t> Value::integer(std::int64_t least, std::int64_t most) const {
  const auto parse = [&](std::string_view text) -> std::optional<std::int64_t> {
    // Beyond this a double no longer holds every whole number.
    constexpr double exact = 0x1p53 - 1;
    const std::optional<double> number = between(parse_number(text), -exact, exact);
    if (!number || *number != std::floor(*number)) return std::nullopt;
    const auto whole = static_cast<std::int64_t>(*number);
    return whole >= least && whole <= most ? std::optional(whole) : std::nullopt;
  };
  return measured(parse, fmt::format("a whole number from {} to {}", least, most));
}

std::int32_t Value::integer_or(std::int64_t least, std::int64_t most, std::int32_t fallback) const {
  return static_cast<std::int32_t>(integer(least, most).value_or(fallback));
}

std::optional<float> Value::number(double least, double most) const {
  const auto parse = [&](std::string_view text) {
    return between(parse_number(text), least, most);
  };
  const bool has_comma =
      node_ && node_->header_line == 0 && node_->text.find(',') != std::string::npos;
  const std::optional<double> number =
      measured(parse, fmt::format("a number from {} to {}{}", least, most,
                                  has_comma ? " (with a decimal point, and no commas)" : ""));
  return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

std::optional<float> Value::fraction(double most) const {
  const auto parse = [&](std::string_view text) {
    return between(parse_percentage(text), 0, most);
  };
  const std::optional<double> share =
      measured(parse, fmt::format("a percentage from 0% to {}%", most * 100));
  return share ? std::optional(static_cast<float>(*share)) : std::nullopt;
}

std::optional<Duration> Value::duration() const {
  const bool bare = node_ && parse_number(node_->text);
  return measured(parse_duration,
                  fmt::format("a duration{}: real time such as 500ms, 2s, 5min or 1h, or calendar "
                              "time such as 6 game hours or 2 game days",
                              bare ? " with its unit, as a bare number names no clock" : ""));
}

std::optional<GameSpan> Value::time_of_day() const {
  return parsed(parse_time_of_day, "a time of day from 00:00 to 23:59");
}

std::optional<std::size_t> Value::one_of(std::string_view sort,
                                         std::span<const std::string> names) const {
  const std::optional<std::string> written = name();
  if (!written) return std::nullopt;
  const auto found = std::ranges::find(names, *written);
  if (found != names.end()) return found - names.begin();
  error(unknown_name(sort, *written, names));
  return std::nullopt;
}

Value Value::peek(std::string_view key) const {
  if (!is(Shape::mapping)) return {};
  const auto found = std::ranges::find(node_->children, key, &Node::key);
  return found == node_->children.end() ? Value() : Value(*found, *diagnostics_);
}

std::vector<Value> Value::items() const {
  if (is(Shape::mapping)) refuse("a list");
  if (!is(Shape::scalar) && !is(Shape::list)) return {};
  if (is(Shape::scalar) && node_->children.empty()) return {*this};
  if (comma_in_number(*node_)) {
    error(quote(node_->text) +
          " may be one number or two; write one with a point, or put a space after the comma");
    return {};
  }
  std::vector<Value> items;
  items.reserve(node_->children.size());
  for (const Node& child : node_->children) items.push_back(part(Sketch::items, &child));
  return items;
}

std::vector<Value> Value::entries() const {
  if (is(Shape::scalar) || is(Shape::list)) refuse("a mapping of names to values");
  if (!is(Shape::mapping)) return {};
  std::vector<Value> entries;
  for (const Node& child : node_->children)
    if (check_name(child.key, child.origin, *diagnostics_))
      entries.push_back(part(Sketch::entries, &child));
  return entries;
}

Fields::Fields(Value mapping) : mapping_(mapping) {
  if (!mapping.is(Shape::scalar) && !mapping.is(Shape::list)) return;
  mapping.refuse("a mapping of keys to values");
  mapping_ = {};
}

Fields::~Fields() {
  if (!mapping_) return;
  for (const Node& child : mapping_.node().children) {
    if (std::ranges::find(asked_, child.key) != asked_.end()) continue;
    const bool is_cell = child.header_line > 0;
    mapping_.diagnostics().error(
        {child.origin.file, is_cell ? child.header_line : child.origin.line},
        is_cell ? unknown_column(child.key, asked_) : unknown_key(child, asked_));
    // A misspelt key is one mistake, not two.
    std::erase_if(missing_, [&](const std::string& key) {
      return !suggestion(child.key, {&key, 1}).empty();
    });
  }
  const std::string& owner = mapping_.node().key;
  for (const std::string& key : missing_)
    mapping_.error(
        fmt::format("'{}' is missing{}", key, owner.empty() ? "" : " from " + quote(owner)));
}

Value Fields::optional(std::string_view key) {
  asked_.emplace_back(key);
  if (!mapping_) return mapping_.part(asked_.back(), nullptr);
  const std::vector<Node>& children = mapping_.node().children;
  const auto found = std::ranges::find(children, key, &Node::key);
  return mapping_.part(asked_.back(), found == children.end() ? nullptr : &*found);
}

Value Fields::required(std::string_view key) {
  const Value value = optional(key);
  if (!value) missing_.emplace_back(key);
  return value;
}

}  // namespace yonder::formats
