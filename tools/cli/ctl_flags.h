// Flags that several families of `yonder ctl` take. What reads one throws a UsageError that names
// it.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/cli/command_line.h"

namespace yonder::cli::ctl {

constexpr std::int64_t largest_id = std::numeric_limits<std::int64_t>::max();

// Given by id, or by --player NAME.
struct Subject {
  std::int64_t id = 0;
  std::string player;
};

// The id is a positional that may be left out, so it must be the command's last.
CommandLine add_subject_flags(CommandLine command, Subject& subject, const std::string& about);

// Protobuf cannot carry broken UTF-8 as far as the server's own check.
std::string plain(std::string_view flag, const std::string& text);

struct Paging {
  std::int64_t limit = 50;
  std::string page;

  void fill(auto& request) const {
    request.set_page_size(static_cast<std::int32_t>(limit));
    request.set_page_token(plain("--page", page));
  }
};

// --limit and --page.
CommandLine add_paging_flags(CommandLine command, Paging& paging);

// On the calendar, as tables print it: "12", "12 08:30" or "day 12 08:30".
std::int64_t read_time_ms(std::string_view flag, std::string_view text);
// From midnight: "18:30".
std::int64_t read_time_of_day_ms(std::string_view flag, std::string_view text);
// Such as "90s", "10min", "2h" or "7 days". The command says whether that is real or calendar time.
std::int64_t read_span_ms(std::string_view flag, std::string_view text);
// Likewise, for a call in which zero would mean something else. It rounds up.
std::int64_t read_seconds(std::string_view flag, std::string_view text);
double read_number(std::string_view flag, std::string_view text);
// With commas between.
std::vector<float> read_numbers(std::string_view flag, const std::string& text);
// What stands before and after the first `=`. `form` is for the error, as "NAME=VALUE".
std::pair<std::string, std::string> read_pair(std::string_view flag, std::string_view form,
                                              const std::string& text);

}  // namespace yonder::cli::ctl
