#include <utility>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr Elapsed longest_journey = 90s;
constexpr Elapsed longest_stroll = 15s;
constexpr Elapsed stay_lost_to_boredom = 8s;  // for each stroll that finds nothing to hunt

// Once its time on a map is up, the bot picks a portal by chance, with the odds on gates and on
// those that are near. One in a hurry has no time on a map, and takes the nearest gate if there is
// any.
class Travelling : public Errand {
 public:
  explicit Travelling(bool hurried) : hurried_(hurried) {}

  std::optional<Elapsed> begin(const Turn& turn) override {
    const client::Picture& picture = turn.picture;
    if (std::exchange(stay_, turn.mind.arrivals) != turn.mind.arrivals) tried_.clear();
    if (!hurried_ && turn.now < turn.mind.leave_at) return std::nullopt;
    if (hurried_ && std::ssize(tried_) >= picture.map.portals_size()) tried_.clear();
    std::optional<float> least_effort;
    for (const v1::Portal& portal : picture.map.portals()) {
      if (tried_.contains(portal.id())) continue;
      const float effort = effort_of(turn, portal);
      if (least_effort && effort >= *least_effort) continue;
      least_effort = effort;
      portal_ = portal;
    }
    if (!least_effort) return std::nullopt;
    // Should it fail, or lead to this same map, another is tried next.
    tried_.insert(portal_.id());
    asked_ = false;
    return longest_journey;
  }

  bool over(const Turn&) override { return asked_; }

  Decision carry_on(const Turn& turn, Legs& legs) override {
    const Vec3 entry = client::to_vec3(portal_.entry());
    if (!within(turn.picture.position(), entry, portal_.reach_m() * range_used))
      return legs.approach(turn, entry);
    asked_ = true;
    return client::use_portal(portal_.id());
  }

  bool bear(const Turn&, v1::RefusalReason refusal) override {
    return refusal != v1::REFUSAL_REASON_UNREACHABLE;
  }

 private:
  float effort_of(const Turn& turn, const v1::Portal& portal) const {
    const float distance_m =
        glm::distance(turn.picture.position(), client::to_vec3(portal.entry()));
    const bool gate = portal.type() == v1::PORTAL_TYPE_GATE;
    if (hurried_ && gate) return -1 / (distance_m + 1);  // less than any door's
    const float odds = gate ? 3 : 1;
    return (distance_m + turn.picture.map.view_m()) * turn.mind.random.unit() / odds;
  }

  bool hurried_;
  std::int64_t stay_ = 0;
  std::set<std::uint32_t> tried_;  // in that stay
  v1::Portal portal_;
  bool asked_ = false;
};

class Strolling : public Errand {
 public:
  std::optional<Elapsed> begin(const Turn& turn) override {
    const v1::Box& bounds = turn.picture.map.bounds();
    Random& random = turn.mind.random;
    goal_ = {random.between(bounds.min().x(), bounds.max().x()),
             random.between(bounds.min().y(), bounds.max().y()),
             random.between(bounds.min().z(), bounds.max().z())};
    return longest_stroll;
  }

  bool over(const Turn& turn) override {
    if (choose_prey(turn)) return true;
    if (!within(turn.picture.position(), goal_, 1)) return false;
    turn.mind.leave_at -= stay_lost_to_boredom;
    return true;
  }

  Decision carry_on(const Turn& turn, Legs& legs) override { return legs.approach(turn, goal_); }
  bool bear(const Turn&, v1::RefusalReason) override { return false; }

 private:
  Vec3 goal_{};
};

}  // namespace

std::unique_ptr<Errand> travelling() {
  return std::make_unique<Travelling>(/*hurried=*/false);
}

std::unique_ptr<Errand> crossing() {
  return std::make_unique<Travelling>(/*hurried=*/true);
}

std::unique_ptr<Errand> strolling() {
  return std::make_unique<Strolling>();
}

}  // namespace yonder::bots
