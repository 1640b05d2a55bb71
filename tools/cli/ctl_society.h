// What the commands of SocietyService share.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <string>
#include <string_view>

#include "tools/cli/command_line.h"
#include "tools/cli/ctl_report.h"

namespace yonder::cli::ctl {

inline CommandLine add_day_flag(CommandLine command, std::int64_t& day) {
  constexpr std::int64_t last_day = 1'000'000;
  return command.number("--day", day, 0, last_day, "From 1; 0 is today");
}

inline std::string time_or_dash(std::int64_t time_ms) {
  return time_ms > 0 ? calendar_text(time_ms) : "-";
}

// "ATTENDANCE_ON_THE_WAY" becomes "on the way".
inline std::string enum_words(std::string name, std::string_view prefix) {
  name.erase(0, prefix.size());
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return letter == '_' ? ' ' : static_cast<char>(std::tolower(letter));
  });
  return name;
}

std::string absent_line(const auto& response) {
  std::string line;
  for (const std::string& sector : response.absent_sectors())
    line += (line.empty() ? "Not running, and so left out: " : ", ") + sector;
  return line;
}

}  // namespace yonder::cli::ctl
