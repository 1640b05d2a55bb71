// What a scene expects or forbids. Every name is checked here, since a misspelt one in a `forbid`
// would pass for ever.
#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "formats/datum.h"
#include "formats/graphs/load_graphs.h"
#include "formats/scenes/reading.h"
#include "formats/yaml.h"
#include "sim/society/tasks.h"
#include "sim/verbs/director/pacing.h"

namespace yonder::formats {
namespace {

using scene::Check;
using Of = scene::Measure::Of;

constexpr double endless = std::numeric_limits<double>::infinity();

// The keys that each event has beside `event`, between spaces.
constexpr auto event_keys = std::to_array<std::pair<const char*, std::string_view>>({
    {"cast", " by skill "},
    {"hit", " by on skill status amount "},
    {"miss", " by on skill status "},
    {"heal", " by on skill status amount "},
    {"death", " by on "},
    {"line", " by on line text "},
    {"question_closed", " by on line end "},
    {"gain", " on item reason amount "},
    {"loss", " on item reason amount "},
    {"experience", " on amount "},
    {"performed", " by command reply "},
    {"uncovered", " by on role "},
});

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

using ReadNumber = std::optional<double> (*)(Value written);

std::optional<double> fraction(Value written) {
  return written.fraction();
}

std::optional<double> metres(Value written) {
  return written.number(0, 1e6);
}

std::optional<double> whole(Value written) {
  const std::optional<std::int64_t> number = written.integer(-max_item_count, max_item_count);
  return number ? std::optional(static_cast<double>(*number)) : std::nullopt;
}

scene::Range read_range(Value written, Fields& fields, ReadNumber read) {
  const Value least = fields.optional("least");
  const Value most = fields.optional("most");
  if (written.is(Shape::mapping) && !least && !most) written.error("give 'least', 'most' or both");
  const scene::Range range{read(least).value_or(-endless), read(most).value_or(endless)};
  if (range.most < range.least) most.error("'most' is below 'least'");
  return range;
}

// An exact value, or bounds.
scene::Range read_amount(Value written, ReadNumber read) {
  if (!written.is(Shape::mapping)) {
    const double exactly = read(written).value_or(0);
    return {exactly, exactly};
  }
  Fields fields(written);
  return read_range(written, fields, read);
}

// Those of the item ledger that a player's receipt can give.
std::vector<std::string> reasons(const World& world) {
  std::vector<std::string> names{"outfit", "death", "share", "take",  "put",
                                 "drop",   "buy",   "sell",  "trade", "use"};
  names.reserve(names.size() + world.commands.size() + world.quests.size() +
                world.scenarios.size());
  for (const CommandDef& command : world.commands) names.push_back("command:" + command.name);
  for (const QuestDef& quest : world.quests) names.push_back("quest:" + quest.name);
  for (const ScenarioDef& scenario : world.scenarios)
    if (std::ranges::count(names, scenario.ledger) == 0) names.push_back(scenario.ledger);
  return names;
}

// A holder may be of any kind, and a person's kind may change with their role.
std::vector<KindRef> possible_kinds(const World& world, const scene::Actor& actor) {
  if (actor.kind) return {actor.kind};
  std::vector<KindRef> kinds;
  if (actor.spawn) {
    const SpawnDef& spawn = world.spawns[actor.spawn];
    kinds.push_back(actor.slot < std::ssize(spawn.first_kinds) ? spawn.first_kinds[actor.slot]
                                                               : spawn.kind);
    for (const RareVariant& rare : spawn.rares) kinds.push_back(rare.kind);
  } else if (actor.person) {
    kinds.push_back(world.people[actor.person].kind);
    for (const RoleDef& role : world.roles)
      if (role.kind) kinds.push_back(role.kind);
  }
  return kinds.empty() ? world.kinds.refs() : kinds;
}

bool may_have(const World& world, const scene::Actor& actor, SkillRef skill) {
  const auto has_it = [&](KindRef kind) {
    return std::ranges::count(world.kinds[kind].prowess.skills, skill) > 0;
  };
  const bool lent =
      actor.part == scene::Actor::Part::player &&
      std::ranges::any_of(world.items, [&](const ItemDef& item) { return item.use == skill; });
  return lent || std::ranges::any_of(possible_kinds(world, actor), has_it);
}

class CheckReader {
 public:
  CheckReader(const SceneReading& reading, Value written, Check& check)
      : reading_(reading), world_(reading.world), fields_(written), check_(check) {}

  void read_event() {
    std::vector<std::string> events(event_keys.size());
    std::ranges::transform(event_keys, events.begin(), [](const auto& it) { return it.first; });
    const std::optional<std::size_t> event = fields_.required("event").one_of("event", events);
    if (event) check_.details.push_back({"event", events[*event]});
    const auto has = [&](const std::string& key) {
      return !event || event_keys[*event].second.find(" " + key + " ") != std::string_view::npos;
    };
    if (has("by")) name("by", "actor", reading_.scene.actors.names());
    if (has("on")) name("on", "actor", reading_.scene.actors.names());
    if (has("skill")) name("skill", "skill", world_.skills.names());
    if (has("status")) name("status", "status", world_.statuses.names());
    if (has("line")) name("line", "line", world_.lines.names());
    if (has("text")) read_hearing();
    if (has("end")) name("end", "end of a question", scene::question_end_names());
    if (has("item")) name("item", "item", world_.items.names());
    if (has("reason")) name("reason", "reason", reasons(world_));
    if (has("role")) name("role", "role", world_.roles.names());
    if (has("command")) name("command", "command", world_.commands.names());
    if (const auto reply = has("reply") ? fields_.optional("reply").text() : std::nullopt)
      check_.details.push_back({"reply", *reply});
    if (const Value amount = has("amount") ? fields_.optional("amount") : Value())
      check_.amount = read_amount(amount, whole);
    if (const Value times = fields_.optional("times")) check_.times = read_amount(times, whole);
    if (event && events[*event] == "cast")
      check_skill(reading_.scene.actors.find(detail("by")), "skill");
  }

  void read_state() {
    check_.actor = reading_.actor(fields_.required("actor"));
    for (const char* key : {"alive", "near", "wanted", "queued", "in_combat"})
      if (const std::optional<bool> truth = fields_.optional(key).boolean())
        check_.details.push_back({key, *truth ? "true" : "false"});
    name("state", "state", scene::state_names());
    name("target", "actor", or_none(reading_.scene.actors.names()));
    name("patron", "actor", or_none(reading_.scene.actors.names()));
    name("phase", "phase", verbs::pressure_names());
    name("map", "map", world_.atlas.maps.names());
    name("place", "place", world_.atlas.places.names());
    name("area", "kind of area", scene::area_names());
    name("role", "role", world_.roles.names());
    name("activity", "activity", or_none(world_.activities.names()));
    name("intention", "intention", or_none(world_.commons().intentions));
    name(
        "task", "task",
        world_.schedules.tasks ? or_none(society::task_names(world_)) : std::vector<std::string>());
    name("action", "action", society::action_names());
    name("running", "node", node_names());
    for (const Value variable : fields_.optional("variables").entries()) read_variable(variable);
    name("kind", "kind", world_.kinds.names());
    name("casting", "skill", or_none(world_.skills.names()));
    check_skill(check_.actor, "casting");
    name("status", "status", or_none(world_.statuses.names()));
    name("wears", "item", world_.items.names());
    for (const Value field : fields_.optional("fields").entries()) read_field(field);
    for (const Value quest : fields_.optional("quests").entries()) read_progress(quest);
    name("clue", "clue", clue_names());
    measure("health", Of::health, fraction);
    measure("shield", Of::shield, fraction);
    measure("energy", Of::energy, fraction);
    measure("level", Of::level, whole);
    measure("experience", Of::experience, whole);
    measure("minions", Of::minions, whole);
    measure_each("items", Of::item, "item", world_.items.names());
    measure_each("stacks", Of::stacks, "status", world_.statuses.names());
    measure_each("threat", Of::threat, "actor", reading_.scene.actors.names());
    if (check_.actor && reading_.scene.actors[check_.actor].part == scene::Actor::Part::player)
      fields_.optional("threat").error("a player has no threat table; ask about the monster's");
    read_distance(fields_.optional("distance"));
    read_condition(fields_.optional("condition"));
  }

 private:
  void name(const char* key, std::string_view sort, const std::vector<std::string>& known) {
    if (const std::optional<std::size_t> at = fields_.optional(key).one_of(sort, known))
      check_.details.push_back({key, known[*at]});
  }

  // Empty when the check has none.
  std::string detail(std::string_view key) const {
    const auto found = std::ranges::find(check_.details, key, &scene::Detail::key);
    return found == check_.details.end() ? "" : found->value;
  }

  void read_hearing() {
    std::set<std::string> cues;
    std::set<std::string> parameters;
    for (const LineDef& line : world_.lines) {
      if (!detail("line").empty() && line.name != detail("line")) continue;
      for (const LineVariant& variant : line.variants) {
        if (!variant.cue.empty()) cues.insert(variant.cue);
        parameters.insert(variant.parameters.begin(), variant.parameters.end());
      }
    }
    name("cue", "cue", {cues.begin(), cues.end()});
    name("language", "language", world_.languages);
    name("importance", "importance", {"chatter", "ordinary", "important"});
    if (const std::optional<bool> cuts_in = fields_.optional("cuts_in").boolean())
      check_.details.push_back({"cuts_in", *cuts_in ? "true" : "false"});
    if (const std::optional<std::string> text = fields_.optional("text").text())
      check_.details.push_back({"text", *text});
    for (const Value entry : fields_.optional("parameters").entries()) {
      const std::string& key = entry.node().key;
      if (!parameters.contains(key))
        entry.error(
            unknown_name("parameter", key, std::vector(parameters.begin(), parameters.end())));
      check_.details.push_back({"{" + key + "}", entry.text().value_or("")});
    }
  }

  void check_skill(scene::ActorRef who, const char* key) {
    const SkillRef skill = world_.skills.find(detail(key));
    if (who && skill && !may_have(world_, reading_.scene.actors[who], skill))
      fields_.optional(key).error(quote(reading_.scene.actors[who].name) +
                                  " does not have the skill " + quote(world_.skills[skill].name) +
                                  ", so this could never hold");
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

  void read_progress(Value written) {
    const std::string& key = written.node().key;
    const QuestRef quest = world_.quests.find(key);
    if (!quest) {
      written.error(unknown_name("quest", key, world_.quests.names()));
      return;
    }
    std::vector<std::string> known = world_.quests[quest].stages.names();
    std::ranges::copy(world_.quests[quest].endings.names(), std::back_inserter(known));
    known.emplace_back("abandoned");
    if (const std::optional<std::size_t> at = written.one_of("stage or ending", known))
      check_.details.push_back({"quest " + key, known[*at]});
  }

  std::vector<std::string> clue_names() const {
    std::vector<std::string> names;
    for (const QuestDef& quest : world_.quests)
      for (const ClueDef& clue : quest.clues) names.push_back(quest.name + "." + clue.name);
    return names;
  }

  void read_field(Value written) {
    const std::vector<FieldDef>& fields = world_.players.fields;
    const auto field = std::ranges::find(fields, written.node().key, &FieldDef::name);
    if (field == fields.end()) {
      std::vector<std::string> names(fields.size());
      std::ranges::transform(fields, names.begin(), &FieldDef::name);
      written.error(unknown_name("field", written.node().key, names));
    } else if (const std::optional<Datum> value = read_datum(written, field->type)) {
      check_.fields.push_back({field->name, *value});
    }
  }

  void measure(const char* key, Of of, ReadNumber read) {
    if (const Value written = fields_.optional(key))
      check_.measures.push_back({of, read_amount(written, read)});
  }

  void measure_each(const char* key, Of of, std::string_view sort,
                    const std::vector<std::string>& known) {
    for (const Value entry : fields_.optional(key).entries()) {
      const std::string& named = entry.node().key;
      if (std::ranges::count(known, named) == 0) entry.error(unknown_name(sort, named, known));
      check_.measures.push_back({of, read_amount(entry, whole), named});
    }
  }

  void read_distance(Value written) {
    if (!written) return;
    Fields fields(written);
    check_.from = reading_.mark(fields.required("from"));
    check_.distance_m = read_range(written, fields, metres);
  }

  void read_condition(Value written) {
    const std::optional<std::string> text = written.text();
    if (!text) return;
    const graph::Vocabulary vocabulary = with_names(reading_.vocabulary, world_);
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
  if (written.peek("event")) {
    reader.read_event();
  } else {
    reader.read_state();
    if (written.peek("actor") && written.node().children.size() == 1)
      written.error("this names an actor, and says nothing about them");
  }
  return check;
}

}  // namespace yonder::formats
