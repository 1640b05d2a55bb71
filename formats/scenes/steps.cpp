// A step is a mapping whose first key says what it is.
#include <algorithm>
#include <array>
#include <set>

#include "formats/scenes/reading.h"

namespace yonder::formats {
namespace {

namespace step = scene::step;
using Action = decltype(scene::Step::action);

// Each is played tick by tick, so these keep a slip of the unit from running for hours.
constexpr double longest_wait_s = 3600;
constexpr GameSpan longest_skip = 3650 * game_day;
constexpr Tick default_deadline_ticks = 10 * ticks_per_second;

// `subject` is the value of the first key.
struct StepReader {
  const SceneReading& reading;
  Value subject;
  Fields& fields;

  Tick ticks(Value written, Tick fallback) const {
    const std::optional<Duration> duration = written.duration();
    if (!duration) return fallback;
    if (duration->real_seconds(reading.world.calendar) > longest_wait_s)
      written.refuse("an hour of real time at most ('skip' goes further)");
    return duration->ticks(reading.world.calendar);
  }

  step::Order order(Value who, command::Action action) const {
    const auto refusal = fields.optional("refused").one_of("refusal", scene::refusal_names());
    return {.player = reading.player(who),
            .action = std::move(action),
            .refusal = static_cast<Refusal>(refusal.value_or(0))};
  }

  Action move() const {
    step::Order move = order(subject, command::MoveTo{});
    move.goal = reading.mark(fields.required("to"));
    return move;
  }

  Action use() const {
    const SkillRef skill = SceneReading::find(subject, reading.world.skills, "skill");
    step::Order use = order(fields.required("by"), command::UseSkill{skill});
    use.target = reading.actor(fields.optional("on"));
    return use;
  }

  std::optional<scene::Check> condition(std::string_view key) const {
    const Value written = fields.optional(key);
    if (key_in(written, "event")) written.error("this must be about an actor, and not an event");
    return written ? std::optional(read_check(reading, written)) : std::nullopt;
  }

  // Its refusals are expected and go unreported, so a skill that cannot work is caught here.
  Action keep_using() const {
    const World& world = reading.world;
    step::KeepUsing habit{
        reading.player(fields.required("by")), SceneReading::find(subject, world.skills, "skill"),
        reading.actor(fields.optional("on")), condition("when"), condition("unless")};
    const KindRef kind = habit.player ? reading.scene.actors[habit.player].kind : KindRef{};
    if (kind && habit.skill &&
        std::ranges::count(world.kinds[kind].prowess.skills, habit.skill) == 0)
      subject.error("the kind " + quote(world.kinds[kind].name) + " does not have this skill");
    return habit;
  }

  Action party() const {
    step::FormParty party;
    for (const Value name : subject.items()) party.players.push_back(reading.player(name));
    if (party.players.size() < 2) subject.error("a party needs two players or more");
    return party;
  }

  ItemRef item() const { return SceneReading::find(subject, reading.world.items, "item"); }
  std::int64_t count() const {
    return fields.optional("count").integer(1, max_item_count).value_or(1);
  }

  template <class Command>
  Action deal(std::string_view key) const {
    step::Order deal = order(fields.required("by"), Command{.item = item(), .count = count()});
    std::vector<std::string> names = reading.world.containers.names();
    names.emplace_back("pile");
    for (const scene::Actor& actor : reading.scene.actors) names.push_back(actor.name);
    if (const std::optional<std::size_t> at = fields.required(key).one_of("container", names))
      deal.source = {reading.world.containers.find(names[*at]),
                     reading.scene.actors.find(names[*at])};
    return deal;
  }

  Action take() const { return deal<command::Take>("from"); }
  Action put() const { return deal<command::Put>("in"); }
  Action buy() const { return deal<command::Buy>("from"); }
  Action sell() const { return deal<command::Sell>("to"); }
  Action drop() const { return order(fields.required("by"), command::Drop{item(), count()}); }
  Action equip() const { return order(fields.required("by"), command::Equip{item()}); }
  Action unequip() const { return order(fields.required("by"), command::Unequip{item()}); }

  Action use_item() const {
    step::Order use = order(fields.required("by"), command::UseItem{item()});
    use.target = reading.actor(fields.optional("on"));
    return use;
  }

  // Only the arguments' names and types are checked, so that a scene can test their bounds.
  Action perform() const {
    const CommandRef ref = SceneReading::find(subject, reading.world.commands, "command");
    step::Order perform = order(fields.required("by"), command::Custom{ref});
    const Value with = fields.optional("with");
    if (!ref || !with) return perform;
    Fields arguments(with);
    for (const ParameterDef& parameter : reading.world.commands[ref].parameters) {
      const Value written = arguments.optional(parameter.name);
      if (written && parameter.type == DatumType::entity)
        perform.entities.emplace_back(parameter.name, reading.actor(written));
      else if (const std::optional<Datum> value = read_datum(written, parameter.type))
        std::get<command::Custom>(perform.action).arguments.push_back({parameter.name, *value});
    }
    return perform;
  }

  Action talk() const {
    step::Order talk = order(fields.required("by"), command::Talk{});
    talk.target = reading.actor(subject);
    return talk;
  }

  Action ask_for() const {
    const RoleRef role = SceneReading::find(subject, reading.world.roles, "role");
    return order(fields.required("by"),
                 command::Talk{.role = role ? reading.world.roles[role].name : ""});
  }

  // An answer that no question has is for testing its refusal.
  Action reply() const {
    const Catalog<LineDef>& lines = reading.world.lines;
    step::Order reply =
        order(fields.required("by"), command::Reply{.answer = subject.name().value_or("")});
    reply.question = SceneReading::find(fields.optional("to"), lines, "line");
    std::set<std::string> answers;
    for (const LineRef line : lines.refs())
      if (!reply.question || line == reply.question)
        for (const AnswerDef& answer : lines[line].answers) answers.insert(answer.name);
    if (reply.refusal != Refusal::unknown_answer)
      subject.one_of("answer", std::vector(answers.begin(), answers.end()));
    return reply;
  }

  Action stop() const { return order(subject, command::Stop{}); }
  Action respawn() const { return order(subject, command::Respawn{}); }
  Action log_out() const { return step::Order{reading.player(subject), command::Logout{}}; }
  Action log_in() const { return step::LogIn{reading.player(subject)}; }

  Action attack() const {
    return step::Attack{reading.player(fields.required("by")), reading.actor(subject)};
  }

  Action follow() const {
    return step::Follow{reading.player(fields.required("by")), reading.actor(subject)};
  }

  Action enter() const {
    return step::Enter{reading.player(fields.required("by")),
                       SceneReading::find(subject, reading.world.atlas.maps, "map")};
  }

  Action kill() const {
    const std::string cause = fields.optional("cause").name().value_or("the scene");
    return step::Operate{reading.actor(subject), KillOrder{.cause = cause}};
  }

  Action interrupt() const {
    const Value graph = fields.required("graph");
    InterruptOrder order;
    if (SceneReading::find(graph, reading.world.graphs, "graph")) order.graph = graph.node().text;
    for (const Value argument : fields.optional("with").entries())
      order.arguments.push_back({argument.node().key, argument.text().value_or("")});
    return step::Operate{reading.actor(subject), order};
  }

  Action signal() const {
    SignalOrder order;
    if (SceneReading::find(subject, reading.world.commons().events, "signal"))
      order.signal = subject.node().text;
    return step::Operate{reading.actor(fields.required("to")), order};
  }

  Action attach() const { return attachment(fields.required("to"), true); }
  Action detach() const { return attachment(fields.required("from"), false); }

  Action attachment(Value carrier, bool attaches) const {
    AttachOrder order{.attach = attaches};
    if (SceneReading::find(subject, reading.world.scenarios, "scenario"))
      order.scenario = subject.node().text;
    return step::Operate{reading.actor(carrier), order};
  }

  Action restart() const {
    return step::Restart{SceneReading::find(subject, reading.world.atlas.sectors, "sector")};
  }

  Action start_event() const {
    return step::StartEvent{SceneReading::find(subject, reading.world.events, "event")};
  }

  // A whole map, or the cells of a place or a point.
  Action pin() const {
    const Atlas& atlas = reading.world.atlas;
    const std::vector<std::string> ways{"free", "near", "far"};
    const auto as =
        static_cast<Pin::As>(fields.required("as").one_of("way to pin", ways).value_or(0));
    const std::string name = subject.is(Shape::scalar) ? subject.node().text : "";
    MapRef map = atlas.maps.find(name);
    Box region = map ? atlas.maps[map].terrain->bounds() : Box{};
    if (!map) {
      const std::optional<Location> point = reading.location(subject);
      if (!point) return step::PinCells{};
      const PlaceRef place = atlas.places.find(name);
      map = point->map;
      region = place ? atlas.places[place].region : Box{point->position, point->position};
    }
    step::PinCells cells;
    for_cells_of(atlas, map, region, [&](CellKey cell) { cells.pins.push_back({cell, as}); });
    return cells;
  }

  Action wait() const { return step::Wait{ticks(subject, 0)}; }

  Action skip() const {
    const GameSpan span = subject.duration().value_or(Duration{}).span(reading.world.calendar);
    if (span > longest_skip) subject.refuse("3650 game days at most");
    return step::Skip{span};
  }

  Action expect() const {
    return step::Expect{read_check(reading, subject),
                        ticks(fields.optional("within"), default_deadline_ticks)};
  }

  Action forbid() const {
    return step::Forbid{read_check(reading, subject), ticks(fields.required("for"), 0)};
  }
};

struct Verb {
  const char* name;
  Action (StepReader::*read)() const;
};

constexpr std::array verbs{
    Verb{"move", &StepReader::move},         Verb{"use", &StepReader::use},
    Verb{"attack", &StepReader::attack},     Verb{"stop", &StepReader::stop},
    Verb{"enter", &StepReader::enter},       Verb{"respawn", &StepReader::respawn},
    Verb{"log_out", &StepReader::log_out},   Verb{"log_in", &StepReader::log_in},
    Verb{"kill", &StepReader::kill},         Verb{"interrupt", &StepReader::interrupt},
    Verb{"signal", &StepReader::signal},     Verb{"start_event", &StepReader::start_event},
    Verb{"pin", &StepReader::pin},           Verb{"keep_using", &StepReader::keep_using},
    Verb{"party", &StepReader::party},       Verb{"take", &StepReader::take},
    Verb{"put", &StepReader::put},           Verb{"buy", &StepReader::buy},
    Verb{"sell", &StepReader::sell},         Verb{"drop", &StepReader::drop},
    Verb{"equip", &StepReader::equip},       Verb{"unequip", &StepReader::unequip},
    Verb{"use_item", &StepReader::use_item}, Verb{"perform", &StepReader::perform},
    Verb{"talk", &StepReader::talk},         Verb{"ask_for", &StepReader::ask_for},
    Verb{"wait", &StepReader::wait},         Verb{"skip", &StepReader::skip},
    Verb{"expect", &StepReader::expect},     Verb{"forbid", &StepReader::forbid},
    Verb{"reply", &StepReader::reply},       Verb{"follow", &StepReader::follow},
    Verb{"attach", &StepReader::attach},     Verb{"detach", &StepReader::detach},
    Verb{"restart", &StepReader::restart}};

}  // namespace

scene::Step read_step(const SceneReading& reading, Value written) {
  if (!written.is(Shape::mapping) || written.node().children.empty()) {
    written.error("a step says what to do and to what, such as 'wait: 2s'");
    return {};
  }
  const std::string& first = written.node().children.front().key;
  const auto* verb = std::ranges::find(verbs, first, &Verb::name);
  if (verb == verbs.end()) {
    std::vector<std::string> names(verbs.size());
    std::ranges::transform(verbs, names.begin(), &Verb::name);
    written.error(unknown_name("step", first, names));
    return {};
  }
  Fields fields(written);
  const StepReader reader{reading, fields.required(first), fields};
  return {written.node().origin.line, (reader.*verb->read)()};
}

}  // namespace yonder::formats
