// An edit changes the bytes of the cells that it names, and no others.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "formats/editing/table_file.h"
#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/support/files.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;
using Action = RowEdit::Action;
using testing::HasSubstr;
using testing::ThrowsMessage;

const EditableTable& edited_table(const std::string& name) {
  return *std::ranges::find(editable_tables(), name, &EditableTable::name);
}

std::string changed(const std::string& name, const std::string& bytes, std::size_t row,
                    Cells cells) {
  return edit_table(edited_table(name), bytes, {Action::change, row, std::move(cells)}).bytes;
}
std::string added(const std::string& name, const std::string& bytes, std::size_t row, Cells cells) {
  return edit_table(edited_table(name), bytes, {Action::add, row, std::move(cells)}).bytes;
}
std::string removed(const std::string& name, const std::string& bytes, std::size_t row) {
  return edit_table(edited_table(name), bytes, {Action::remove, row}).bytes;
}

TEST(CsvEdits, KeepTheMarkTheHintTheLineEndsTheQuotesAndTheSpaces) {
  const std::string head = "\xEF\xBB\xBFsep=;\r\nHome;Name;# why\r\n\r\n";
  const std::string file = head + " \"inn\" ;ann;\"two\r\nlines\"\r\nmill;bob;";
  EXPECT_EQ(changed("people", file, 1, {{"home", "barn"}}),
            head + " \"barn\" ;ann;\"two\r\nlines\"\r\nmill;bob;");
  EXPECT_EQ(changed("people", file, 2, {{"home", "a;b"}}),
            head + " \"inn\" ;ann;\"two\r\nlines\"\r\n\"a;b\";bob;");
  EXPECT_EQ(added("people", file, 0, {{"name", "cy"}}), file + "\r\n;cy;");
  EXPECT_EQ(removed("people", file, 1), head + "mill;bob;");
}

TEST(CsvEdits, ANewColumnGoesAtTheEndOfEveryRow) {
  EXPECT_EQ(changed("people", "name\tkind\nann\tx\nbob\ty\n", 2, {{"roles", "a; b"}}),
            "name\tkind\troles\nann\tx\t\nbob\ty\ta; b\n");
}

TEST(CsvEdits, AFormulaIsWrittenAsTextAndANumberAsANumber) {
  EXPECT_EQ(changed("schedules_csv", "from,priority,notes\n08:00,,\n", 1,
                    {{"priority", "-5"}, {"notes", "=cmd()"}}),
            "from,priority,notes\n08:00,-5,'=cmd()\n");
}

TEST(Edits, AFileThatDoesNotExistIsBegun) {
  EXPECT_EQ(added("roles", "", 0, {{"name", "cook"}, {"wears", "a, b"}}),
            "cook: {wears: [a, b]}\n");
  EXPECT_EQ(added("schedules_yaml", "# none", 0, {{"from", "08:00"}}),
            "# none\n- {from: \"08:00\"}");
  EXPECT_THAT(added("people", "", 0, {{"name", "ann"}}),
              testing::EndsWith("protected,notes\nann,,,,,,,,,,\n"));
}

TEST(YamlEdits, KeepCommentsStylesAndQuotes) {
  const std::string file = R"(# top
- {role: a, from: '08:00', place: x}  # why
- role: b # who
  days: # when
  - Mon
  - Tue
  from: "09:00"
# end
)";
  const auto expect = [&](std::size_t row, Cells cells, const std::string& was,
                          const std::string& now) {
    EXPECT_EQ(changed("schedules_yaml", file, row, std::move(cells)),
              std::string(file).replace(file.find(was), was.size(), now));
  };
  expect(1, {{"from", "10:00"}}, "08:00", "10:00");
  expect(1, {{"place", ""}}, ", place: x", "");
  expect(1, {{"role", ""}}, "role: a, ", "");
  expect(1, {{"activity", "drink: 3; eat"}}, "x}", "x, activity: {drink: 3, eat: 1}}");
  expect(2, {{"days", "Wed, Thu"}}, " # when\n  - Mon\n  - Tue", " [Wed, Thu] # when");
  expect(2, {{"when", "a: b # c"}}, "# end", "  when: \"a: b # c\"\n# end");
  expect(2, {{"role", ""}}, "role: b", "");
  EXPECT_EQ(removed("schedules_yaml", file, 2), file.substr(0, file.find("- role: b")) + "# end\n");
}

TEST(YamlEdits, AnchorsAreKeptAndWhatChangesThroughThemIsTold) {
  const std::string file = "a: &a {title: A, wears: [hat]}\nb: {<<: *a}\nc: *a\nd:\n";
  const EditedTable edited =
      edit_table(edited_table("roles"), file, {Action::change, 1, {{"title", "Z"}}});
  ASSERT_EQ(edited.also_changed.size(), 2U);
  EXPECT_EQ(edited.also_changed[0].line, 2);
  EXPECT_THAT(changed("roles", file, 2, {{"wears", ""}}), HasSubstr("b: {<<: *a, wears: []}\n"));
  EXPECT_THAT(changed("roles", file, 3, {{"title", "C"}}), HasSubstr("c: {<<: *a, title: C}\n"));
  EXPECT_THAT(changed("roles", file, 4, {{"name", "e f"}, {"rank", "2"}}),
              HasSubstr("\ne f: {rank: 2}\n"));
  EXPECT_THAT([&] { changed("roles", file, 2, {{"title", ""}}); },
              ThrowsMessage<BadEdit>(HasSubstr("anchor")));
  EXPECT_THAT([&] { removed("roles", file, 1); }, ThrowsMessage<BadEdit>(HasSubstr("anchor")));
  EXPECT_THAT([&] { added("roles", file, 0, {{"name", "d"}}); },
              ThrowsMessage<BadEdit>(HasSubstr("duplicate key")));
}

TEST(Edits, WhatCannotBeWrittenIsRefusedByName) {
  const auto refusal = [](const RowEdit& edit, const std::string& text) {
    EXPECT_THAT([&] { edit_table(edited_table("people"), "name\nann\n", edit); },
                ThrowsMessage<BadEdit>(HasSubstr(text)));
  };
  refusal({Action::change, 2}, "there is no row 2");
  refusal({Action::remove, 0}, "there is no row 0");
  refusal({Action::change, 1, {{"hoem", "x"}}}, "did you mean 'home'");
  refusal({Action::change, 1, {{"home", "a\nb"}}}, "on one line");
  refusal({Action::change, 1, {{"name", " "}}}, "needs a 'name'");
  EXPECT_THROW(added("roles", "{a: {}}", 0, {{"name", "b"}}), BadEdit);
  EXPECT_THROW(read_rows(edited_table("people"), "name\n\"ann\n"), BadTable);
}

// The vale's own file, saved as some other program might have.
std::string any_dress_of(const EditableTable& edited) {
  const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n", "\r");
  std::string text = test::read_file(test::source_dir() / "worlds/vale" / edited.file);
  if (*rc::gen::arbitrary<bool>()) text.pop_back();
  std::string bytes;
  for (const char letter : text) bytes += letter == '\n' ? line_end : std::string(1, letter);
  const int encoding = *rc::gen::element(0, 1, 2, 3);
  if (encoding < 2) return (encoding == 0 ? "" : "\xEF\xBB\xBF") + bytes;
  std::string wide = encoding == 2 ? "\xFF\xFE" : "\xFE\xFF";
  for (const char letter : bytes)
    wide += encoding == 2 ? std::string{letter, '\0'} : std::string{'\0', letter};
  return wide;
}

std::string any_text() {
  const std::vector<std::string> pieces{
      "a", "7", " ", ",",  ";",  ": ",   "\"", "'", " #", "=", "-", "- ", "*a", "&a", "!", "{",
      "}", "[", "]", "\\", "<<", "null", "~",  "é", "😀", "|", ">", "%",  "@",  "`",  "?"};
  std::string text = *rc::gen::elementOf(pieces);
  for (int more = *rc::gen::inRange(0, 5); more > 0; --more) text += *rc::gen::elementOf(pieces);
  return text + *rc::gen::element<std::string>("x", "x'", "x\"", "x:");
}

template <class T>
T any_of(const std::vector<T>& all) {
  return all[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, all.size()))];
}

RC_GTEST_PROP(Edits, ARowThatIsAddedAndDeletedLeavesEveryByte, ()) {
  const EditableTable edited = any_of(editable_tables());
  const std::string before = any_dress_of(edited);
  const std::vector<TextRow> rows = read_rows(edited, before);
  const auto after_row = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, rows.size() + 1));
  const std::string key = "k" + any_text();
  const EditedTable longer =
      edit_table(edited, before, {Action::add, after_row, {{edited.key, key}}});
  RC_ASSERT(longer.also_changed.empty());
  RC_ASSERT(read_rows(edited, longer.bytes)[after_row].cells == (Cells{{edited.key, key}}));
  RC_ASSERT(removed(edited.name, longer.bytes, after_row + 1) == before);
}

RC_GTEST_PROP(Edits, AnyTextStaysTextAndTouchesOnlyItsOwnCell, ()) {
  const EditableTable edited = any_of(editable_tables());
  const std::string before = any_dress_of(edited);
  const std::vector<TextRow> rows = read_rows(edited, before);
  const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, rows.size()));
  const Column* column =
      edited.find(any_of(std::vector(rows[at].cells.begin(), rows[at].cells.end())).first);
  RC_PRE(column && column->holds == Column::Holds::one);
  std::string text = any_text();
  text.erase(0, text.find_first_not_of(' '));

  const std::string after = changed(edited.name, before, at + 1, {{column->name, text}});
  Cells wanted = rows[at].cells;
  wanted[column->name] = text;
  RC_ASSERT(read_rows(edited, after)[at].cells == wanted);
  // What goes is the old cell at most, in the widest encoding, with its quotes.
  const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto tail =
      std::ranges::mismatch(before | std::views::reverse, after | std::views::reverse).in1 -
      before.rbegin();
  RC_ASSERT(std::ssize(before) - head - tail <=
            2 * (std::ssize(rows[at].cells.at(column->name)) + 2));
}

RC_GTEST_PROP(Edits, ACellThatIsFilledAndClearedLeavesEveryByte, ()) {
  const EditableTable edited = any_of(editable_tables());
  const std::string before = any_dress_of(edited);
  const std::vector<TextRow> rows = read_rows(edited, before);
  const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, rows.size()));
  const std::string column = any_of(edited.columns).name;
  // A column that is new to a table stays in it, and `[]` is written though it reads as empty.
  RC_PRE(!rows[at].cells.contains(column) && column != "wears" && column != "carries" &&
         std::ranges::any_of(rows, [&](const TextRow& row) { return row.cells.contains(column); }));
  const std::string filled = changed(edited.name, before, at + 1, {{column, "w" + any_text()}});
  RC_ASSERT(filled != before);
  RC_ASSERT(changed(edited.name, filled, at + 1, {{column, ""}}) == before);
}

TEST(Edits, EveryColumnIsOneThatTheLoaderReads) {
  const fs::path vale = test::source_dir() / "worlds/vale";
  for (const EditableTable& edited : editable_tables()) {
    Cells cells;
    for (const Column& column : edited.columns) cells[column.name] = "zzz";
    if (edited.name == "roles") cells["home"] = "town";
    const std::string bytes = added(edited.name, read_table_file(vale, edited), 0, cells);
    const LoadedWorld loaded = load_world_with(vale, brain::make_vocabulary(), edited.file, bytes);
    EXPECT_FALSE(loaded.errors.empty());
    for (const Diagnostic& error : loaded.errors) {
      EXPECT_EQ(error.file, edited.file);
      EXPECT_THAT(error.message, testing::Not(testing::ContainsRegex("unknown (key|column)")));
    }
  }
}

TEST(TableFiles, ASaveKeepsALinkAndItsPermissionsAndYieldsToAnotherWriter) {
  const test::ScratchDir folder;
  const fs::path real = folder.write("elsewhere/folk.csv", "old");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, folder.path() / "people.csv");
  EXPECT_FALSE(replace_table_file(folder.path(), edited_table("people"), "older", "new"));
  EXPECT_EQ(test::read_file(real), "old");
  EXPECT_TRUE(replace_table_file(folder.path(), edited_table("people"), "old", "new"));
  EXPECT_EQ(test::read_file(real), "new");
  EXPECT_TRUE(fs::is_symlink(folder.path() / "people.csv"));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(real.parent_path()), {}), 1);
}

}  // namespace
}  // namespace yonder::formats
