// What the commands for InspectService share.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/time.h"
#include "tools/cli/ctl.h"
#include "yonder/v1/inspect_service.grpc.pb.h"

namespace yonder::cli::ctl {

using Inspector = v1::InspectService::Stub;

// ENTITY_FORM_NEAR gives "near". The first value's name, X_UNSPECIFIED, tells what to take off.
template <class Enum>
std::string word_for(Enum value) {
  const google::protobuf::EnumDescriptor& type = *google::protobuf::GetEnumDescriptor<Enum>();
  const google::protobuf::EnumValueDescriptor* known = type.FindValueByNumber(value);
  if (!known || known->number() == 0) return "-";
  std::string word = known->name().substr(type.value(0)->name().rfind('_') + 1);
  std::ranges::transform(word, word.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });
  return word;
}

template <class Enum>
std::vector<std::string> words_for() {
  std::vector<std::string> words(google::protobuf::GetEnumDescriptor<Enum>()->value_count() - 1);
  for (std::size_t at = 0; at < words.size(); ++at) words[at] = word_for(static_cast<Enum>(at + 1));
  return words;
}

template <class Enum>
std::string choices_of() {
  return fmt::to_string(fmt::join(words_for<Enum>(), ", "));
}

// Unspecified for an empty word.
template <class Enum>
Enum read_word(std::string_view flag, const std::string& word) {
  if (word.empty()) return {};
  const std::vector<std::string> words = words_for<Enum>();
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    throw UsageError(fmt::format("{} takes one of {}, not '{}'", flag, choices_of<Enum>(), word));
  return static_cast<Enum>(found - words.begin() + 1);
}

inline std::string point_text(const v1::Vec3& point) {
  return point.y() == 0 ? fmt::format("{:.1f},{:.1f}", point.x(), point.z())
                        : fmt::format("{:.1f},{:.1f},{:.1f}", point.x(), point.y(), point.z());
}

inline std::string ticks_text(Tick ticks) {
  return ticks == 0 ? "-" : fmt::format("{:g} s", static_cast<double>(ticks) / ticks_per_second);
}

inline std::string list_text(const google::protobuf::RepeatedPtrField<std::string>& names) {
  return or_dash(fmt::to_string(fmt::join(names, ", ")));
}

inline std::string values_text(const google::protobuf::RepeatedPtrField<v1::ShownValue>& values) {
  std::string text;
  for (const v1::ShownValue& shown : values)
    text += fmt::format("{}{}{}{}", text.empty() ? "" : ", ", shown.name(),
                        shown.name().empty() ? "" : ": ", shown.value());
  return text;
}

// Adds nothing when there are no items.
void add_table(Report& report, Cells headings, const auto& items, const auto& cells_of) {
  if (items.empty()) return;
  Table table{std::move(headings)};
  table.reserve(items.size() + 1);
  for (const auto& item : items) table.push_back(cells_of(item));
  report.parts.emplace_back(std::move(table));
}

inline void add_values(Report& report, const std::string& heading,
                       const google::protobuf::RepeatedPtrField<v1::ShownValue>& values) {
  add_table(report, {heading, "VALUE"}, values,
            [](const v1::ShownValue& it) { return Cells{it.name(), it.value()}; });
}

}  // namespace yonder::cli::ctl
