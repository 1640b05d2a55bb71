// The parser says where things begin, and not where they end. Ends are found in a mask of the text,
// in which comments are blank and quoted text is plain letters, so that only syntax is left.
#include "formats/editing/yaml_layout.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <sstream>
#include <string_view>

#include "formats/editing/tables.h"

namespace yonder::formats {
namespace {

constexpr const char* blanks = " \t\n";

class Beginnings final : public YAML::EventHandler {
 public:
  std::vector<YamlRow> rows;        // with their keys' beginnings and their styles
  std::vector<std::size_t> quoted;  // scalars, from their anchors
  bool is_list = false;

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t) override { note(mark, {}); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override { note(mark, {}); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                const std::string& value) override {
    if (tag != "?") quoted.push_back(mark.pos);
    note(mark, value);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value style) override {
    open(mark, style, /*is_mapping=*/false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value style) override {
    open(mark, style, /*is_mapping=*/true);
  }
  void OnSequenceEnd() override { children_.pop_back(); }
  void OnMapEnd() override { children_.pop_back(); }

 private:
  void note(const YAML::Mark& mark, const std::string& text) {
    if (children_.empty()) return;
    const bool is_key = children_.back()++ % 2 == 0;
    const YamlEntry entry{text, static_cast<std::size_t>(mark.pos)};
    if (children_.size() == 1 && (is_list || is_key)) rows.push_back({entry});
    if (children_.size() == 2 && is_key && rows.back().style != YamlRow::Style::other)
      rows.back().entries.push_back(entry);
  }

  void open(const YAML::Mark& mark, YAML::EmitterStyle::value style, bool is_mapping) {
    const bool is_flow = style == YAML::EmitterStyle::Flow;
    note(mark, {});
    if (children_.empty()) is_list = !is_mapping;
    if (children_.empty() && is_flow)
      throw BadEdit(
          "the rows are all inside one pair of brackets; begin each on a line of its own");
    if (children_.size() == 1 && is_mapping)
      rows.back().style = is_flow ? YamlRow::Style::flow : YamlRow::Style::block;
    children_.push_back(0);
  }

  std::vector<std::size_t> children_;  // so far, of each collection that is open
};

// Returns the place of the closing quote.
std::size_t mask_quoted(std::string& mask, std::size_t at) {
  const char mark = mask[at];
  for (++at; at < mask.size(); ++at) {
    const bool escapes = mark == '"' ? mask[at] == '\\' : mask.compare(at, 2, "''") == 0;
    if (!escapes && mask[at] == mark) break;
    if (escapes && at + 1 < mask.size()) mask[at++] = 'x';
    mask[at] = 'x';
  }
  return at;
}

std::string mask_of(const std::string& text, const std::vector<std::size_t>& quoted) {
  std::set<std::size_t> quotes;
  for (const std::size_t from : quoted) {
    const bool has_prefix = text[from] == '&' || text[from] == '!';
    quotes.insert(has_prefix ? text.find_first_not_of(blanks, text.find_first_of(blanks, from))
                             : from);
  }
  std::string mask = text;
  for (std::size_t at = 0; at < mask.size(); ++at) {
    const char before = at == 0 ? '\n' : text[at - 1];
    const bool ends_document =
        before == '\n' && (text.compare(at, 3, "...") == 0 || text.compare(at, 3, "---") == 0);
    if (quotes.contains(at) && (text[at] == '"' || text[at] == '\'')) {
      at = mask_quoted(mask, at);
    } else if (ends_document ||
               (text[at] == '#' && (before == ' ' || before == '\t' || before == '\n'))) {
      for (; at < mask.size() && mask[at] != '\n'; ++at) mask[at] = ' ';
    }
  }
  return mask;
}

std::size_t trim_back(const std::string& mask, std::size_t from, std::size_t to, bool in_flow) {
  const std::string_view skipped = in_flow ? " \t\n," : blanks;
  while (to > from && skipped.find(mask[to - 1]) != std::string_view::npos) --to;
  return to;
}

// `mark` is the place of its colon or dash.
void find_value(const std::string& mask, std::size_t mark, std::size_t limit, bool in_flow,
                YamlEntry& entry) {
  entry.lead_to = mark + 1;
  entry.value_to = trim_back(mask, entry.lead_to, limit, in_flow);
  const auto next_word = [&] {
    return std::min(mask.find_first_not_of(blanks, entry.lead_to), entry.value_to);
  };
  if (const std::size_t word = next_word(); word < entry.value_to && mask[word] == '&')
    entry.lead_to = std::min(mask.find_first_of(blanks, word), entry.value_to);
  entry.value_from = next_word();
}

void find_ends(const std::string& mask, std::size_t limit, bool in_flow, YamlEntry& entry) {
  const bool is_quoted = mask[entry.key_from] == '"' || mask[entry.key_from] == '\'';
  const std::size_t colon = mask.find(':', entry.key_from + (is_quoted ? 0 : entry.key.size()));
  if (colon >= limit) throw BadEdit("the key " + quote(entry.key) + " has no colon after it");
  entry.key_to = trim_back(mask, entry.key_from, colon, /*in_flow=*/false);
  find_value(mask, colon, limit, in_flow, entry);
}

}  // namespace

std::vector<YamlRow> lay_out_yaml(const std::string& text) {
  std::istringstream stream(text);
  Beginnings found;
  try {
    YAML::Parser(stream).HandleNextDocument(found);
  } catch (const YAML::Exception& error) {
    throw BadTable(error.msg);
  }
  const std::string mask = mask_of(text, found.quoted);
  std::vector<YamlRow>& rows = found.rows;
  for (YamlRow& row : rows)
    if (found.is_list) row.key_from = row.key_to = mask.rfind('-', row.key_from - 1);

  for (std::size_t at = 0; at < rows.size(); ++at) {
    YamlRow& row = rows[at];
    const std::size_t limit = at + 1 < rows.size() ? rows[at + 1].key_from : mask.size();
    if (found.is_list)
      find_value(mask, row.key_from, limit, /*in_flow=*/false, row);
    else
      find_ends(mask, limit, /*in_flow=*/false, row);
    const bool in_flow = row.style == YamlRow::Style::flow;
    std::size_t next = row.value_to - in_flow;
    for (auto& entry : std::views::reverse(row.entries)) {
      find_ends(mask, next, in_flow, entry);
      next = entry.key_from;
    }
  }
  return std::move(rows);
}

}  // namespace yonder::formats
