// A step is a mapping whose first key says what it is.
#include <algorithm>
#include <array>
#include <set>

#include "formats/datum.h"
#include "formats/scenes/reading.h"
#include "formats/world/schedules.h"

namespace yonder::formats {
namespace {

namespace step = scene::step;
using StepAction = decltype(scene::Step::action);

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

  StepAction move() const {
    step::Order move =
        order(subject, command::MoveTo{.walk = fields.optional("walk").boolean().value_or(false)});
    move.goal = reading.mark(fields.required("to"));
    return move;
  }

  StepAction use() const {
    const SkillRef skill = SceneReading::find(subject, reading.world.skills, "skill");
    step::Order use = order(fields.required("by"), command::UseSkill{skill});
    use.target = reading.actor(fields.optional("on"));
    return use;
  }

  std::optional<scene::Check> condition(std::string_view key) const {
    const Value written = fields.optional(key);
    if (written.peek("event")) written.error("this must be about an actor, and not an event");
    return written ? std::optional(read_check(reading, written)) : std::nullopt;
  }

  // Its refusals are expected and go unreported, so a skill that cannot work is caught here.
  StepAction keep_using() const {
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

  StepAction party() const {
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
  StepAction deal(std::string_view key) const {
    step::Order deal = order(fields.required("by"), Command{.item = item(), .count = count()});
    std::vector<std::string> names = reading.world.containers.names();
    names.emplace_back("pile");
    for (const scene::Actor& actor : reading.scene.actors) names.push_back(actor.name);
    if (const std::optional<std::size_t> at = fields.required(key).one_of("container", names))
      deal.source = {reading.world.containers.find(names[*at]),
                     reading.scene.actors.find(names[*at])};
    return deal;
  }

  StepAction take() const { return deal<command::Take>("from"); }
  StepAction put() const { return deal<command::Put>("in"); }
  StepAction buy() const { return deal<command::Buy>("from"); }
  StepAction sell() const { return deal<command::Sell>("to"); }
  StepAction drop() const { return order(fields.required("by"), command::Drop{item(), count()}); }
  StepAction equip() const { return order(fields.required("by"), command::Equip{item()}); }
  StepAction unequip() const { return order(fields.required("by"), command::Unequip{item()}); }

  StepAction use_item() const {
    step::Order use = order(fields.required("by"), command::UseItem{item()});
    use.target = reading.actor(fields.optional("on"));
    return use;
  }

  // Only the arguments' names and types are checked, so that a scene can test their bounds.
  StepAction perform() const {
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

  StepAction talk() const {
    step::Order talk = order(fields.required("by"), command::Talk{});
    talk.target = reading.actor(subject);
    return talk;
  }

  StepAction ask_for() const {
    const RoleRef role = SceneReading::find(subject, reading.world.roles, "role");
    return order(fields.required("by"),
                 command::Talk{.role = role ? reading.world.roles[role].name : ""});
  }

  // An answer that no question has is for testing its refusal.
  StepAction reply() const {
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

  step::Order to_companion(command::Action action) const {
    step::Order told = order(fields.required("by"), std::move(action));
    told.companion = reading.actor(subject);
    return told;
  }

  StepAction recruit() const { return to_companion(command::Recruit{}); }
  StepAction dismiss() const { return to_companion(command::Dismiss{}); }

  StepAction instruct() const {
    const std::vector<std::string> instructions{"follow", "hold", "attack", "use_item"};
    const auto to =
        static_cast<Instruction>(fields.required("to").one_of("order", instructions).value_or(0));
    const Value item = to == Instruction::use_item ? fields.required("item") : Value();
    step::Order told = to_companion(
        command::Instruct{.to = to, .item = SceneReading::find(item, reading.world.items, "item")});
    told.target =
        reading.actor(to == Instruction::attack ? fields.required("on") : fields.optional("on"));
    return told;
  }

  StepAction stop() const { return order(subject, command::Stop{}); }
  StepAction respawn() const { return order(subject, command::Respawn{}); }
  StepAction log_out() const { return step::Order{reading.player(subject), command::Logout{}}; }
  StepAction log_in() const { return step::LogIn{reading.player(subject)}; }

  StepAction attack() const {
    return step::Attack{reading.player(fields.required("by")), reading.actor(subject)};
  }

  StepAction follow() const {
    return step::Follow{reading.player(fields.required("by")), reading.actor(subject)};
  }

  StepAction enter() const {
    return step::Enter{reading.player(fields.required("by")),
                       SceneReading::find(subject, reading.world.atlas.maps, "map")};
  }

  StepAction kill() const {
    const std::string cause = fields.optional("cause").name().value_or("the scene");
    return step::Operate{reading.actor(subject), KillOrder{.cause = cause}};
  }

  StepAction interrupt() const {
    const Value graph = fields.required("graph");
    InterruptOrder order;
    if (SceneReading::find(graph, reading.world.graphs, "graph")) order.graph = graph.node().text;
    for (const Value argument : fields.optional("with").entries())
      order.arguments.push_back({argument.node().key, argument.text().value_or("")});
    return step::Operate{reading.actor(subject), order};
  }

  StepAction signal() const {
    SignalOrder order;
    if (SceneReading::find(subject, reading.world.commons().events, "signal"))
      order.signal = subject.node().text;
    return step::Operate{reading.actor(fields.required("to")), order};
  }

  StepAction attach() const { return attachment(fields.required("to"), true); }
  StepAction detach() const { return attachment(fields.required("from"), false); }

  StepAction attachment(Value carrier, bool attaches) const {
    AttachOrder order{.attach = attaches};
    if (SceneReading::find(subject, reading.world.scenarios, "scenario"))
      order.scenario = subject.node().text;
    return step::Operate{reading.actor(carrier), order};
  }

  StepAction restart() const {
    return step::Restart{SceneReading::find(subject, reading.world.atlas.sectors, "sector")};
  }

  StepAction start_event() const {
    return step::StartEvent{SceneReading::find(subject, reading.world.events, "event")};
  }

  StepAction start_quest() const {
    const QuestRef quest = SceneReading::find(subject, reading.world.quests, "quest");
    const bool is_own = quest && !reading.world.quests[quest].of_the_world;
    const Value player = is_own ? fields.required("for") : fields.optional("for");
    return step::StartQuest{quest, player ? reading.player(player) : scene::ActorRef{}};
  }

  StepAction abandon() const {
    const QuestRef quest = SceneReading::find(subject, reading.world.quests, "quest");
    return order(fields.required("by"),
                 command::AbandonQuest{quest ? reading.world.quests[quest].name : ""});
  }

  StepAction inquire() const {
    const std::vector<std::string> inquiries{"whereabouts", "company", "news"};
    const auto about = static_cast<Inquiry>(subject.one_of("inquiry", inquiries).value_or(0));
    GameTime time;
    if (about != Inquiry::news) {
      const Value day = fields.optional("day");
      time = time +
             (day ? read_day(reading.world.dates, day) : day_of(reading.scene.start)) * game_day +
             fields.required("at").time_of_day().value_or(GameSpan{});
    }
    step::Order inquire =
        order(fields.required("by"), command::Inquire{.about = about, .time = time});
    inquire.target = reading.actor(fields.required("of"));
    return inquire;
  }

  // A whole map, or the cells of a place or a point.
  StepAction pin() const {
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

  StepAction wait() const { return step::Wait{ticks(subject, 0)}; }

  StepAction skip() const {
    const GameSpan span = subject.duration().value_or(Duration{}).span(reading.world.calendar);
    if (span > longest_skip) subject.refuse("3650 game days at most");
    return step::Skip{span};
  }

  StepAction expect() const {
    return step::Expect{read_check(reading, subject),
                        ticks(fields.optional("within"), default_deadline_ticks)};
  }

  StepAction forbid() const {
    return step::Forbid{read_check(reading, subject), ticks(fields.required("for"), 0)};
  }
};

struct StepVerb {
  const char* name;
  StepAction (StepReader::*read)() const;
};

constexpr std::array verbs{
    StepVerb{"move", &StepReader::move},         StepVerb{"use", &StepReader::use},
    StepVerb{"attack", &StepReader::attack},     StepVerb{"stop", &StepReader::stop},
    StepVerb{"enter", &StepReader::enter},       StepVerb{"respawn", &StepReader::respawn},
    StepVerb{"log_out", &StepReader::log_out},   StepVerb{"log_in", &StepReader::log_in},
    StepVerb{"kill", &StepReader::kill},         StepVerb{"interrupt", &StepReader::interrupt},
    StepVerb{"signal", &StepReader::signal},     StepVerb{"start_event", &StepReader::start_event},
    StepVerb{"pin", &StepReader::pin},           StepVerb{"keep_using", &StepReader::keep_using},
    StepVerb{"party", &StepReader::party},       StepVerb{"take", &StepReader::take},
    StepVerb{"put", &StepReader::put},           StepVerb{"buy", &StepReader::buy},
    StepVerb{"sell", &StepReader::sell},         StepVerb{"drop", &StepReader::drop},
    StepVerb{"equip", &StepReader::equip},       StepVerb{"unequip", &StepReader::unequip},
    StepVerb{"use_item", &StepReader::use_item}, StepVerb{"perform", &StepReader::perform},
    StepVerb{"talk", &StepReader::talk},         StepVerb{"ask_for", &StepReader::ask_for},
    StepVerb{"wait", &StepReader::wait},         StepVerb{"skip", &StepReader::skip},
    StepVerb{"expect", &StepReader::expect},     StepVerb{"forbid", &StepReader::forbid},
    StepVerb{"reply", &StepReader::reply},       StepVerb{"follow", &StepReader::follow},
    StepVerb{"attach", &StepReader::attach},     StepVerb{"detach", &StepReader::detach},
    StepVerb{"restart", &StepReader::restart},   StepVerb{"start_quest", &StepReader::start_quest},
    StepVerb{"abandon", &StepReader::abandon},   StepVerb{"inquire", &StepReader::inquire},
    StepVerb{"recruit", &StepReader::recruit},   StepVerb{"dismiss", &StepReader::dismiss},
    StepVerb{"instruct", &StepReader::instruct}};

}  // namespace

scene::Step read_step(const SceneReading& reading, Value written) {
  if (!written.is(Shape::mapping) || written.node().children.empty()) {
    written.error("a step says what to do and to what, such as 'wait: 2s'");
    return {};
  }
  const std::string& first = written.node().children.front().key;
  const auto* verb = std::ranges::find(verbs, first, &StepVerb::name);
  if (verb == verbs.end()) {
    std::vector<std::string> names(verbs.size());
    std::ranges::transform(verbs, names.begin(), &StepVerb::name);
    const auto later = std::ranges::find_if(
        names, [&](const std::string& name) { return static_cast<bool>(written.peek(name)); });
    written.error(later == names.end()
                      ? unknown_name("step", first, names)
                      : "a step's first key says what it is; begin with " + quote(*later));
    return {};
  }
  Fields fields(written);
  const StepReader reader{reading, fields.required(first), fields};
  return {written.node().origin.line, (reader.*verb->read)()};
}

}  // namespace yonder::formats
