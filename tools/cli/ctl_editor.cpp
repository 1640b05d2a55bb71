// The commands of `yonder ctl` that read and edit a --dev server's tables.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/editor_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using EditorStub = v1::EditorService::Stub;

struct EditorFlags {
  std::string table;
  std::string action;
  std::string version;
  std::int64_t row = 0;
  std::vector<std::string> cells;
  bool check = false;
  Paging paging;
};

Report show_tables(const Options& options, const EditorFlags&) {
  const v1::ListTablesResponse response = call(options, &EditorStub::ListTables);
  Table table{{"TABLE", "FILE", "EXISTS"}};
  for (const v1::TableFile& one : response.tables())
    table.push_back({one.table(), one.file(), one.exists() ? "yes" : "no"});
  return {json_of(response), {table}};
}

v1::GetTableResponse read_table(const Options& options, const EditorFlags& flags) {
  v1::GetTableRequest request;
  request.set_table(plain("the table", flags.table));
  flags.paging.fill(request);
  return call(options, &EditorStub::GetTable, request);
}

Report show_table(const Options& options, const EditorFlags& flags) {
  const v1::GetTableResponse response = read_table(options, flags);
  Table table{{"ROW", "LINE"}};
  for (const v1::TableRow& row : response.rows())
    table.push_back({std::to_string(row.number()), std::to_string(row.line())});
  for (const v1::TableColumn& column : response.columns()) {
    const auto has_it = [&](const v1::TableRow& row) {
      return row.cells().contains(column.name());
    };
    if (std::ranges::none_of(response.rows(), has_it)) continue;
    table[0].push_back(column.name());
    for (std::size_t at = 1; const v1::TableRow& row : response.rows())
      table[at++].push_back(has_it(row) ? row.cells().at(column.name()) : "-");
  }
  return {json_of(response),
          {fmt::format("{}, version {}", response.file(), response.version()), table,
           next_page_line(response.next_page_token())}};
}

v1::TableEdit edit_of(const Options& options, const EditorFlags& flags) {
  const std::map<std::string, v1::EditAction> actions{{"change", v1::EDIT_ACTION_CHANGE},
                                                      {"add", v1::EDIT_ACTION_ADD},
                                                      {"delete", v1::EDIT_ACTION_DELETE}};
  if (!actions.contains(flags.action)) throw UsageError("the action must be change, add or delete");
  v1::TableEdit edit;
  edit.set_table(plain("the table", flags.table));
  edit.set_action(actions.at(flags.action));
  edit.set_row(static_cast<std::int32_t>(flags.row));
  for (const std::string& pair : flags.cells) {
    const auto [column, text] = read_pair("--set", "COLUMN=TEXT", pair);
    (*edit.mutable_cells())[column] = text;
  }
  edit.set_version(flags.version.empty() ? read_table(options, flags).version()
                                         : plain("--if-version", flags.version));
  return edit;
}

Report report_of(Json json, const v1::EditVerdict& verdict, const std::string& if_sound) {
  Report report{std::move(json), {}, verdict.errors().empty() ? exit_ok : exit_failed};
  if (verdict.line() > 0) report.parts.emplace_back(fmt::format("at line {}:", verdict.line()));
  for (const std::string& line : verdict.removed()) report.parts.emplace_back("- " + line);
  for (const std::string& line : verdict.added()) report.parts.emplace_back("+ " + line);
  add_problem_lines(report, verdict.warnings(), "warning");
  add_problem_lines(report, verdict.errors(), "error");
  report.parts.emplace_back(verdict.errors().empty() ? if_sound : "nothing was saved");
  return report;
}

Report edit_table(const Options& options, const EditorFlags& flags) {
  if (flags.check) {
    v1::CheckEditRequest request;
    *request.mutable_edit() = edit_of(options, flags);
    const v1::CheckEditResponse response = call(options, &EditorStub::CheckEdit, request);
    return report_of(json_of(response), response.verdict(),
                     "the world loads with this edit; nothing was saved");
  }
  v1::ApplyEditRequest request;
  *request.mutable_edit() = edit_of(options, flags);
  const v1::ApplyEditResponse response = call(options, &EditorStub::ApplyEdit, request);
  return report_of(json_of(response), response.verdict(),
                   "saved; the content is now " + response.fingerprint());
}

}  // namespace

void add_editor_commands(Commands& commands) {
  Family<EditorFlags> family(commands);
  EditorFlags& flags = family.flags();
  const auto of_table = [&](CommandLine line) {
    return line.text("table", flags.table, "One that `tables` lists", Need::required);
  };
  family.add("tables", "List the tables that a --dev server can edit", show_tables);
  add_paging_flags(of_table(family.add("table", "Show a table's rows", show_table)), flags.paging);
  of_table(family.add("edit", "Change, add or delete a row, if the world still loads", edit_table))
      .text("action", flags.action, "change, add or delete", Need::required)
      .number("--row", flags.row, 0, 1'000'000'000,
              "Its number; a new row goes after it, or with 0 at the end")
      .texts("--set", flags.cells, "COLUMN=TEXT; may be repeated, and no text clears the cell")
      .text("--if-version", flags.version, "Refuse unless the file still has this version")
      .flag("--check", flags.check, "Save nothing");
}

}  // namespace yonder::cli::ctl
