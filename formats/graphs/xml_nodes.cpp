#include "formats/graphs/xml_nodes.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "formats/graphs/xml_script.h"
#include "sim/graph/compile.h"

namespace yonder::formats {
namespace {

using graph::NodeSource;
using graph::Setting;

struct Standard {
  std::string_view tag;
  std::string_view kind;
  int children = -1;  // when it must have so many
};

constexpr auto standard_nodes = std::to_array<Standard>({
    {"Sequence", "sequence"},
    {"Fallback", "selector"},
    {"SequenceWithMemory", "memory_sequence"},
    {"ReactiveSequence", "active_sequence"},
    {"ReactiveFallback", "active_selector"},
    {"Parallel", "parallel"},
    {"ParallelAll", "parallel"},
    {"IfThenElse", "branch"},
    {"WhileDoElse", "active_branch"},
    {"Switch2", "rules", 3},
    {"Switch3", "rules", 4},
    {"Switch4", "rules", 5},
    {"Switch5", "rules", 6},
    {"Switch6", "rules", 7},
    {"Inverter", "invert", 1},
    {"ForceSuccess", "force_success", 1},
    {"ForceFailure", "force_failure", 1},
    {"Repeat", "repeat", 1},
    {"KeepRunningUntilFailure", "repeat", 1},
    {"RetryUntilSuccessful", "retry", 1},
    {"Timeout", "time_limit", 1},
    {"Delay", "sequence", 1},
    {"RunOnce", "once", 1},
    {"Precondition", "guard", 1},
    {"AlwaysSuccess", "succeed", 0},
    {"AlwaysFailure", "fail", 0},
    {"Sleep", "wait", 0},
    {"Script", "set", 0},
    {"SetBlackboard", "set", 0},
    {"ScriptCondition", "condition", 0},
});

constexpr auto unsupported_nodes = std::to_array<std::string_view>(
    {"AsyncFallback", "AsyncSequence", "LoopBool", "LoopDouble", "LoopInt", "LoopString",
     "ManualSelector", "SequenceStar", "SkipUnlessUpdated", "SubTreePlus", "TryCatch",
     "UnsetBlackboard", "WaitValueUpdate", "WasEntryUpdated"});

// Groot2 may write <Action ID="attack"/> for <attack/>.
constexpr auto categories =
    std::to_array<std::string_view>({"Action", "Condition", "Control", "Decorator", "SubTree"});

// We have no status for "skipped": such a node gives whatever lets its parent go on. That is
// nothing under a parent for which no result would.
using Skip = std::string_view;

Skip skip_under(std::string_view kind) {
  if (kind.ends_with("sequence")) return "success";
  return kind.ends_with("selector") ? "failure" : "";
}

// Each port that the standard node knows is taken from `ports_`, and the rest become its settings.
class TreeElement {
 public:
  TreeElement(pugi::xml_node element, const XmlFile& file, Skip skip)
      : element_(element),
        file_(file),
        skip_(skip),
        where_(file.where(element)),
        tag_(element.name()) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      Setting port{attribute.name(), std::string(absl::StripAsciiWhitespace(attribute.value())),
                   where_};
      port.remaps = port.text.size() > 2 && port.text.front() == '{' && port.text.back() == '}';
      if (port.remaps) port.text = port.text.substr(1, port.text.size() - 2);
      if (port.remaps && port.text == "=") port.text = port.key;
      // Groot2 writes every port, and leaves empty those that the designer did not fill in.
      if (!port.text.empty() && port.key != "_description") ports_.push_back(std::move(port));
    }
    if (std::ranges::count(categories, tag_) > 0) tag_ = need("ID", "");
  }

  NodeSource read(std::size_t depth) {
    node_ = {.kind = tag_, .where = where_, .name = take("name").value_or("")};
    const auto* const standard = std::ranges::find(standard_nodes, tag_, &Standard::tag);
    if (standard != standard_nodes.end()) node_.kind = standard->kind;
    if (depth > graph::max_graph_depth)
      return refuse(fmt::format("a tree nests at most {} deep", graph::max_graph_depth));
    if (std::ranges::count(unsupported_nodes, tag_) > 0)
      return refuse(fmt::format("'{}' is not supported", tag_));
    for (const pugi::xml_node child : elements_in(element_))
      node_.children.push_back(TreeElement(child, file_, skip_under(node_.kind)).read(depth + 1));
    if (standard != standard_nodes.end()) {
      if (standard->children >= 0 && std::ssize(node_.children) != standard->children)
        return refuse(fmt::format("'{}' must hold {} {}, not {}", tag_, standard->children,
                                  standard->children == 1 ? "node" : "nodes",
                                  node_.children.size()));
      read_standard_ports();
    }
    const std::vector<Setting> conditions = take_conditions();
    for (Setting& port : ports_) {
      if (standard == standard_nodes.end())
        node_.settings.push_back(std::move(port));
      else
        error(fmt::format("'{}' has no port {}", tag_, quote(port.key)));
    }
    wrap_in(conditions);
    return std::move(node_);
  }

 private:
  void error(std::string message) const { file_.error(element_, std::move(message)); }
  NodeSource refuse(std::string message) const {
    error(std::move(message));
    return {"fail", where_};
  }

  std::optional<std::string> take(std::string_view key) {
    const auto port = std::ranges::find(ports_, key, &Setting::key);
    if (port == ports_.end()) return std::nullopt;
    std::string text = std::move(port->text);
    ports_.erase(port);
    return text;
  }
  std::string need(std::string_view key, const std::string& stand_in) {
    const std::optional<std::string> text = take(key);
    if (!text) error(fmt::format("'{}' needs '{}'", tag_, key));
    return text.value_or(stand_in);
  }
  void set(std::string key, std::string text) {
    node_.settings.push_back({std::move(key), std::move(text), where_});
  }

  // A literal is rounded to ticks as any duration is, and a variable when it is read.
  std::string milliseconds(std::string_view key) {
    const std::string text = need(key, "0");
    return std::ranges::all_of(text, absl::ascii_isdigit) ? text + "ms"
                                                          : fmt::format("({}) / 1000 * 1s", text);
  }

  // A negative one counts back from all the children.
  int threshold(std::string_view key, int fallback) {
    int count = fallback;
    if (const std::optional<std::string> text = take(key)) {
      const char* const end = text->data() + text->size();
      const auto [stop, failure] = std::from_chars(text->data(), end, count);
      if (failure != std::errc{} || stop != end)
        error(fmt::format("'{}' must be a whole number, not {}", key, quote(*text)));
    }
    return count < 0 ? static_cast<int>(node_.children.size()) + count + 1 : count;
  }

  void read_standard_ports() {
    if (tag_ == "Parallel") {
      set("succeed_at", std::to_string(threshold("success_count", -1)));
      set("fail_at", std::to_string(threshold("failure_count", 1)));
    } else if (tag_ == "ParallelAll") {
      set("succeed_at", "1");
      set("fail_at", std::to_string(threshold("max_failures", 1)));
      set("wait_for_all", "true");
    } else if (tag_ == "Repeat" || tag_ == "RetryUntilSuccessful") {
      const std::string times = need(tag_ == "Repeat" ? "num_cycles" : "num_attempts", "1");
      if (times != "-1") set("times", times);
    } else if (tag_ == "Timeout" || tag_ == "Sleep") {
      set("for", milliseconds("msec"));
    } else if (tag_ == "Delay") {
      node_.children.insert(node_.children.begin(),
                            {"wait", where_, {{"for", milliseconds("delay_msec"), where_}}});
    } else if (tag_ == "RunOnce") {
      if (take("then_skip").value_or("true") == "true") set("then", skipped("then_skip"));
    } else if (tag_ == "Precondition") {
      const std::string otherwise = absl::AsciiStrToLower(take("else").value_or("FAILURE"));
      set("when", need("if", "true"));
      set("aborts", "none");
      set("otherwise", otherwise == "skipped" ? skipped("else") : otherwise);
    } else if (tag_.starts_with("Switch")) {
      read_switch();
    } else {
      read_script_ports();
    }
  }

  void read_script_ports() {
    if (tag_ == "ScriptCondition") set("when", need("code", "true"));
    if (tag_ != "Script" && tag_ != "SetBlackboard") return;
    std::string code = need(tag_ == "Script" ? "code" : "output_key", "");
    if (tag_ == "SetBlackboard" && !code.empty()) code += " := " + need("value", "0");
    std::string name = std::move(node_.name);
    node_ = read_script(code, where_, file_.diagnostics);
    node_.name = std::move(name);
  }

  void read_switch() {
    const std::string variable = need("variable", "0");
    for (std::size_t at = 0; at < node_.children.size(); ++at) {
      NodeSource rule{"rule", node_.children[at].where, {}, {node_.children[at]}};
      if (at + 1 < node_.children.size())
        rule.settings.push_back(
            {"when", fmt::format("{} == {}", variable, need(fmt::format("case_{}", at + 1), "0")),
             where_});
      node_.children[at] = std::move(rule);
    }
  }

  std::string skipped(std::string_view port) const {
    if (!skip_.empty()) return std::string(skip_);
    error(
        fmt::format("'{}' skips a node, which is supported only directly in a sequence or a "
                    "fallback, or at the top of a tree",
                    port));
    return "failure";
  }

  // In the order in which they wrap the node, from the inside out.
  std::vector<Setting> take_conditions() {
    std::vector<Setting> conditions;
    for (const char* const key : {"_successIf", "_failureIf", "_onSuccess", "_onFailure",
                                  "_onHalted", "_post", "_skipIf", "_while"})
      if (std::optional<std::string> code = take(key))
        conditions.push_back({key, std::move(*code)});
    return conditions;
  }

  void wrap_in(const std::vector<Setting>& conditions) {
    for (const Setting& condition : conditions) {
      const std::string& key = condition.key;
      const bool guards = key.ends_with("If") || key == "_while";
      node_ = {guards ? "guard" : "after", where_, {}, {std::move(node_)}};
      if (guards)
        guard_with(condition);
      else
        follow_with(condition);
    }
  }

  void guard_with(const Setting& condition) {
    const bool lasts = condition.key == "_while";
    set("when", lasts ? condition.text : fmt::format("not ({})", condition.text));
    set("aborts", lasts ? "self" : "none");
    if (condition.key == "_successIf") set("otherwise", "success");
    if (lasts || condition.key == "_skipIf") set("otherwise", skipped(condition.key));
  }

  void follow_with(const Setting& condition) {
    const std::string& key = condition.key;
    const NodeSource script = read_script(condition.text, where_, file_.diagnostics);
    const auto run_on = [&](const char* ending) {
      node_.settings.push_back({ending, "", where_, {script}});
    };
    if (key == "_onSuccess" || key == "_post") run_on("success");
    if (key == "_onFailure" || key == "_post") run_on("failure");
    if (key == "_onHalted") run_on("halt");
  }

  pugi::xml_node element_;
  const XmlFile& file_;
  Skip skip_;
  graph::Where where_;
  std::string tag_;
  std::vector<Setting> ports_;
  NodeSource node_;
};

}  // namespace

NodeSource read_xml_node(pugi::xml_node element, const XmlFile& file) {
  return TreeElement(element, file, "success").read(1);
}

}  // namespace yonder::formats
