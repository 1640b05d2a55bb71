// Typed reading of a tree of Nodes. A getter that finds the wrong thing reports it and gives
// nothing; on an absent Value it gives nothing quietly. So a reader has no error paths:
//
//   Fields fields(value);
//   skill.range_m = fields.optional("range").number(0, 500).value_or(2);
//
// Values point into the tree, which must outlive them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnostics.h"
#include "formats/node.h"
#include "formats/scalars.h"

namespace yonder::formats {

constexpr std::size_t max_name_bytes = 100;
constexpr std::size_t max_text_bytes = 2000;

// Plain text of a bounded length, with no space at either end.
bool is_name(std::string_view text);
// Reports `text` when it is no name.
bool check_name(std::string_view text, const Origin& origin, Diagnostics& diagnostics);

class Value {
 public:
  Value() = default;  // absent
  Value(const Node& node, Diagnostics& diagnostics)
      : node_(&node), diagnostics_(&diagnostics), sketch_(node.sketch) {}

  explicit operator bool() const { return node_ != nullptr; }
  bool is(Shape shape) const { return node_ && node_->shape == shape; }
  // These two are for a value that is there.
  const Node& node() const;
  Diagnostics& diagnostics() const;

  void error(std::string message) const;
  void warning(std::string message) const;
  // Reports "'key' must be <wanted>, not <what was found>".
  void refuse(std::string_view wanted) const;

  std::optional<std::string> text() const;  // plain, and on one line
  std::optional<std::string> name() const;
  std::optional<bool> boolean() const;
  std::optional<std::int64_t> integer(std::int64_t least, std::int64_t most) const;
  std::int32_t integer_or(std::int64_t least, std::int64_t most, std::int32_t fallback) const;
  std::optional<float> number(double least, double most) const;
  std::optional<float> fraction(double most = 1) const;  // written as 30%
  std::optional<Duration> duration() const;
  std::optional<GameSpan> time_of_day() const;
  // The position of this name among `names`, the known things of a `sort` such as "skill".
  std::optional<std::size_t> one_of(std::string_view sort,
                                    std::span<const std::string> names) const;
  // The same for names that no content changes, and that an editor may therefore offer.
  template <std::size_t Count>
  std::optional<std::size_t> one_of(std::string_view sort,
                                    const std::array<std::string, Count>& names) const {
    offer(names);
    return one_of(sort, std::span<const std::string>(names));
  }

  // An entry of a mapping, for a reader that comes before or after its Fields. It reports nothing.
  Value peek(std::string_view key) const;
  // Of a list. A lone scalar counts as a list of one.
  std::vector<Value> items() const;
  // Of a mapping whose keys the writer chooses. Each has its `node().key`, which is a name.
  std::vector<Value> entries() const;

 private:
  friend class Fields;

  // `child` may be null. Its part of the sketch is `key`.
  Value part(const std::string& key, const Node* child) const;
  void offer(std::span<const std::string> choices) const;
  template <class Parse>
  auto parsed(Parse parse, std::string_view wanted) const;
  // Likewise, for what may have a decimal comma in a table.
  template <class Parse>
  auto measured(Parse parse, std::string_view wanted) const;

  const Node* node_ = nullptr;
  Diagnostics* diagnostics_ = nullptr;
  Sketch* sketch_ = nullptr;  // an absent value may have one too
};

// A mapping with a fixed set of keys. As it goes out of scope it reports the keys that nobody asked
// for, each with the nearest that somebody did, and the required keys that were missing.
class Fields {
 public:
  explicit Fields(Value mapping);
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  ~Fields();

  Value optional(std::string_view key);
  Value required(std::string_view key);

 private:
  Value mapping_;
  std::vector<std::string> asked_;
  std::vector<std::string> missing_;
};

// "unknown skill 'mual'; did you mean 'maul'?", or with the choices when they are few.
std::string unknown_name(std::string_view sort, std::string_view written,
                         std::span<const std::string> known);

}  // namespace yonder::formats
