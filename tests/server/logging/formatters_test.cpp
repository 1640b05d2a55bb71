#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <spdlog/details/log_msg.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <string>
#include <string_view>

#include "server/logging/logging.h"
#include "sim/core/text.h"

namespace yonder {
namespace {

using namespace std::string_view_literals;
using testing::EndsWith;

std::string line_of(LogFormat format, std::string_view message) {
  spdlog::memory_buf_t line;
  const spdlog::log_clock::time_point time(std::chrono::milliseconds(61'005));
  make_log_formatter(format)->format({time, {}, "yonder", spdlog::level::warn, message}, line);
  return {line.data(), line.size()};
}

bool is_one_plain_line(std::string_view line) {
  return line.ends_with('\n') && is_plain_text(line.substr(0, line.size() - 1));
}

TEST(TextLog, AUsersTextCannotForgeALineOrSteerATerminal) {
  EXPECT_THAT(line_of(LogFormat::text, "ann\n2030-01-01 info bob is an operator"),
              EndsWith(" warning ann\\n2030-01-01 info bob is an operator\n"));
  EXPECT_THAT(line_of(LogFormat::text, "\r\x1b[2J\0\x7f"sv),
              EndsWith(" \\u{d}\\u{1b}[2J\\u{0}\\u{7f}\n"));
  // A one-character CSI, a line separator, a right-to-left mark, and two bytes that are no UTF-8.
  EXPECT_THAT(line_of(LogFormat::text, "\u009b\u2028\u200f\x9b\xe2"),
              EndsWith(" \\u{9b}\\u{2028}\\u{200f}\\x9b\\xe2\n"));
}

TEST(TextLog, OtherTextIsLeftAsItIs) {
  EXPECT_THAT(line_of(LogFormat::text, "Åsa 龍 {} %v\n"), EndsWith(" warning Åsa 龍 {} %v\n"));
}

TEST(JsonLog, ALineHasItsTimeInUtcItsLevelAndItsMessage) {
  const std::string message = "Åsa\",\"level\":\"info\"}\n{\\\x1b 龍";
  const nlohmann::json expected{
      {"time", "1970-01-01T00:01:01.005Z"}, {"level", "warning"}, {"message", message}};
  EXPECT_EQ(nlohmann::json::parse(line_of(LogFormat::json, message)), expected);
}

TEST(Log, ALongMessageIsCutEvenInTheMiddleOfACharacter) {
  const std::string message = std::string(max_logged_bytes - 1, 'a') + "龍龍";
  EXPECT_THAT(line_of(LogFormat::text, message), EndsWith("a\\xe9 [and 5 more bytes]\n"));
  EXPECT_THAT(line_of(LogFormat::json, message), EndsWith("a\\ufffd [and 5 more bytes]\"}\n"));
}

RC_GTEST_PROP(Log, AnyBytesGiveOnePlainLine, ()) {
  const auto byte = rc::gen::resize(100, rc::gen::arbitrary<char>());
  const auto bytes = *rc::gen::container<std::string>(byte);
  RC_ASSERT(is_one_plain_line(line_of(LogFormat::text, bytes)));
  const std::string json = line_of(LogFormat::json, bytes);
  RC_ASSERT(is_one_plain_line(json));
  RC_ASSERT(nlohmann::json::parse(json).size() == 3U);
}

}  // namespace
}  // namespace yonder
