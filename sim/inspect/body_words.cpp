#include "sim/inspect/body_words.h"

#include <fmt/core.h>

#include <array>

#include "sim/inspect/choices.h"

namespace yonder::inspect {
namespace {

struct IntentWords {
  const SectorState& state;

  static std::string at(Pace pace) { return pace == Pace::run ? "run" : "walk"; }

  std::string operator()(const intent::Halt&) const { return "halt"; }
  std::string operator()(const intent::GoTo& it) const {
    return at(it.pace) + " to " + point_in_words(it.goal);
  }
  std::string operator()(const intent::Approach& it) const {
    return fmt::format("come within {:.1f} m of {}", it.within_m, point_in_words(it.goal));
  }
  std::string operator()(const intent::Steer& it) const {
    return at(it.pace) + " in the direction " + point_in_words(it.direction);
  }
  std::string operator()(const intent::Face& it) const {
    return "face the direction " + point_in_words(it.direction);
  }
  std::string operator()(const intent::Travel& it) const {
    return at(it.pace) + " to " + state.now.world.atlas.places[it.place].name;
  }
  std::string operator()(const intent::Pass&) const { return "go through a portal"; }
  std::string operator()(const intent::Cast& it) const {
    return "use " + state.now.world.skills[it.skill].name +
           (it.target ? " on " + name_of(state, it.target) : "");
  }
  std::string operator()(const intent::Evade&) const { return "give up the fight"; }
};

}  // namespace

std::string point_in_words(Vec3 point) {
  return point.y == 0 ? fmt::format("{:.1f},{:.1f}", point.x, point.z)
                      : fmt::format("{:.1f},{:.1f},{:.1f}", point.x, point.y, point.z);
}

std::string ticks_in_words(Tick ticks) {
  return fmt::format("{:g} s", static_cast<double>(ticks) / ticks_per_second);
}

std::string intent_in_words(const SectorState& state, const Intent& intent) {
  return std::visit(IntentWords{state}, intent);
}

std::string body_in_words(const SectorState& state, const Body& body) {
  std::string words =
      fmt::format("Its body is {}", body_state_names.at(static_cast<std::size_t>(body.state)));
  if (body.cast.skill) words += " " + state.now.world.skills[body.cast.skill].name;
  if (body.state_ends > state.now.tick && body.state != BodyState::evading)
    words += " for another " + ticks_in_words(body.state_ends - state.now.tick);
  words += ".";
  if (body.intent)
    words += fmt::format(
        " Its brain's request to {} {}.", intent_in_words(state, *body.intent),
        defers(body.state, *body.intent) ? "is deferred until then" : "has not been tried yet");
  if (body.refusal != Refusal::none)
    words += fmt::format(" It refused the last request: {}.", explain(body.refusal));
  return words;
}

}  // namespace yonder::inspect
