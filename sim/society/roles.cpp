#include "sim/society/roles.h"

#include <algorithm>

namespace yonder::society {
namespace {

// Lodgers spread over this many beds, so that few of them meet in one.
constexpr std::uint64_t spare_beds = 8;

const PostDef* definition_of(const World& world, RecordId post) {
  const auto found = world.society.posts.find(post);
  return found == world.society.posts.end() ? nullptr : &found->second;
}

const PersonDef* founder_of(const World& world, RecordId person) {
  const auto found = world.society.founders.find(person);
  return found == world.society.founders.end() ? nullptr : &world.people[found->second];
}

PlaceRef workplace_in(const World& world, const PersonRecord& person,
                      const Appointment& appointment) {
  if (const PostDef* post = definition_of(world, appointment.post)) return post->workplace;
  const std::vector<PlaceRef>& places = world.roles[appointment.role].workplaces;
  if (places.empty()) return {};
  const PersonDef* berth = berth_of(world, person);
  return berth && berth->workplace ? berth->workplace : places[person.id.value % places.size()];
}

}  // namespace

bool holds(const PersonRecord& person, RoleRef role) {
  return std::ranges::any_of(person.appointments,
                             [&](const Appointment& it) { return it.role == role && it.arrived; });
}

const Appointment* awaited_at(const PersonRecord& person) {
  const auto awaited = std::ranges::find(person.appointments, false, &Appointment::arrived);
  return awaited == person.appointments.end() ? nullptr : &*awaited;
}

PlaceRef summons_of(const World& world, const PersonRecord& person) {
  const Appointment* awaited = awaited_at(person);
  if (!awaited) return {};
  const SectorRef sector = world.roles[awaited->role].home;
  const auto is_there = [&](PlaceRef place) { return place && world.sector_of(place) == sector; };
  if (const PlaceRef work = workplace_in(world, person, *awaited); is_there(work)) return work;
  const PostDef* post = definition_of(world, awaited->post);
  if (post && is_there(world.people[post->founder].home)) return world.people[post->founder].home;
  // A post is taken over in its own sector, so any place there must do.
  for (const MapRef map : world.atlas.sectors[sector].maps)
    if (!world.atlas.maps[map].places.empty()) return world.atlas.maps[map].places.front();
  return {};
}

bool is_by(const PlaceDef& place, Location location, float range_m) {
  const Vec3 nearest = place.region.nearest_to(location.position);
  return place.map == location.map && within(nearest, location.position, range_m);
}

// Each day's shift is the next run of turns round the ring of holders.
bool on_shift(const World& world, const Appointment& appointment, std::int64_t day) {
  const std::int64_t wanted = world.roles[appointment.role].on_shift;
  const std::int64_t turns = appointment.turns;
  if (wanted == 0 || turns <= wanted) return true;
  return ((appointment.turn - day * wanted) % turns + turns) % turns < wanted;
}

PlaceRef workplace_of(const World& world, const PersonRecord& person, RoleRef role) {
  for (const Appointment& appointment : person.appointments) {
    if (appointment.role != role) continue;
    if (const PlaceRef place = workplace_in(world, person, appointment)) return place;
  }
  for (const Appointment& appointment : person.appointments) {
    if (world.roles[appointment.role].secrecy.secret) continue;
    if (const PlaceRef place = workplace_in(world, person, appointment)) return place;
  }
  return {};
}

const PersonDef* berth_of(const World& world, const PersonRecord& person) {
  for (const Appointment& appointment : person.appointments) {
    if (!appointment.arrived || !world.roles[appointment.role].dwelling) continue;
    if (const PostDef* post = definition_of(world, appointment.post))
      return &world.people[post->founder];
  }
  return founder_of(world, person.id);
}

std::int32_t bed_of(const World& world, const PersonRecord& person) {
  if (const PersonDef* berth = berth_of(world, person)) return berth->bed;
  const auto owned = world.society.beds.find(person.home.index);
  return (owned == world.society.beds.end() ? 0 : owned->second) +
         static_cast<std::int32_t>(person.id.value % spare_beds);
}

bool is_protected(const World& world, const PersonRecord& person) {
  const PersonDef* founder = founder_of(world, person.id);
  return world.kinds[person.kind].is_protected || (founder && founder->is_protected) ||
         std::ranges::any_of(person.appointments, [&](const Appointment& it) {
           return it.arrived && world.roles[it.role].is_protected;
         });
}

}  // namespace yonder::society
