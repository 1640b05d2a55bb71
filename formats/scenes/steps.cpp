// A step is a mapping whose first key says what it is.
#include <algorithm>
#include <array>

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

  scene::ActorRef player(Value name) const {
    const scene::ActorRef ref = reading.actor(name);
    if (ref && reading.scene.actors[ref].part != scene::Actor::Part::player)
      name.error(quote(name.node().text) + " is not a player, and so takes no commands");
    return ref;
  }

  Tick ticks(Value written, Tick fallback) const {
    const std::optional<Duration> duration = written.duration();
    if (!duration) return fallback;
    if (duration->real_seconds(reading.world.calendar) > longest_wait_s)
      written.refuse("an hour of real time at most ('skip' goes further)");
    return duration->ticks(reading.world.calendar);
  }

  step::Order order(Value who, command::Action action) const {
    const auto refusal = fields.optional("refused").one_of("refusal", scene::refusal_names());
    return {.player = player(who),
            .action = action,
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
    use.target = reading.actor(fields.required("on"));
    return use;
  }

  Action stop() const { return order(subject, command::Stop{}); }
  Action respawn() const { return order(subject, command::Respawn{}); }
  Action log_out() const { return step::Order{player(subject), command::Logout{}}; }
  Action log_in() const { return step::LogIn{player(subject)}; }

  Action attack() const {
    return step::Attack{player(fields.required("by")), reading.actor(subject)};
  }

  Action enter() const {
    return step::Enter{player(fields.required("by")),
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
    Verb{"move", &StepReader::move},       Verb{"use", &StepReader::use},
    Verb{"attack", &StepReader::attack},   Verb{"stop", &StepReader::stop},
    Verb{"enter", &StepReader::enter},     Verb{"respawn", &StepReader::respawn},
    Verb{"log_out", &StepReader::log_out}, Verb{"log_in", &StepReader::log_in},
    Verb{"kill", &StepReader::kill},       Verb{"interrupt", &StepReader::interrupt},
    Verb{"signal", &StepReader::signal},   Verb{"pin", &StepReader::pin},
    Verb{"wait", &StepReader::wait},       Verb{"skip", &StepReader::skip},
    Verb{"expect", &StepReader::expect},   Verb{"forbid", &StepReader::forbid}};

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
