#include "server/admin/society/editing.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "formats/editing/raw_text.h"
#include "formats/editing/table_file.h"
#include "formats/fingerprint.h"
#include "formats/load_world.h"
#include "server/admin/checks.h"
#include "sim/brain/vocabulary.h"
#include "sim/core/hash.h"

namespace yonder::admin {
namespace {

using formats::EditableTable;

constexpr int max_choices = 2000;
constexpr int max_changed_lines = 100;

void require_dev(const Office& office) {
  if (!office.dev) throw cannot("tables can be edited only under --dev");
}

const EditableTable& table_named(const Office& office, const std::string& name) {
  require_dev(office);
  const std::vector<EditableTable>& tables = formats::editable_tables();
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const EditableTable& table : tables) names.push_back(table.name);
  check_name("table", name, names);
  return *std::ranges::find(tables, name, &EditableTable::name);
}

auto with_statuses(const auto& work) {
  try {
    return work();
  } catch (const formats::BadTable& fault) {
    throw cannot(fault.what());
  } catch (const formats::BadEdit& fault) {
    throw invalid(fault.what());
  }
}

std::string version_of(const std::string& bytes) {
  return fmt::format("{:016x}", hash_of(0, bytes));
}

Rejection changed_meanwhile(const EditableTable& table) {
  return {grpc::StatusCode::ABORTED, table.file + " has changed since it was read; read it again"};
}

void write_column(const World& world, const formats::Column& column, v1::TableColumn* message) {
  message->set_name(column.name);
  message->set_help(column.help);
  message->set_holds(column.sort);
  message->set_list(column.holds != formats::Column::Holds::one);
  message->set_weighted(column.holds == formats::Column::Holds::weighted_list);
  message->set_required(column.required);
  for (std::string& choice : formats::choices_for(world, column))
    if (message->choices_size() < max_choices) message->add_choices(std::move(choice));
}

formats::RowEdit read_edit(const v1::TableEdit& edit) {
  using enum formats::RowEdit::Action;
  if (edit.row() < 0) throw invalid("rows are numbered from 1");
  formats::RowEdit read{change, static_cast<std::size_t>(edit.row())};
  for (const auto& cell : edit.cells()) read.cells.emplace(cell.first, cell.second);
  if (edit.action() == v1::EDIT_ACTION_ADD)
    read.action = add;
  else if (edit.action() == v1::EDIT_ACTION_DELETE)
    read.action = remove;
  else if (edit.action() != v1::EDIT_ACTION_CHANGE)
    throw invalid("the action must be to change, add or delete a row");
  return read;
}

void write_problem(const formats::Diagnostic& problem, v1::EditProblem* message) {
  message->set_file(problem.file);
  message->set_line(problem.line);
  message->set_message(problem.message);
}

std::vector<std::string> lines_of(const EditableTable& table, const std::string& bytes) {
  const formats::RawText source(bytes, table.file);
  const std::string& text = source.text();
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1)
    lines.push_back(text.substr(at, formats::line_end(text, at) - at));
  return lines;
}

void write_changed_lines(std::vector<std::string> before, std::vector<std::string> after,
                         v1::EditVerdict& verdict) {
  if (before == after) return;
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  while (std::min(before.size(), after.size()) > same && before.back() == after.back()) {
    before.pop_back();
    after.pop_back();
  }
  verdict.set_line(static_cast<std::int32_t>(same) + 1);
  for (std::size_t at = same; at < same + max_changed_lines; ++at) {
    if (at < before.size()) verdict.add_removed(before[at]);
    if (at < after.size()) verdict.add_added(after[at]);
  }
}

struct Trial {
  const EditableTable& table;
  std::string before;
  std::string after;
  v1::EditVerdict verdict;
};

Trial try_edit(const Office& office, const v1::TableEdit& edit) {
  const EditableTable& table = table_named(office, edit.table());
  Trial trial{table, formats::read_table_file(office.world_folder, table)};
  if (edit.version().empty()) throw invalid("an edit must give the version that GetTable gave");
  if (edit.version() != version_of(trial.before)) throw changed_meanwhile(table);
  formats::EditedTable edited = formats::edit_table(table, trial.before, read_edit(edit));
  trial.after = std::move(edited.bytes);
  const formats::LoadedWorld loaded = formats::load_world_with(
      office.world_folder, brain::make_vocabulary(), table.file, trial.after);
  for (const formats::Diagnostic& error : loaded.errors)
    write_problem(error, trial.verdict.add_errors());
  for (const formats::TextRow& row : edited.also_changed) {
    write_problem({table.file, row.line, "this row changes too, through a YAML anchor"},
                  trial.verdict.add_warnings());
  }
  for (const formats::Diagnostic& warning : loaded.warnings)
    write_problem(warning, trial.verdict.add_warnings());
  write_changed_lines(lines_of(table, trial.before), lines_of(table, trial.after), trial.verdict);
  return trial;
}

}  // namespace

v1::ListTablesResponse list_tables(const Office& office, const v1::ListTablesRequest&) {
  require_dev(office);
  v1::ListTablesResponse response;
  for (const EditableTable& table : formats::editable_tables()) {
    v1::TableFile& message = *response.add_tables();
    message.set_table(table.name);
    message.set_file(table.file);
    std::error_code absent;
    message.set_exists(
        std::filesystem::exists(std::filesystem::path(office.world_folder) / table.file, absent));
  }
  return response;
}

v1::GetTableResponse get_table(const Office& office, const v1::GetTableRequest& request) {
  const EditableTable& table = table_named(office, request.table());
  const std::int32_t size = read_page_size(request.page_size());
  std::int64_t at = read_page_token(request.page_token());
  const std::string bytes =
      with_statuses([&] { return formats::read_table_file(office.world_folder, table); });
  const auto rows = with_statuses([&] { return formats::read_rows(table, bytes); });
  v1::GetTableResponse response;
  response.set_file(table.file);
  response.set_version(version_of(bytes));
  response.set_total(static_cast<std::int32_t>(rows.size()));
  const auto world = office.world.get();
  for (const formats::Column& column : table.columns)
    write_column(*world, column, response.add_columns());
  for (; at < std::ssize(rows) && response.rows_size() < size; ++at) {
    v1::TableRow& row = *response.add_rows();
    row.set_number(static_cast<std::int32_t>(at) + 1);
    row.set_line(rows[at].line);
    for (const auto& [column, cell] : rows[at].cells) (*row.mutable_cells())[column] = cell;
  }
  if (at < std::ssize(rows)) response.set_next_page_token(std::to_string(at));
  return response;
}

v1::CheckEditResponse check_edit(const Office& office, const v1::CheckEditRequest& request) {
  v1::CheckEditResponse response;
  *response.mutable_verdict() =
      with_statuses([&] { return try_edit(office, request.edit()); }).verdict;
  return response;
}

v1::ApplyEditResponse apply_edit(const Office& office, const v1::ApplyEditRequest& request) {
  return with_statuses([&] {
    const Trial trial = try_edit(office, request.edit());
    v1::ApplyEditResponse response;
    *response.mutable_verdict() = trial.verdict;
    response.set_applied(trial.verdict.errors().empty());
    if (response.applied() && trial.after != trial.before &&
        !formats::replace_table_file(office.world_folder, trial.table, trial.before, trial.after))
      throw changed_meanwhile(trial.table);
    response.set_version(version_of(response.applied() ? trial.after : trial.before));
    response.set_fingerprint(formats::fingerprint_of(office.world_folder));
    return response;
  });
}

}  // namespace yonder::admin
