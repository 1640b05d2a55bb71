#include "tools/bench/realm.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "sim/society/people.h"
#include "tools/bench/drawn_map.h"

namespace yonder::bench {
namespace {

constexpr int markets = 10;
constexpr int lots_across = 22;
constexpr int place_m = 12;
constexpr int lot_m = place_m + 1;

constexpr const char* townsmans_rows = R"(role,from,to,place,activity,priority
townsman,05:00,,my.home,eat,
townsman,09:00,,my.home,clean,
townsman,13:00,,my.home,eat,
townsman,17:00,,my.home,read,
townsman,21:00,,my.home,eat,
townsman,23:00,,my.home,sleep,
)";
constexpr const char* workers_rows = R"(worker_{0},07:00,09:00,my.workplace,work,1
worker_{0},11:00,13:00,my.workplace,work,1
worker_{0},15:00,17:00,my.workplace,work,1
worker_{0},19:00,21:00,my.workplace,clean,1
)";
constexpr const char* carters_rows = R"(carter_{0},07:00,11:00,my.workplace,work,1
carter_{0},11:00,12:00,my.workplace,eat,1
carter_{0},12:00,13:00,my.workplace,work,1
carter_{0},13:00,14:00,my.workplace,read,1
carter_{0},14:00,15:00,my.workplace,work,1
carter_{0},15:00,17:00,my.workplace,clean,1
)";
constexpr const char* household = R"(folk_{0}:
  homes: home_{0}
  count: {2}
  members:
    carter: {{kind: person, roles: [townsman, carter_{1}]}}
    worker: {{kind: person, roles: [townsman, worker_{0}], count: {3}}}
)";

std::string place_name(const char* sort, int sector, int number) {
  return fmt::format("{}_{}_{}", sort, sector, number);
}

std::string place_names(const char* sort, int sector, int count) {
  std::string names;
  for (int number = 0; number < count; ++number)
    names += (number > 0 ? ", " : "") + place_name(sort, sector, number);
  return names;
}

// The markets and the gate have the middle row of lots.
std::string map_of(const RealmPlan& plan, int sector) {
  const int rows = (2 * plan.districts + lots_across - 1) / lots_across + 1;
  const int middle = rows / 2;
  const int width = lots_across * lot_m;
  DrawnMap map(width, rows * lot_m);
  map.add_portal(width / 2 - 1, middle * lot_m, fmt::format("land_{}", sector ^ 1), width / 2 - 1,
                 middle * lot_m + 2);
  const auto add_place = [&](const std::string& name, int column, int row) {
    map.add_place(name, {column * lot_m, row * lot_m, place_m});
  };
  for (int lot = 0; lot < 2 * plan.districts; ++lot) {
    const int row = lot / lots_across;
    add_place(place_name(lot % 2 == 0 ? "home" : "workshop", sector, lot / 2), lot % lots_across,
              row < middle ? row : row + 1);
  }
  for (int market = 0; market < markets; ++market)
    add_place(place_name("market", sector, market), (lots_across - markets) / 2 + market, middle);
  return map.as_tmx();
}

}  // namespace

RealmPlan realm_of(std::int64_t people) {
  const RealmPlan pair;
  const double pairs = static_cast<double>(people) / static_cast<double>(pair.people());
  if (pairs >= 1) return {.sectors = pair.sectors * static_cast<int>(std::lround(pairs))};
  return {.districts =
              10 * std::max(1, static_cast<int>(std::lround(pairs * pair.districts / 10)))};
}

void write_realm(const ContentFolder& folder, const RealmPlan& plan) {
  folder.append("world.yaml",
                fmt::format("calendar: {{day: {}min, start: '04:00'}}\n", plan.day_min));
  folder.append("world.yaml", R"(format: 1
name: realm
schedules: {stagger: 1 game hour, spots: 128}
players: {kind: visitor, start: {map: land_0, x: 1, z: 1}}
sectors:
)");
  folder.append("kinds.yaml", fmt::format("visitor: {{health: 10}}\n"
                                          "person: {{health: 10, walk_speed: {}}}\n",
                                          plan.walk_m_per_s));
  folder.append("activities.yaml", "clean:\neat:\nread:\nsleep:\nwork:\n");
  folder.append("roles.yaml", "townsman: {}\n");
  folder.append("schedules.csv", townsmans_rows);
  for (int sector = 0; sector < plan.sectors; ++sector) {
    folder.append("world.yaml", fmt::format("  land_{0}: [land_{0}]\n", sector));
    folder.append(fmt::format("maps/land_{}.tmx", sector), map_of(plan, sector));
    folder.append(
        "roles.yaml",
        fmt::format("worker_{0}: {{workplace: [{1}]}}\ncarter_{0}: {{workplace: [{2}]}}\n", sector,
                    place_names("workshop", sector, plan.districts),
                    place_names("market", sector ^ 1, markets)));
    folder.append("schedules.csv",
                  fmt::format(workers_rows, sector) + fmt::format(carters_rows, sector));
  }
}

// Content cannot choose ids, so a role for each district gives its people the workshop next door.
void write_founders(const ContentFolder& folder, const RealmPlan& plan) {
  for (int sector = 0; sector < plan.sectors; ++sector) {
    for (int district = 0; district < plan.districts; ++district) {
      const std::string key = fmt::format("{}_{}", sector, district);
      folder.append("roles.yaml", fmt::format("worker_{0}: {{workplace: workshop_{0}}}\n", key));
      folder.append("schedules.csv", fmt::format(workers_rows, key));
      folder.append("households.yaml",
                    fmt::format(household, key, sector, people_per_district / people_per_carter,
                                people_per_carter - 1));
    }
  }
}

std::shared_ptr<const World> load_realm(const RealmPlan& plan) {
  const ContentFolder folder;
  write_realm(folder, plan);
  return folder.load();
}

std::vector<Record> inhabitants(const Moment& start, const RealmPlan& plan) {
  const World& world = start.world;
  const std::string& land = world.atlas.sectors[start.sector].name;
  const int sector = std::stoi(land.substr(land.find('_') + 1));
  const RoleRef townsman = world.roles.find("townsman");
  const RoleRef worker = world.roles.find(fmt::format("worker_{}", sector));
  const RoleRef carter = world.roles.find(fmt::format("carter_{}", sector));
  std::vector<Record> people;
  people.reserve(people_per_district * plan.districts);
  for (int number = 0; number < people_per_district * plan.districts; ++number) {
    const int district = number % plan.districts;
    RecordId id = RecordId::from_hash(RecordType::person, hash_of(sector, number));
    // A role's workplaces are dealt out by id, and theirs is to be the one next door.
    id.value += district - id.value % plan.districts;
    PersonRecord person = society::make_person(
        start, id, fmt::format("Person {}", number), world.kinds.find("person"),
        world.atlas.places.find(place_name("home", sector, district)));
    const bool carts = number / plan.districts % people_per_carter == 0;
    person.appointments = {{.role = townsman}, {.role = carts ? carter : worker}};
    people.emplace_back(std::move(person));
  }
  return people;
}

}  // namespace yonder::bench
