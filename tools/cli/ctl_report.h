// How `yonder ctl` prints. No text, whoever wrote it, gets a control character onto the terminal or
// a formula into a spreadsheet.
#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tools/cli/command_line.h"

namespace google::protobuf {
class Message;
}

namespace yonder::cli::ctl {

using Json = nlohmann::ordered_json;
using Cells = std::vector<std::string>;
using Table = std::vector<Cells>;  // the first row has the headings

enum class Format : std::uint8_t { text, json, csv };

// An answer in all of its forms.
struct Report {
  Json json;  // null prints nothing
  // Tables, and lines with no line break. Beside CSV the lines go to stderr. An empty line is
  // left out.
  std::vector<std::variant<std::string, Table>> parts;
  int status = exit_ok;
};

void print(const Report& report, Format format);

// A line for each of content's errors or warnings.
void add_problem_lines(Report& report, const auto& problems, std::string_view severity) {
  for (const auto& it : problems)
    report.parts.emplace_back(
        fmt::format("{}:{}: {}: {}", it.file(), it.line(), severity, it.message()));
}

// Prints a stream as it comes, a line for each entry.
class LinePrinter {
 public:
  // Only CSV shows the headings, since no column's width is known yet.
  LinePrinter(Format format, Cells headings) : format_(format), headings_(std::move(headings)) {}

  void print(const Json& json, const Cells& cells);

 private:
  Format format_;
  Cells headings_;  // until they are printed
};

// Keys are the fields' names. A uint64 is an id, an enum is its value's own words in lower case, a
// Vec3 is a list, and a message or a oneof's member that is not set is null.
Json json_of(const google::protobuf::Message& message);
// A decimal string, since ids pass 2^53, which many readers of JSON would round. Null for none.
Json id_json(std::uint64_t id);

// With an escape, such as \x1b, for each byte of a control character or of broken UTF-8.
std::string printable(std::string_view text);
std::string or_dash(const std::string& text);
std::string id_text(std::uint64_t id);
std::string calendar_text(std::int64_t time_ms);
// Such as "2031-03-04 18:30:00Z".
std::string utc_text(std::int64_t unix_ms);
// Empty on the last page.
std::string next_page_line(const std::string& token);
// The answer to an order that gives nothing but its time.
Report done_at(std::int64_t time_ms);

}  // namespace yonder::cli::ctl
