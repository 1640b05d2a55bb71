#include "tools/cli/ctl_report.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "formats/scalars.h"
#include "sim/core/text.h"
#include "sim/core/time.h"

namespace yonder::cli::ctl {
namespace {

// U+202A to U+202E and U+2066 to U+2069 would reorder the rest of a terminal's line.
bool is_shown_as_it_is(std::string_view text) {
  for (std::size_t at = text.find('\xe2'); at != std::string_view::npos;
       at = text.find('\xe2', at + 1)) {
    const std::string_view sign = text.substr(at, 3);
    if (sign.size() < 3) break;
    const int code = 0x2000 | (sign[1] & 0x3f) << 6 | (sign[2] & 0x3f);
    if ((code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069)) return false;
  }
  return is_plain_text(text);
}

// Of the character that `text` begins with. Zero when that is not plain text.
std::size_t plain_bytes_at(std::string_view text) {
  for (std::size_t size = 1; size <= 4; ++size)
    if (is_shown_as_it_is(text.substr(0, size))) return size;
  return 0;
}

std::string json_line(const Json& json) {
  const std::string line = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON itself lets DEL and the C1 controls through.
  return is_shown_as_it_is(line) ? line : json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string csv_cell(const std::string& cell) {
  std::string text = printable(cell);
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
  if (is_formula && text != "-" && !formats::parse_number(text.substr(text[0] == '+' ? 1 : 0)))
    text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

void print_csv(Cells cells) {
  std::ranges::transform(cells, cells.begin(), csv_cell);
  fmt::print("{}\n", fmt::join(cells, ","));
}

void print_aligned(Table table) {
  std::vector<std::size_t> widths;
  for (Cells& cells : table) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t at = 0; at < cells.size(); ++at) {
      cells[at] = printable(cells[at]);
      widths[at] = std::max(widths[at], characters_in(cells[at]));
    }
  }
  for (Cells& cells : table) {
    for (std::size_t at = 0; at + 1 < cells.size(); ++at)
      cells[at].append(widths[at] - characters_in(cells[at]), ' ');
    fmt::print("{}\n", fmt::join(cells, "  "));
  }
}

}  // namespace

void print(const Report& report, Format format) {
  if (format == Format::json) {
    if (!report.json.is_null()) fmt::print("{}\n", json_line(report.json));
    return;
  }
  bool after_table = false;
  for (const auto& part : report.parts) {
    if (const auto* line = std::get_if<std::string>(&part)) {
      if (!line->empty())
        fmt::print(format == Format::csv ? stderr : stdout, "{}\n", printable(*line));
      after_table = after_table && (format == Format::csv || line->empty());
      continue;
    }
    if (std::exchange(after_table, true)) fmt::print("\n");
    if (format == Format::csv)
      std::ranges::for_each(std::get<Table>(part), print_csv);
    else
      print_aligned(std::get<Table>(part));
  }
}

void LinePrinter::print(const Json& json, const Cells& cells) {
  switch (format_) {
    case Format::json: fmt::print("{}\n", json_line(json)); break;
    case Format::text: print_aligned({cells}); break;
    case Format::csv:
      if (!headings_.empty()) print_csv(std::exchange(headings_, {}));
      print_csv(cells);
  }
  if (std::fflush(stdout) != 0) throw std::runtime_error("nobody reads the output");
}

std::string printable(std::string_view text) {
  if (is_shown_as_it_is(text)) return std::string(text);
  std::string safe;
  while (!text.empty()) {
    const std::size_t size = plain_bytes_at(text);
    if (size == 0) safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    safe += text.substr(0, size);
    text.remove_prefix(std::clamp<std::size_t>(size, 1, text.size()));
  }
  return safe;
}

std::string or_dash(const std::string& text) {
  return text.empty() ? "-" : text;
}

std::string id_text(std::uint64_t id) {
  return id == 0 ? "-" : std::to_string(id);
}

std::string calendar_text(std::int64_t time_ms) {
  return to_string(GameTime{time_ms});
}

std::string utc_text(std::int64_t unix_ms) {
  return fmt::format("{:%F %T}Z", fmt::gmtime(unix_ms / 1000));
}

std::string next_page_line(const std::string& token) {
  return token.empty() ? "" : "for more, add --page " + token;
}

Report done_at(std::int64_t time_ms) {
  return {{{"time_ms", time_ms}}, {"done on " + calendar_text(time_ms)}};
}

}  // namespace yonder::cli::ctl
