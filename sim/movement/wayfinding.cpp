#include "sim/movement/wayfinding.h"

#include <algorithm>

#include "sim/movement/movement.h"

namespace yonder::movement {
namespace {

// So early that a spent budget rarely holds a body up, and that its client is told only real
// corners.
constexpr float slice_ahead_m = 20;
constexpr float barrier_noticed_m = 0.5F;
constexpr Tick stuck_after_ticks = 3 * ticks_per_second;
constexpr float least_headway = 0.1F;  // of the way that it should have come in that time
constexpr std::int32_t tries_when_stuck = 3;

class Wayfinder {
 public:
  Wayfinder(const KindDef& kind, Spaces& spaces, Body& body)
      : kind_(kind),
        spaces_(spaces),
        space_(spaces[body.location.map]),
        body_(body),
        here_(body.location.position),
        path_(body.motion.path),
        way_(body.motion.way),
        step_m_(body.motion.m_per_s * speed_of(body) * tick_seconds) {}

  void look_after() {
    // Other rules may have cut the path short.
    way_.rough = std::min(way_.rough, static_cast<std::int32_t>(path_.size()));
    if (way_.rough > 0) search_ahead();
    if (!path_.empty() && (is_barred_ahead() || is_stuck())) find_another_way();
    if (path_.empty()) {
      way_.stalled_ticks = 0;
      way_.tries = 0;
      finish_link();
    } else {
      note_link();
    }
  }

 private:
  // The part of the path that has been searched, as far as that distance.
  Path ahead(float most_m) const {
    Path part{.points = {here_}};
    for (auto corner = path_.rbegin(); corner != path_.rend() - way_.rough && most_m > 0;
         ++corner) {
      const Vec3 last = part.points.back();
      const float stretch_m = glm::distance(last, *corner);
      part.points.push_back(stretch_m <= most_m ? *corner
                                                : last + (*corner - last) * (most_m / stretch_m));
      most_m -= stretch_m;
    }
    return part;
  }

  void search_ahead() {
    const float wanted_m = slice_ahead_m + 2 * step_m_;
    const float searched_m = ahead(2 * wanted_m).length_m();
    if (searched_m >= wanted_m) return;
    if (!spaces_.may_search()) {
      way_.waits = searched_m <= 2 * step_m_;
      return;
    }
    const auto waypoint = path_.begin() + way_.rough - 1;
    const Vec3 from = waypoint + 1 == path_.end() ? here_ : waypoint[1];
    const Path slice = space_.find_path(from, *waypoint, kind_.areas);
    spaces_.charge(slice);
    if (slice.status != PathStatus::complete) {
      find_another_way();
      return;
    }
    path_.insert(path_.erase(waypoint), slice.points.rbegin(), slice.points.rend());
    --way_.rough;
  }

  bool is_barred_ahead() const {
    if (spaces_.closure_of(body_.location.map) == 0) return false;
    const std::vector<Vec3> points = ahead(step_m_ + kind_.radius_m + barrier_noticed_m).points;
    return std::ranges::adjacent_find(points, [&](Vec3 from, Vec3 to) {
             return space_.is_barred(from, to);
           }) != points.end();
  }

  bool is_stuck() {
    if (step_m_ == 0 || way_.waits) return false;
    const float headway_m = least_headway * step_m_ * static_cast<float>(stuck_after_ticks);
    if (way_.stalled_ticks == 0 || !within(here_, way_.stalled_at, headway_m)) {
      way_.stalled_at = here_;
      way_.stalled_ticks = 0;
      way_.tries = 0;
    }
    return ++way_.stalled_ticks > stuck_after_ticks * (way_.tries + 1);
  }

  void find_another_way() {
    way_.waits = !spaces_.may_search();
    if (way_.waits) return;
    const Path path = space_.begin_path(here_, path_.front(), kind_.areas);
    spaces_.charge(path);
    if (path.status != PathStatus::complete || ++way_.tries > tries_when_stuck) {
      give_up();
      return;
    }
    path_.assign(path.points.rbegin(), path.points.rend());
    way_.rough = path.rough;
  }

  // One who is evading is then put at home, as when it has no way there.
  void give_up() {
    body_.refusal = Refusal::unreachable;
    if (body_.state == BodyState::moving) body_.enter(BodyState::idle);
    path_.clear();
    way_.rough = 0;
  }

  void note_link() {
    const Path next = ahead(step_m_);
    const std::size_t passed = std::max<std::size_t>(next.points.size(), 2) - 2;
    const Vec3 corner = path_[path_.size() - 1 - passed];
    way_.on_link = space_.is_on_link(next.points.back(), corner, kind_.areas);
    way_.landing = way_.on_link ? corner : Vec3{};
  }

  // Nobody is left hanging in the air.
  void finish_link() {
    way_.on_link = way_.on_link && space_.is_on_link(here_, way_.landing, kind_.areas);
    if (!way_.on_link) return;
    const float left_m = glm::distance(here_, way_.landing);
    here_ += (way_.landing - here_) * std::min(1.0F, kind_.run_m_per_s * tick_seconds / left_m);
    // Steering would put it on the nearest floor at once.
    way_.waits = true;
  }

  const KindDef& kind_;
  Spaces& spaces_;
  Space& space_;
  Body& body_;
  Vec3& here_;
  std::vector<Vec3>& path_;
  Wayfinding& way_;
  float step_m_;
};

}  // namespace

void find_ways(const World& world, Spaces& spaces, Bodies& bodies) {
  for (Body& body : bodies) {
    body.motion.way.waits = false;
    if (world.atlas.maps[body.location.map].has_floors)
      Wayfinder(world.kinds[body.kind], spaces, body).look_after();
  }
}

}  // namespace yonder::movement
