#include "sim/inspect/perception.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "sim/core/angles.h"
#include "sim/senses/hearing.h"
#include "sim/state/standing.h"

namespace yonder::inspect {
namespace {

using senses::Sighting;

class Witness {
 public:
  Witness(const SectorState& state, const Body& body)
      : now_(state.now),
        world_(now_.world),
        body_(body),
        temper_(world_.kinds[body.kind].temper),
        gaze_(senses::gaze_of(now_, body)),
        spaces_(world_.atlas),
        space_(spaces_[body.location.map]) {}

  bool is_around(const Body& other) const {
    if (&other == &body_ || other.location.map != body_.location.map) return false;
    const float view_m = world_.atlas.maps[body_.location.map].view_m;
    return distance_to(other) <= std::max({view_m, gaze_.enemies_m, gaze_.allies_m}) ||
           threat_from(body_, other.handle) || body_.recall(other.handle);
  }

  bool is_enemy(const Body& other) const {
    return other.alive() && senses::is_enemy_of(world_, body_, other);
  }

  float distance_to(const Body& other) const {
    return glm::distance(body_.location.position, other.location.position);
  }

  Sensed sense(const Body& other) const {
    const Vec3 there = other.location.position;
    Sensed it{.who = other.handle,
              .distance_m = distance_to(other),
              .degrees_off = degrees_between(body_.facing, there - body_.location.position),
              .sight = senses::sighting_of(now_, space_, body_, other),
              .earshot_m = senses::earshot_m(world_, space_, body_, there,
                                             world_.kinds[other.kind].temper.footsteps_m)};
    it.sight_reason = why_sight(other, it);
    std::tie(it.hearing, it.hearing_reason) = hear(other, it);
    return it;
  }

 private:
  std::string why_sight(const Body& other, const Sensed& it) const {
    switch (it.sight) {
      case Sighting::seen: return why_seen(other, it);
      case Sighting::hidden:
        return other.alive() ? "they are stealthed, or feigning death" : "they are dead";
      case Sighting::of_no_concern: return why_of_no_concern(other);
      case Sighting::too_far:
        return fmt::format("they are {:.1f} m off, and {}", it.distance_m, range_for(other));
      case Sighting::outside_view:
        return fmt::format("they are {:.0f} degrees from where it faces, and it sees {:g} each way",
                           it.degrees_off, temper_.view_degrees / 2);
      case Sighting::cannot_fight:
        return world_.kinds[body_.kind].areas.allows(space_.area_at(other.location.position))
                   ? "they are too far beyond its leash for it to strike"
                   : "they stand on ground that is barred to it";
      case Sighting::behind_wall: break;
    }
    return "a wall is in the way";
  }

  std::string why_seen(const Body& other, const Sensed& it) const {
    if (threat_from(body_, other.handle)) return "it is fighting them, and has them in sight";
    if (!is_enemy(other)) return "they are an ally, in plain view";
    if (!gaze_.all_round && it.distance_m <= temper_.feel_m)
      return "they are an enemy, and close enough to feel whichever way it faces";
    return "they are an enemy, in plain view";
  }

  std::string why_of_no_concern(const Body& other) const {
    const Standing standing = standing_of(world_, body_, other);
    if (standing == Standing::neutral) return "they are neither its enemy nor its ally";
    if (other.state == BodyState::evading) return "they have given up a fight, and are going home";
    if (standing == Standing::friendly)
      return gaze_.allies_m == 0 ? "they are an ally, and it has no use for one just now"
                                 : "they are an ally who is fighting it";
    if (gaze_.enemies_m == 0) return "it is not looking out for enemies";
    return other.beaten ? "they are beaten" : "they side with players, as it does";
  }

  std::string range_for(const Body& other) const {
    if (threat_from(body_, other.handle))
      return fmt::format("it keeps track of an enemy within {:.1f} m", temper_.tracking_m);
    if (!is_enemy(other)) return fmt::format("it sees allies within {:.1f} m", gaze_.allies_m);
    return fmt::format("it notices an enemy of level {} within {:.1f} m", other.vitals.level,
                       senses::notice_m(temper_, body_.vitals.level - other.vitals.level));
  }

  std::pair<Hearing, std::string> hear(const Body& other, const Sensed& it) const {
    if (temper_.hearing == 0) return {Hearing::not_listening, "its kind has no hearing"};
    if (body_.state == BodyState::evading)
      return {Hearing::not_listening, "it listens to nothing on its way home"};
    if (!is_enemy(other)) return {Hearing::of_no_concern, "it listens only for enemies"};
    if (it.earshot_m == 0) return {Hearing::silent, "their kind has no footsteps"};
    const bool muffled = !space_.in_sight(body_.location.position, other.location.position);
    const std::string carries = fmt::format("their running carries {:.1f} m{}", it.earshot_m,
                                            muffled ? " through the wall" : "");
    if (it.distance_m > it.earshot_m) return {Hearing::too_far, carries + ", which is not enough"};
    if (senses::footsteps_of(world_, other) == 0)
      return {Hearing::not_running, carries + ", but they are not running"};
    return {Hearing::heard, carries + ", and it hears them"};
  }

  const Moment& now_;
  const World& world_;
  const Body& body_;
  const Temper& temper_;
  senses::Gaze gaze_;
  Spaces spaces_;
  Space& space_;
};

}  // namespace

SensesReport report_senses(const SectorState& state, const Body& body) {
  const Witness witness(state, body);
  std::vector<std::tuple<bool, float, BodyHandle>> around;
  for (const Body& other : state.bodies)
    if (witness.is_around(other))
      around.emplace_back(!witness.is_enemy(other), witness.distance_to(other), other.handle);
  std::ranges::sort(around);
  SensesReport report{.total = around.size()};
  around.resize(std::min(around.size(), max_sensed));
  for (const auto& it : around)
    report.around.push_back(witness.sense(*state.bodies.find(std::get<BodyHandle>(it))));
  return report;
}

std::string gaze_in_words(const Moment& now, const Body& body) {
  const Temper& temper = now.world.kinds[body.kind].temper;
  const senses::Gaze gaze = senses::gaze_of(now, body);
  std::string words = "It looks out for no new enemy";
  if (gaze.enemies_m > 0) {
    words = fmt::format("It looks out for enemies within {:.1f} m, ", gaze.enemies_m);
    words += gaze.all_round ? "all round" : fmt::format("over {:g} degrees", temper.view_degrees);
  }
  if (gaze.allies_m > 0) words += fmt::format(", and sees allies within {:.1f} m", gaze.allies_m);
  if (temper.hearing == 0) return words + ". It has no hearing.";
  return words + fmt::format(". Its hearing is {:.0f}%.", temper.hearing * 100);
}

}  // namespace yonder::inspect
