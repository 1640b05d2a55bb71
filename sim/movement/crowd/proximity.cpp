#include "sim/movement/crowd/proximity.h"

#include <algorithm>
#include <numeric>

#include "sim/core/random.h"
#include "sim/movement/crowd/orca.h"

namespace yonder::movement {
namespace {

// Two who meet head on see each other for this share of the horizon.
constexpr float lookout_share = 0.6F;
// So that one racer does not make everybody on its map look far.
constexpr float most_heeded_speed_ratio = 4;
// An attacker may come this far inside its reach, however large its quarry is.
constexpr float closest_share_of_reach = 0.7F;

float contact_between(const Mover& one, const Mover& other) {
  float contact_m = one.radius_m + other.radius_m;
  if (one.quarry == other.body)
    contact_m = std::min(contact_m, one.reach_m * closest_share_of_reach);
  if (other.quarry == one.body)
    contact_m = std::min(contact_m, other.reach_m * closest_share_of_reach);
  return contact_m;
}

bool share_a_floor(const Mover& one, const Mover& other) {
  const float rise_m = other.position.y - one.position.y;
  return rise_m < one.height_m && -rise_m < other.height_m;
}

// Two on the very same point part as if each stood a little off it, by its own lot.
Vec3 parting_way(const Mover& self, const Mover& other) {
  const auto off = [](const Mover& mover) {
    Random lot{mover.body};
    return Vec3{lot.unit(), 0, lot.unit()};
  };
  const Vec3 way = off(other) - off(self);
  return way == Vec3{} ? Vec3{1, 0, 0} : glm::normalize(way);
}

}  // namespace

void Proximity::rebuild(std::span<const Mover> movers, bool flies) {
  movers_ = movers;
  flies_ = flies;
  widest_m_ = 0;
  fastest_m_per_s_ = 0;
  for (const Mover& mover : movers) {
    widest_m_ = std::max(widest_m_, mover.radius_m);
    fastest_m_per_s_ =
        std::max({fastest_m_per_s_, glm::length(mover.velocity), glm::length(mover.wanted)});
  }
  float ranges_m = 0;
  for (const Mover& mover : movers) ranges_m += lookout_m(mover) + 2 * mover.radius_m;
  cells_per_m_ = static_cast<float>(movers.size()) / ranges_m;
  for (side_ = 1; std::size_t{side_} * side_ < 2 * movers.size();) side_ *= 2;

  starts_.assign(std::size_t{side_} * side_ + 1, 0);
  for (const Mover& mover : movers) ++starts_[cell_of(mover.position)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  pins_.resize(movers.size());
  owners_.resize(movers.size());
  for (std::uint32_t index = 0; index < movers.size(); ++index) {
    const Mover& mover = movers[index];
    const std::uint32_t pin = --starts_[cell_of(mover.position)];
    pins_[pin] = {mover.position, mover.radius_m};
    owners_[pin] = index;
  }
}

std::span<const Neighbour> Proximity::around(const Mover& self) {
  const float lookout = lookout_m(self);
  const float range_m = lookout + self.radius_m + widest_m_;
  const auto lines = [&](float middle) {
    const std::int32_t first = line_of(middle - range_m);
    return std::pair(static_cast<std::uint32_t>(first) & (side_ - 1),
                     std::min<std::uint32_t>(line_of(middle + range_m) - first + 1, side_));
  };
  const auto [column, columns] = lines(self.position.x);
  const auto [row, rows] = lines(self.position.z);
  const std::uint32_t before_edge = std::min(columns, side_ - column);
  found_ = 0;
  for (std::uint32_t down = 0; down < rows; ++down) {
    const std::uint32_t row_start = ((row + down) & (side_ - 1)) * side_;
    sift(self, lookout, row_start + column, before_edge);
    if (before_edge < columns) sift(self, lookout, row_start, columns - before_edge);
  }
  // Measured afresh, since some have stepped since they were pinned.
  for (std::size_t at = 0; at < found_; ++at) {
    const Mover& other = movers_[nearest_[at].mover];
    const Vec3 offset = as_travelled(other.position - self.position, flies_);
    const float distance_m = glm::length(offset);
    neighbours_[at] = {&other,
                       distance_m > 0 ? offset * (1 / distance_m) : parting_way(self, other),
                       distance_m, contact_between(self, other)};
  }
  return std::span(neighbours_).first(found_);
}

float Proximity::lookout_m(const Mover& self) const {
  const float own = self.bearing == Bearing::going ? self.top_m_per_s : 0;
  const float others = std::min(fastest_m_per_s_, most_heeded_speed_ratio * self.top_m_per_s);
  const float elbow_room_m = self.quarry == Mover::nobody ? 0 : 4 * self.radius_m;
  return std::max((own + others) * lookout_share * horizon_s, elbow_room_m);
}

std::int32_t Proximity::line_of(float metres) const {
  constexpr float most = 1e9F;
  const float cells = std::clamp(metres * cells_per_m_, -most, most);
  return static_cast<std::int32_t>(cells) - (cells < 0 ? 1 : 0);
}

std::uint32_t Proximity::cell_of(Vec3 position) const {
  return (line_of(position.z) & (side_ - 1)) * side_ + (line_of(position.x) & (side_ - 1));
}

void Proximity::sift(const Mover& self, float lookout_m, std::uint32_t first_cell,
                     std::uint32_t cells) {
  for (std::uint32_t at = starts_[first_cell]; at < starts_[first_cell + cells]; ++at) {
    const Vec3 offset = as_travelled(pins_[at].position - self.position, flies_);
    const float contact_m = self.radius_m + pins_[at].radius_m;
    const float square = glm::dot(offset, offset);
    if (square >= (lookout_m + contact_m) * (lookout_m + contact_m)) continue;
    const Mover& other = movers_[owners_[at]];
    if (&other != &self && (flies_ || share_a_floor(self, other)))
      shortlist({std::sqrt(square) - contact_m, owners_[at]});
  }
}

void Proximity::shortlist(Candidate candidate) {
  if (found_ == max_neighbours && candidate.gap_m >= nearest_.back().gap_m) return;
  found_ = std::min(found_ + 1, max_neighbours);
  std::size_t at = found_ - 1;
  for (; at > 0 && nearest_[at - 1].gap_m > candidate.gap_m; --at) nearest_[at] = nearest_[at - 1];
  nearest_[at] = candidate;
}

}  // namespace yonder::movement
