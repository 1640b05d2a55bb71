#include "server/accounts/names.h"

#include <gmock/gmock.h>

#include <vector>

#include "server/accounts/denial.h"

namespace yonder::accounts {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Names, AnyScriptWillDo) {
  for (const char* name : {"Ada", "O'Neil the 2nd", "李雷", "Алёна", "علي", "अर्जुन", "한별",
                           "علی\u200Cرضا", "ශ්\u200Dරී", "\u2764\uFE0F", "山田\u3000花子"})
    EXPECT_EQ(read_name(name).shown, name);
}

TEST(Names, ANameIsStoredComposed) {
  EXPECT_EQ(read_name("A\u030Ada").shown, "\u00C5da");
  std::string decomposed;
  for (int letters = 0; letters < 32; ++letters) decomposed += "e\u0301";
  EXPECT_EQ(read_name(decomposed).shown.size(), max_name_bytes);
}

TEST(Names, NamesThatReadAlikeHaveOneKey) {
  for (const char* name : {"ADA", "\uFF21\uFF24\uFF21", "\U0001D400da", "A\u200Bd\u00ADa"})
    EXPECT_EQ(name_key(name), "ada") << name;
  EXPECT_EQ(name_key("Stra\u00DFe"), name_key("STRASSE"));
  EXPECT_EQ(name_key("A\u030A"), name_key("\u00E5"));
  EXPECT_EQ(name_key("علی\u200Cرضا"), name_key("علیرضا"));
  EXPECT_NE(name_key("\u00C5da"), name_key("Ada"));
}

TEST(Names, WhatDoesNotShowOrTurnsTheTextIsRefusedWithItsCause) {
  const std::string right_to_left_override{'\xE2', '\x80', '\xAE'};
  const std::vector<std::pair<std::string, std::string>> causes{
      {"", "0 bytes"},
      {std::string(65, 'a'), "65 bytes"},
      {"A\xFF", "UTF-8"},
      {"A\tda", "control"},
      {"A" + right_to_left_override + "da", "U+202E"},
      {"李\u200F", "U+200F"},
      {"A\u200Bda", "U+200B"},
      {"A\u200Dda", "U+200D"},
      {"\u200D", "U+200D"},
      {"\u3164", "U+3164"},
      {"\u2800", "U+2800"},
      {"\uE000", "U+E000"},
      {"\u0301a", "combining"},
      {"\u00A0Ada", "blank"},
      {"Ada\u3000", "blank"},
      {"A  da", "two in a row"}};
  for (const auto& entry : causes)
    EXPECT_THAT([&] { read_name(entry.first); }, ThrowsMessage<Denial>(HasSubstr(entry.second)));
}

}  // namespace
}  // namespace yonder::accounts
