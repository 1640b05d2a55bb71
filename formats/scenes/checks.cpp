// What a scene expects or forbids. Every name is checked here, since a misspelt one in a `forbid`
// would pass for ever.
#include <algorithm>
#include <limits>
#include <set>

#include "formats/graphs/load_graphs.h"
#include "formats/scenes/reading.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

using scene::Check;

constexpr float endless = std::numeric_limits<float>::infinity();

std::string as_written(const Node& node) {
  if (node.shape != Shape::mapping) return node.text;
  std::string text;
  for (const Node& child : node.children)
    text += (text.empty() ? "" : ", ") + child.key + ": " + as_written(child);
  return "{" + text + "}";
}

std::vector<std::string> or_none(std::vector<std::string> names) {
  std::erase(names, "");
  names.emplace_back("none");
  return names;
}

class CheckReader {
 public:
  CheckReader(const SceneReading& reading, Value written, Check& check)
      : reading_(reading), world_(reading.world), fields_(written), check_(check) {}

  void read_event() {
    const std::vector<std::string> actors = reading_.scene.actors.names();
    name("event", "event", {"hit", "death", "line"});
    const std::string event = check_.details.empty() ? "" : check_.details.front().value;
    name("by", "actor", actors);
    name("on", "actor", actors);
    if (event != "death" && event != "line") name("skill", "skill", world_.skills.names());
    if (event != "death" && event != "hit") name("line", "line", world_.lines.names());
  }

  void read_state() {
    check_.actor = reading_.actor(fields_.required("actor"));
    for (const char* key : {"alive", "near", "in_combat"})
      if (const std::optional<bool> truth = fields_.optional(key).boolean())
        check_.details.push_back({key, *truth ? "true" : "false"});
    name("state", "state", scene::state_names());
    name("target", "actor", or_none(reading_.scene.actors.names()));
    name("map", "map", world_.atlas.maps.names());
    name("place", "place", world_.atlas.places.names());
    name("role", "role", world_.roles.names());
    name("activity", "activity", or_none(world_.activities.names()));
    name("intention", "intention", or_none(world_.commons().intentions));
    name("running", "node", node_names());
    for (const Value variable : fields_.optional("variables").entries()) read_variable(variable);
    read_health(fields_.optional("health"));
    read_distance(fields_.optional("distance"));
    read_condition(fields_.optional("condition"));
  }

 private:
  void name(const char* key, std::string_view sort, const std::vector<std::string>& known) {
    if (const std::optional<std::size_t> at = fields_.optional(key).one_of(sort, known))
      check_.details.push_back({key, known[*at]});
  }

  // The actor's own; or, for a holder, who may be of any kind, all that there are.
  std::vector<GraphRef> possible_graphs() const {
    if (!check_.actor) return world_.graphs.refs();
    const scene::Actor& actor = reading_.scene.actors[check_.actor];
    const KindRef kind = actor.person ? world_.people[actor.person].kind : actor.kind;
    if (!kind) return world_.graphs.refs();
    if (actor.part == scene::Actor::Part::player || !world_.kinds[kind].graph) return {};
    return {world_.kinds[kind].graph};
  }

  std::vector<std::string> node_names() const {
    std::set<std::string> names;
    for (const GraphRef ref : possible_graphs()) {
      names.insert("interruption");
      for (const graph::NodeInfo& node : world_.graphs[ref].graph.nodes())
        for (const auto& part : std::filesystem::path(node.path)) names.insert(part);
    }
    return {names.begin(), names.end()};
  }

  void read_variable(Value written) {
    const graph::Commons& commons = world_.commons();
    std::vector<std::string> names;
    std::vector<const graph::Variable*> variables;
    const auto offer = [&](const std::string& prefix, const auto& board) {
      for (const graph::Variable& variable : board) {
        names.push_back(prefix + variable.name);
        variables.push_back(&variable);
      }
    };
    offer("sector.", commons.sector);
    offer("flag.", commons.flags);
    for (const GraphRef ref : possible_graphs()) offer("", world_.graphs[ref].graph.blackboard());

    const std::string& key = written.node().key;
    const std::optional<std::string> text = written.text();
    for (std::size_t at = 0; text && at < names.size(); ++at) {
      if (names[at] != key) continue;
      if (const std::optional<float> value = commons.parse(*variables[at], *text)) {
        check_.details.push_back({"$" + key, commons.spell(*variables[at], *value)});
        return;
      }
    }
    if (std::ranges::count(names, key) == 0)
      written.error(unknown_name("variable", key, names));
    else if (text)
      written.refuse("a value of the variable's type");
  }

  static scene::Range read_range(Value written, Fields& fields, const auto& read) {
    const Value least = fields.optional("least");
    const Value most = fields.optional("most");
    if (written.is(Shape::mapping) && !least && !most)
      written.error("give 'least', 'most' or both");
    const scene::Range range{read(least).value_or(0), read(most).value_or(endless)};
    if (range.most < range.least) most.error("'most' is below 'least'");
    return range;
  }

  void read_health(Value written) {
    if (!written) return;
    Fields fields(written);
    check_.health = read_range(written, fields, [](Value it) { return it.fraction(); });
  }

  void read_distance(Value written) {
    if (!written) return;
    Fields fields(written);
    check_.from = reading_.mark(fields.required("from"));
    check_.distance_m = read_range(written, fields, [](Value it) { return it.number(0, 1e6); });
  }

  void read_condition(Value written) {
    const std::optional<std::string> text = written.text();
    if (!text) return;
    graph::Vocabulary vocabulary = reading_.vocabulary;
    vocabulary.sets.add({"skill", world_.skills.names()});
    Diagnostics found;
    check_.condition = compile_yaml_graph(
        "condition", "root: {condition: " + to_yaml_scalar(*text) + "}", vocabulary, found);
    for (const Diagnostic& error : found.errors())
      written.error(error.message + " (a condition reads facts; 'variables' checks the rest)");
  }

  const SceneReading& reading_;
  const World& world_;
  Fields fields_;
  Check& check_;
};

}  // namespace

Check read_check(const SceneReading& reading, Value written) {
  if (!written) return {};
  Check check{.line = written.node().origin.line, .text = as_written(written.node())};
  CheckReader reader(reading, written, check);
  if (key_in(written, "event")) {
    reader.read_event();
  } else {
    reader.read_state();
    if (key_in(written, "actor") && written.node().children.size() == 1)
      written.error("this names an actor, and says nothing about them");
  }
  return check;
}

}  // namespace yonder::formats
